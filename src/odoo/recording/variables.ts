/** The variables that stand for passwords in a recording. Whoever replays it has to give their values. */
import type { Masker } from "../../core/masking.ts";
import { isRecord } from "../../core/result.ts";
import { type Names, Reference } from "./names.ts";

export class Variables {
  readonly names = new Set<string>();

  readonly #passwords = new Map<string, Reference>();

  constructor(readonly masker: Masker) {}

  /** A new variable, named after the field or argument that it is for. */
  add(name: string): Reference {
    const base = name.replace(/\W/g, "_").replace(/^(?=\d)/, "_");
    let variable = base;
    for (let n = 2; this.names.has(variable); n++) variable = `${base}_${n}`;
    this.names.add(variable);
    return new Reference(`\${${variable}}`);
  }

  /** The one variable for the password of a user. */
  passwordOf(login: string): Reference {
    return this.#passwords.getOrInsertComputed(login, () => this.add("password"));
  }

  /** Arguments in a step's notation, with a variable for each password and a reference for each generated name. */
  written(value: unknown, records: Names, key = ""): unknown {
    if (value instanceof Reference) return value.text;
    if (Array.isArray(value)) return value.map((item) => this.written(item, records, key));
    if (isRecord(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.written(item, records, key)]));
    }
    if (typeof value !== "string") return value;
    if (value && /passw(or)?d/i.test(key)) return this.add(key).text;
    if (this.masker.text(value) !== value) return this.add("password").text;
    return records.written(value);
  }

  /** `given` with a variable wherever `masked` differs from it. A replay would type a mask as it is. */
  inPlaceOfMasks(given: unknown, masked: unknown, key = ""): unknown {
    if (typeof given === "string") return given === masked || /^\$\{\w+\}$/.test(given) ? given : this.add(key).text;
    if (Array.isArray(given)) return given.map((item, index) => this.inPlaceOfMasks(item, Object(masked)[index], key));
    if (!isRecord(given)) return given;
    return Object.fromEntries(
      Object.entries(given).map(([key, item]) => [key, this.inPlaceOfMasks(item, Object(masked)[key], key)]),
    );
  }
}
