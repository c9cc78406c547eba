/** A call's arguments as the audit log may hold them: short, and with no password of any length. */
import { clip } from "./budget.ts";
import { isPasswordName, isSecretName, MASK, Masker } from "./masking.ts";
import { isRecord } from "./result.ts";
import { unquoted } from "./values.ts";

export interface CallContext {
  masker: Masker;
  /** Whether each field that the call found takes a password, by the name that the call gave it. */
  fields: ReadonlyMap<string, boolean>;
  /** A call that failed may not have found all of its fields. */
  hasFailed: boolean;
  /** The model on the screen. */
  model?: string;
}

const MOST = { characters: 500, inAll: 8_000, members: 100, depth: 10 };
/** Masks by name even under `--include-sensitive-information`, since the log outlives the launch. */
const BY_NAME = new Masker();

const saysSecret = (name: unknown): boolean =>
  typeof name === "string" && name.length <= 200 && (isSecretName(name) || isPasswordName(name));

export class AuditArguments {
  #left = MOST.inAll;
  #holdsParameter = false;

  constructor(readonly context: CallContext) {}

  /** Masks and shortens a text that came from the client. */
  text(text: string): string {
    const known = this.context.masker.text(text);
    const masked = BY_NAME.log(known.slice(0, 4 * MOST.characters));
    const isLong = Math.max(known.length, masked.length) > MOST.characters;
    const kept = isLong ? `${masked.slice(0, MOST.characters).toWellFormed()}… (${text.length} characters)` : masked;
    this.#left -= kept.length;
    return kept;
  }

  all(given: unknown = {}): unknown {
    const args = unquoted(given);
    // Arguments that are not an object have no names, so any of them could be a password.
    if (!isRecord(args)) return MASK;
    this.#holdsParameter = (args.model ?? this.context.model) === "ir.config_parameter";
    return this.#members(args, (name, value) => {
      const isUnknown = name === "value" && typeof args.name === "string" && this.#wasNotFound(args.name);
      if (isUnknown || (["args", "kwargs"].includes(name) && saysSecret(args.method))) return MASK;
      return this.#value(value, 1, name === "values" || (name === "value" && Array.isArray(unquoted(value))));
    });
  }

  #isSecret(name: unknown): boolean {
    if (typeof name !== "string") return false;
    const { fields } = this.context;
    // A check names the cell of a line as `lines[0].name`.
    return saysSecret(name) || [name, name.split("].").at(-1) ?? name].some((name) => fields.get(name.trim()));
  }

  /** A field that a failed call never found may be a password: only Odoo could tell that from its label. */
  #wasNotFound(field: string): boolean {
    return this.context.hasFailed && !this.context.fields.has(field.trim());
  }

  #members(record: Record<string, unknown>, keep: (name: string, value: unknown) => unknown): unknown {
    const isValueSecret = this.#isSecret(record.name) || this.#isSecret(record.key) ||
      (this.#holdsParameter && (record.name === undefined || /^value$/i.test(String(record.name))));
    const entries = this.#some(Object.entries(record), ([name, value]) => {
      const isSecret = this.#isSecret(name) || (/^value$/i.test(name) && isValueSecret);
      return [clip(this.text(name), 100), isSecret ? MASK : keep(name, value)];
    }, (rest) => ["…", rest]);
    return Object.fromEntries(entries);
  }

  #some<Item, Kept>(items: Item[], keep: (item: Item, index: number) => Kept, more: (rest: string) => Kept): Kept[] {
    const kept: Kept[] = [];
    for (const [index, item] of items.entries()) {
      if (index === MOST.members || (this.#left -= 8) < 0) return [...kept, more(`${items.length - index} more`)];
      kept.push(keep(item, index));
    }
    return kept;
  }

  /** With `holdsFields`, the members of an object, or of each line in a list, are named after fields. */
  #value(given: unknown, depth: number, holdsFields: boolean): unknown {
    const value = unquoted(given);
    if (typeof value === "string") return this.text(value);
    if (typeof value !== "object" || value === null) return value;
    if (depth > MOST.depth) return "…";
    const memberOf = (name: string, member: unknown): unknown =>
      holdsFields && this.#wasNotFound(name)
        ? MASK
        : this.#value(member, depth + 1, holdsFields && Array.isArray(unquoted(member)));
    if (isRecord(value)) return this.#members(value, memberOf);
    // A domain's term, or the arguments of `set_param`: the name comes first.
    const list = value as unknown[];
    const itemOf = (item: unknown, index: number): unknown =>
      index > 0 && list.length <= 3 && saysSecret(list[0]) ? MASK : this.#value(item, depth + 1, holdsFields);
    return this.#some(list, itemOf, (rest) => `… ${rest}`);
  }
}
