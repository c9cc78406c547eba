/** What the screen calls the models, fields and options that results give by technical name. */
import type { Field, Location } from "../../../profiles/profile.ts";
import type { Change, Labels } from "../../core/change.ts";
import type { Orm } from "../client/orm.ts";

/** `sales order` from `Sales Order`. An abbreviation stays as it is. */
const inSentence = (title: string): string => title.replace(/\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase());

export const withArticle = (noun: string): string => `${/^(?!u[ns][ie])[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;

/** `quotation` from the English menu `Sales > Orders > Quotations`. Nothing where the menu is no plain plural. */
function nounOfMenu(menu: string): string | undefined {
  const [, plural] = menu.split(" > ").at(-1)?.match(/^(?:(?:My|All) )?((?:[A-Z][a-z]+ )?[A-Z][a-z]+[^isu]s)$/) ?? [];
  return plural && inSentence(plural).replace(/ies$/, "y").replace(/(?<=x|ss|ch|sh)es$|s$/, "");
}

/** A text in double quotes is a value, whatever it looks like. The rest matches a field, or a cell of a line. */
const TECHNICAL = /"[^"]*"|(?<![\w.@/-])([a-z][a-z\d_]*)(?:\[(\d+)\](?:\.([a-z]\w*))?)?(?![\w@/-]|\.\w)/g;
/** The same for a model, where a sentence speaks of one of its records. */
const MODEL = /"[^"]*"|(?<=\b(?:[Nn]o|[Oo]ne|of) )[a-z_]+(?:\.[a-z_]+)+/g;
/** A sentence that tells the agent which tool to use next. */
const ADVICE =
  /\b(click_(button|row)|get_elements|open_(record|url|menu)|orm_call|where_am_i|odoo_approval|switch_company|set_field|list_field)\b|^(Use|Give|Set them|Repeat|Tell them|Call|A screenshot|select ")/;

export class Vocabulary {
  /** By technical name, as last seen. */
  readonly #labels = new Map<string, string>();
  readonly #options = new Map<string, Record<string, string>>();
  /** By model. */
  readonly #nouns = new Map<string, string>();
  readonly #selections = new Map<string, Record<string, { selection?: [string, string][] }>>();

  addField({ name, label, options }: Pick<Field, "name" | "label" | "options">): void {
    if (label) this.#labels.set(name, label);
    if (options) this.#options.set(name, Object.fromEntries(options.map(({ key, label }) => [key, label])));
    else this.#options.delete(name);
  }

  /** Learns what one record of the model is called: from the menu that shows it, else from the model's title. */
  async addModel(orm: Orm, model: string, { menu, model: shown }: Partial<Location> = {}): Promise<void> {
    const isEnglish = (orm.login.account.context.lang ?? "en").startsWith("en");
    const own = isEnglish && menu && shown === model && nounOfMenu(menu);
    if (own) this.#nouns.set(model, own);
    if (this.#nouns.has(model)) return;
    const title = orm.login.account.isAdministrator ? await orm.titleOf(model).catch(() => model) : model;
    this.#nouns.set(model, title === model ? "record" : isEnglish ? inSentence(title) : `record of "${title}"`);
  }

  /** Learns the labels that a change carries, and asks Odoo for those that it needs besides. */
  async addChange(orm: Orm, change: Change, location: Location): Promise<void> {
    if ("ids" in change) return await this.addModel(orm, change.model, location);
    if (change.kind === "opened" && location.model) return await this.addModel(orm, location.model, location);
    if (!("labels" in change) || !change.labels) return;
    const { fields, list, model } = change.labels;
    for (const [name, label] of Object.entries(fields)) if (label) this.#labels.set(name, label);
    if (list && "list" in change && change.list) this.#labels.set(change.list, list);
    const values = change.kind === "line added"
      ? change.cells.flat().filter((_item, at) => at % 2)
      : [Object(change).to];
    if (!model || this.#selections.has(model) || !values.some((value) => /^[a-z][a-z\d_]*$/.test(String(value)))) {
      return;
    }
    const call = { model, method: "fields_get", args: [], kwargs: { attributes: ["selection"] } };
    this.#selections.set(model, await orm.quiet.send<Record<string, object>>(call).catch(() => ({})));
  }

  /** Learns the model that a refusal of odoo-hands' own names first. */
  async addMessage(orm: Orm, message: string): Promise<void> {
    const model = message.match(MODEL)?.find((found) => !found.startsWith('"'));
    if (model) await this.addModel(orm, model);
  }

  noun(model: unknown): string {
    return this.#nouns.get(String(model)) ?? "record";
  }

  label(name: string): string {
    return this.#labels.get(name) ?? name;
  }

  /** The label of a selection's key. Any other value stays as it is. */
  option<T>(name: string, value: T, labels?: Labels): T | string {
    const ofLine = this.#selections.get(labels?.model ?? "")?.[name]?.selection;
    const options = labels ? labels.options ?? Object.fromEntries(ofLine ?? []) : this.#options.get(name);
    return typeof value === "string" && options && Object.hasOwn(options, value) ? options[value] : value;
  }

  /** A sentence of odoo-hands' own for a customer: with labels, and without its advice to the agent. */
  plain(message: string): string {
    const sentences = message.split(/(?<=[.!?]) (?=[A-Za-z])/);
    const kept = sentences.map((sentence) => sentence.replace(/: (answer it|call|see|look) .*/, "."))
      .filter((sentence, index) => !index || !ADVICE.test(sentence));
    // "partner_id (Customer)" has its label already.
    const named = kept.join(" ").replace(MODEL, (found) => this.#nouns.get(found) ?? found);
    const text = named.replace(/\b[a-z]\w*(?:\[\d+\]\.\w+)? \(([^()]+)\)/g, (both, label) => {
      const name = both.split(" ")[0];
      return /[_[]/.test(name) || this.#labels.get(name) === label || /invalid: /.test(message) ? label : both;
    });
    return text.replace(TECHNICAL, (found, name?: string, line?: string, cell?: string, at = 0) => {
      const isField = name && (line || name.includes("_") || text.slice(0, at).endsWith(" in "));
      if (!isField) return found;
      return line
        ? `${cell ? `${this.label(cell)} on ` : ""}line ${Number(line) + 1} of ${this.label(name)}`
        : this.label(name);
    });
  }
}
