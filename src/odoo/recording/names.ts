/** The records that were made during a recording. Another run makes its own, so steps refer to them by an alias. */
import type { Location } from "../../../profiles/profile.ts";
import { literal, mapTexts } from "../../core/step.ts";

/** A text that is in a step's notation already, such as `${order.id}`. */
export class Reference {
  constructor(readonly text: string) {}

  /** One text of plain pieces and references. */
  static joining(pieces: (string | Reference)[]): Reference {
    return new Reference(pieces.map((piece) => piece instanceof Reference ? piece.text : literal(piece)).join(""));
  }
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

  /** Gives a record its alias, and takes note of its name. @returns the alias. */
  add(model: string, id: number, name?: string): string {
    const made = this.#made.getOrInsertComputed(`${model},${id}`, () => ({ alias: this.#newAlias(model) }));
    if (name && name !== made.name && name.length >= SHORTEST && !this.wasTyped(name)) {
      this.generated.push(made.name = name);
    }
    return made.alias;
  }

  /** Takes note of the record that is open after a step. @returns its alias, if it has just been given one. */
  addOpenRecord({ model, res_id, name }: Location, isMade: boolean): string | undefined {
    if (!model || !res_id) return undefined;
    const isKnown = this.#made.has(`${model},${res_id}`);
    const alias = isKnown || isMade ? this.add(model, res_id, name) : undefined;
    return isKnown ? undefined : alias;
  }

  /** The models in which the record with this id has an alias. */
  modelsWith(id: number): string[] {
    return [...this.#made.keys()].filter((key) => key.endsWith(`,${id}`)).map((key) => key.split(",")[0]);
  }

  aliasOf(model: string, id: unknown): string | undefined {
    return this.#made.get(`${model},${id}`)?.alias;
  }

  /** What stands for the id of a record, if it was made during the recording. */
  idOf(model: string, id: unknown): Reference | undefined {
    const alias = this.aliasOf(model, id);
    return alias ? new Reference(`\${${alias}.id}`) : undefined;
  }

  hasGenerated(text: string): boolean {
    return this.generated.some((name) => text.includes(name));
  }

  /** A text in a step's notation, with `${alias.name}` for each name that Odoo made up. `escaped` writes the rest. */
  written(text: string, escaped = literal): string {
    const made = this.hasGenerated(text) ? [...this.#made.values()] : [];
    const aliases = new Map(made.flatMap(({ name, alias }) => name && text.includes(name) ? [[name, alias]] : []));
    if (!aliases.size) return escaped(text);
    const pattern = [...aliases.keys()].map(RegExp.escape).sort((a, b) => b.length - a.length).join("|");
    return text.split(new RegExp(`(?<![\\p{L}\\d$])(${pattern})(?![\\p{L}\\d])`, "u"))
      .map((piece, index) => index % 2 ? `\${${aliases.get(piece)}.name}` : escaped(piece)).join("");
  }
}
