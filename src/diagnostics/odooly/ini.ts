/** INI text as Python's `ConfigParser` reads it. A fault names its line and quotes none of it: it may be a password. */
import { decodeConfig } from "../../core/config_text.ts";
import { Failure } from "../../core/failure.ts";

const DEFAULT = "DEFAULT";
/** How deep `%(key)s` may nest. */
const DEPTH = 10;
const LONGEST = 100_000;

interface Entry {
  /** As it was written. */
  text: string;
  line: number;
}

const faultAt = (file: string, line: number, cause: string): Failure =>
  new Failure("bad_argument", `${file}, line ${line}: ${cause}.`);

/** A section with what it inherits from `[DEFAULT]`. Keys are in lower case. */
export class Section {
  constructor(readonly file: string, readonly name: string, readonly entries: ReadonlyMap<string, Entry>) {}

  /** A fault in the value of `key`. */
  fault(key: string, cause: string): Failure {
    return faultAt(this.file, this.entries.get(key)!.line, cause);
  }

  /** The value with `%%` and `%(key)s` replaced. @throws `bad_argument` */
  get(key: string, depth = 1): string | undefined {
    const value = this.entries.get(key)?.text.replace(/%(?:(%)|\(([^)]+)\)s)?/g, (_, percent, other?: string) => {
      if (percent) return percent;
      if (!other) throw this.fault(key, "a percent sign has to be written twice");
      if (depth > DEPTH) throw this.fault(key, "the value refers to itself");
      const text = this.get(other.toLowerCase(), depth + 1);
      if (text === undefined) throw this.fault(key, `the value refers to a key that [${this.name}] does not have`);
      return text;
    });
    if (value && value.length > LONGEST) throw this.fault(key, "the value is too long");
    return value;
  }
}

/** The sections in the order of the file, without `[DEFAULT]`. @throws `bad_argument` */
export function parseIni(bytes: Uint8Array, file: string): Section[] {
  const defaults = new Map<string, Entry>();
  const sections = new Map<string, Map<string, Entry>>();
  let entries: Map<string, Entry> | undefined;
  /** The value that a line which is indented further continues. */
  let open: { entry: Entry; indent: number; breaks: number } | undefined;

  for (const [index, written] of decodeConfig(bytes).split(/\r\n?|\n/).entries()) {
    const fault = (cause: string): Failure => faultAt(file, index + 1, cause);
    const text = written.trim();
    if (/^[#;]/.test(text)) continue;
    if (open) open.breaks++;
    if (!text) continue;
    if (/[\uFFFD\0]/.test(text)) throw fault("this is not UTF-8 text");
    const indent = written.search(/\S/);
    if (open && indent > open.indent) {
      open.entry.text += "\n".repeat(open.breaks) + text;
      open.breaks = 0;
      continue;
    }
    const name = text.match(/^\[(.+)\]/)?.[1];
    if (name) {
      if (sections.has(name)) throw fault("an earlier section has the same name");
      entries = name === DEFAULT ? defaults : new Map();
      if (name !== DEFAULT) sections.set(name, entries);
      open = undefined;
      continue;
    }
    if (!entries) throw fault("a [section] has to come first");
    const sign = text.search(/[=:]/);
    if (sign < 1) throw fault('expected "[section]" or "key = value"');
    const key = text.slice(0, sign).trim().toLowerCase();
    if (entries.has(key)) throw fault(`the same key is on line ${entries.get(key)!.line}`);
    open = { entry: { text: text.slice(sign + 1).trim(), line: index + 1 }, indent, breaks: 0 };
    entries.set(key, open.entry);
  }
  return [...sections].map(([name, own]) => new Section(file, name, new Map([...defaults, ...own])));
}
