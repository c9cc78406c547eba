/** What the configuration files of other programs have in common. */

/** UTF-8, or UTF-16 with a byte order mark. */
export function decodeConfig(bytes: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** The words of a line, without their quotes. With `comment`, only those before one that begins so. */
export function wordsOf(line: string, comment?: string): string[] {
  const words: string[] = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const end = words.findIndex((word) => comment && word.startsWith(comment));
  return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/(["'])(.*?)\1/g, "$2"));
}
