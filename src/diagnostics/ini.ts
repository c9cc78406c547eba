export type Sections = Record<string, Record<string, string>>;

/** An INI text as Python's configparser reads it: keys in lower case, and indented lines continue a value. */
export function parseIni(text: string): Sections {
  const sections: Sections = Object.create(null);
  let section: Record<string, string> = {};
  let last: { key: string; indent: number } | undefined;
  for (const raw of text.replace(/^\uFEFF/, "").split(/\r\n?|\n/)) {
    const [line, indent] = [raw.trim(), raw.search(/\S/)];
    if (!line || /^[#;]/.test(line)) continue;
    const [, title] = line.match(/^\[(.+?)\]/) ?? [];
    const [, key, value] = line.match(/^([^=:]+?)\s*[=:]\s*(.*)/) ?? [];
    if (last && indent > last.indent) section[last.key] = `${section[last.key]}\n${line}`.trim();
    else if (title) [section, last] = [sections[title] ??= {}, undefined];
    else if (key) section[(last = { key: key.toLowerCase(), indent }).key] = value;
  }
  return sections;
}
