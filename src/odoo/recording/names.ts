/** The records that were made during a recording. Another run makes its own, so steps refer to them by a name. */
import type { Location } from "../../../profiles/profile.ts";
import { literal } from "../../core/step.ts";
import { Reference } from "./step_recorder.ts";

interface Made {
  alias: string;
  /** The name that Odoo made up for it, such as S00024. */
  name?: string;
}

/** A shorter name, such as an invoice's "/", is part of too many other texts. */
const SHORTEST = 3;

export class Names {
  readonly #made = new Map<string, Made>();
  readonly #counts = new Map<string, number>();
  /** Every name that Odoo made up. */
  readonly generated: string[] = [];

  /**
   * Takes note of the open record. `wasTyped` tells a name that a step gave it.
   * @returns its alias, if it is new.
   */
  meet({ model, res_id, name }: Location, isMade: boolean, wasTyped: (name: string) => boolean): string | undefined {
    if (!model || !res_id) return undefined;
    const key = `${model},${res_id}`;
    const isNew = isMade && !this.#made.has(key);
    if (isNew) {
      const word = model.split(".").at(-1)!.replace(/\W/g, "_");
      const count = this.#counts.set(word, (this.#counts.get(word) ?? 0) + 1).get(word)!;
      this.#made.set(key, { alias: count > 1 ? `${word}_${count}` : word });
    }
    const made = this.#made.get(key);
    if (made && name && name !== made.name && name.length >= SHORTEST && !wasTyped(name)) {
      this.generated.push(made.name = name);
    }
    return isNew ? made!.alias : undefined;
  }

  /** What stands for the id of a record, if it is one of those. */
  idOf(model: string, id: unknown): Reference | undefined {
    const made = this.#made.get(`${model},${id}`);
    return made && new Reference(`\${${made.alias}.id}`);
  }

  isIn(text: string): boolean {
    return this.generated.some((name) => text.includes(name));
  }

  /** A text in a step's notation. */
  written(text: string): string {
    const named = this.isIn(text) ? [...this.#made.values()].filter(({ name }) => name && text.includes(name)) : [];
    if (!named.length) return literal(text);
    const pattern = named.map(({ name }) => RegExp.escape(name!)).sort((a, b) => b.length - a.length).join("|");
    return text.split(new RegExp(`(?<![\\p{L}\\d$])(${pattern})(?![\\p{L}\\d])`, "u")).map((piece, index) =>
      index % 2 ? `\${${named.findLast(({ name }) => name === piece)!.alias}.name}` : literal(piece)
    ).join("");
  }
}
