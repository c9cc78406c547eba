/** The records that were made during a recording. Another run makes its own, so steps refer to them by an alias. */
import type { Location } from "../../../profiles/profile.ts";
import { literal, mapTexts } from "../../core/step.ts";

/** A text that is in a step's notation already, such as `${order.id}`. */
export class Reference {
  constructor(readonly text: string) {}
}

interface Made {
  alias: string;
  /** The name that Odoo made up for it, such as S00024. */
  name?: string;
}

/** A shorter name, such as an invoice's "/", is part of too many other texts to be replaced in them. */
const SHORTEST = 3;

export class Names {
  readonly #made = new Map<string, Made>();
  readonly #counts = new Map<string, number>();
  readonly #typed = new Set<string>();
  /** Every name that Odoo made up. */
  readonly generated: string[] = [];

  /** Remembers the texts in the arguments of a step that filled in fields. */
  addTyped(args: unknown): void {
    mapTexts(args, (text) => text.length < 300 && this.#typed.add(text.trim()));
  }

  /** Whether a record has its name from a step, and so has the same in every run. A contact's is "Company, Person". */
  wasTyped(name: string): boolean {
    return this.#typed.has(name) || name.split(", ").some((part) => this.#typed.has(part));
  }

  #newAlias(model: string): string {
    const word = model.slice(model.lastIndexOf(".") + 1).replace(/\W/g, "_");
    const count = (this.#counts.get(word) ?? 0) + 1;
    this.#counts.set(word, count);
    return count > 1 ? `${word}_${count}` : word;
  }

  /** Takes note of the record that is open after a step. @returns its alias, if it has just been given one. */
  addOpenRecord({ model, res_id, name }: Location, isMade: boolean): string | undefined {
    if (!model || !res_id) return undefined;
    const key = `${model},${res_id}`;
    const alias = isMade && !this.#made.has(key) ? this.#newAlias(model) : undefined;
    if (alias) this.#made.set(key, { alias });
    const made = this.#made.get(key);
    if (made && name && name !== made.name && name.length >= SHORTEST && !this.wasTyped(name)) {
      this.generated.push(made.name = name);
    }
    return alias;
  }

  /** What stands for the id of a record, if it was made during the recording. */
  idOf(model: string, id: unknown): Reference | undefined {
    const made = this.#made.get(`${model},${id}`);
    return made && new Reference(`\${${made.alias}.id}`);
  }

  hasGenerated(text: string): boolean {
    return this.generated.some((name) => text.includes(name));
  }

  /** A text in a step's notation, with `${alias.name}` for each name that Odoo made up. */
  written(text: string): string {
    const made = this.hasGenerated(text) ? [...this.#made.values()] : [];
    const aliases = new Map(made.flatMap(({ name, alias }) => name && text.includes(name) ? [[name, alias]] : []));
    if (!aliases.size) return literal(text);
    const pattern = [...aliases.keys()].map(RegExp.escape).sort((a, b) => b.length - a.length).join("|");
    return text.split(new RegExp(`(?<![\\p{L}\\d$])(${pattern})(?![\\p{L}\\d])`, "u"))
      .map((piece, index) => index % 2 ? `\${${aliases.get(piece)}.name}` : literal(piece)).join("");
  }
}
