/** INI text as Python's `ConfigParser` reads it: keys in lower case, and indented lines continue a value. */

export const DEFAULT = "DEFAULT";

export interface Entry {
  /** As it was written. */
  text: string;
  line: number;
}

export type Entries = Map<string, Entry>;

/** Calls `onFault` for what Python would refuse. Unless that throws, a bad line is skipped and a repeated key wins. */
export function readIni(whole: string, onFault: (line: number, cause: string) => void): Map<string, Entries> {
  const sections = new Map<string, Entries>();
  let entries: Entries | undefined;
  /** The value that a line which is indented further continues. */
  let open: { entry: Entry; indent: number; breaks: number } | undefined;

  for (const [index, written] of whole.replace(/^\uFEFF/, "").split(/\r\n?|\n/).entries()) {
    const [line, text, indent] = [index + 1, written.trim(), written.search(/\S/)];
    if (/^[#;]/.test(text)) continue;
    if (open) open.breaks++;
    if (!text) continue;
    if (/[\uFFFD\0]/.test(text)) onFault(line, "this is not UTF-8 text");
    const name = text.match(/^\[(.+)\]/)?.[1];
    const sign = text.search(/[=:]/);
    if (open && indent > open.indent) {
      open.entry.text += "\n".repeat(open.breaks) + text;
      open.breaks = 0;
    } else if (name) {
      if (sections.has(name) && name !== DEFAULT) onFault(line, "an earlier section has the same name");
      sections.set(name, entries = sections.get(name) ?? new Map());
      open = undefined;
    } else if (!entries) onFault(line, "a [section] has to come first");
    else if (sign < 1) onFault(line, 'expected "[section]" or "key = value"');
    else {
      const key = text.slice(0, sign).trim().toLowerCase();
      const earlier = entries.get(key);
      if (earlier) onFault(line, `the same key is on line ${earlier.line}`);
      open = { entry: { text: text.slice(sign + 1).trim(), line }, indent, breaks: 0 };
      entries.set(key, open.entry);
    }
  }
  return sections;
}

export type Sections = Record<string, Record<string, string>>;

/** The values of a server's file. Faulty lines are skipped, so that the rest can still be shown. */
export function valuesOfIni(text: string): Sections {
  const values = (entries: Entries) => Object.fromEntries([...entries].map(([key, { text }]) => [key, text.trim()]));
  return Object.fromEntries([...readIni(text, () => {})].map(([name, entries]) => [name, values(entries)]));
}
