/** The values that a call set, by technical name and by the records that were picked. */
import { unlessThrows } from "../../core/failure.ts";
import { replacementsIn } from "../../core/replacements.ts";
import { isRecord } from "../../core/result.ts";
import { unquoted } from "../../core/values.ts";

export interface FieldNote {
  /** As the call named it. */
  given: string;
  name: string;
  label: string;
  isLines: boolean;
  /** Whether it links a record of any model. */
  isReference: boolean;
  /** False for a cell of a line that is being added. */
  isTop: boolean;
  /** The field whose widget was used. */
  driven?: string;
  isSecret?: boolean;
  isDone?: boolean;
  /** Of lines, how many were added. */
  added: number;
  /** What stands for the whole value, such as an option's key, and how that reads. */
  option?: { key: unknown; label: string };
  /** What stands for each record in it. */
  chosenRecords: { isFor(value: unknown): boolean; value: unknown; name: string }[];
}

export interface Meaning<T = unknown> {
  value: T;
  words: string;
}

/** A value within a sentence for a reader. */
export function valueInWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueInWords).join(", ") || "nothing";
  if (isRecord(value)) return Object.entries(value).map(([key, item]) => `${key} ${valueInWords(item)}`).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === null || value === "" ? "nothing" : typeof value === "string" ? `"${value}"` : String(value);
}

function withChosenRecords({ chosenRecords }: FieldNote, value: unknown, as: "value" | "name"): unknown {
  const replace = (item: unknown): unknown => {
    const chosen = chosenRecords.find(({ isFor }) => isFor(item));
    if (chosen) return chosen[as];
    const given = chosenRecords.length ? unquoted(item) : item;
    if (Array.isArray(given)) return given.map(replace);
    return isRecord(given) && "add" in given ? { ...given, add: replace(given.add) } : item;
  };
  return replace(value);
}

/** Walks the values of a call and its notes together: the notes are in the order in which the values were set. */
export class FieldReader {
  #next = 0;

  /**
   * With `onlyDone`, what was not completed is left out. `secret` gives what stands in for a password. With `hasFailed`,
   * the words lack the value of a field that was never reached, which might be a password.
   */
  constructor(
    readonly notes: FieldNote[],
    readonly onlyDone: boolean,
    readonly secret: (name: string) => unknown,
    readonly hasFailed: boolean,
  ) {}

  field(given: string, value: unknown): (Meaning & { name: string; label: string }) | undefined {
    const note = this.notes[this.#next]?.given === given ? this.notes[this.#next++] : undefined;
    if (!note) {
      return { name: given, label: given, value, words: this.hasFailed ? "(not entered)" : valueInWords(value) };
    }
    const { name, label, option } = note;
    if (this.onlyDone && !note.isDone && !note.added) return undefined;
    if (note.isSecret && value) return { name, label, value: this.secret(name), words: "a password" };
    if (option) return { name, label, value: option.key, words: valueInWords(option.label) };
    const replacements = unlessThrows(() => replacementsIn(name, value));
    if (replacements) {
      const words = replacements.map(([old, fresh]) => `${valueInWords(fresh)} in place of "${old}"`).join(", ");
      return { name, label, value, words };
    }
    if (!note.isLines || note.chosenRecords.length) {
      const words = valueInWords(withChosenRecords(note, value, "name"));
      return { name, label, value: withChosenRecords(note, value, "value"), words };
    }
    const lines = [unquoted(value)].flat().map(unquoted).slice(0, this.onlyDone ? note.added : undefined)
      .map((line) => this.values(Object(line)));
    const words = lines.map(({ words }) => `(${words})`).join(", ");
    return { name, label, value: lines.map(({ value }) => value), words };
  }

  values(values: Record<string, unknown>): Meaning<Record<string, unknown>> {
    const entries = Object.entries(values);
    // A line of the Point of Sale begins with its product, wherever the call had that.
    const isFirst = ([given]: [string, unknown]): number => Number(given === this.notes[this.#next]?.given);
    const fields = entries.sort((a, b) => isFirst(b) - isFirst(a)).flatMap(([given, value]) =>
      this.field(given, value) ?? []
    );
    return {
      value: Object.fromEntries(fields.map(({ name, value }) => [name, value])),
      words: fields.map(({ label, words }) => `${label}: ${words}`).join("; "),
    };
  }
}
