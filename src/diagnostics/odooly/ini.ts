/** The sections of `odooly.ini`. A fault names its line and quotes none of it: it may be a password. */
import { decodeConfig } from "../../core/config_text.ts";
import { Failure } from "../../core/failure.ts";
import { DEFAULT, type Entries, readIni } from "../ini.ts";

/** How deep `%(key)s` may nest. */
const DEPTH = 10;
const LONGEST = 100_000;

const faultAt = (file: string, line: number, cause: string): Failure =>
  new Failure("bad_argument", `${file}, line ${line}: ${cause}.`);

/** A section with what it inherits from `[DEFAULT]`. Keys are in lower case. */
export class Section {
  constructor(readonly file: string, readonly name: string, readonly entries: Entries) {}

  /** A fault in the value of `key`. */
  fault(key: string, cause: string): Failure {
    return faultAt(this.file, this.entries.get(key)?.line ?? 1, cause);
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
  const sections = readIni(decodeConfig(bytes), (line, cause) => {
    throw faultAt(file, line, cause);
  });
  const defaults = sections.get(DEFAULT) ?? [];
  sections.delete(DEFAULT);
  return [...sections].map(([name, own]) => new Section(file, name, new Map([...defaults, ...own])));
}
