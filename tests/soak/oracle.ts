// Judges what was said of a write by what the database holds. It knows nothing of how odoo-hands checks its writes.
import { rows } from "../support/odoo.ts";

const ENTITIES = { "&nbsp;": " ", "&lt;": "<", "&gt;": ">", "&amp;": "&" };
export const textOf = (html) =>
  (html || "").replace(/<[^>]*>/g, " ").replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity)
    .replace(/[\s\u200b\ufeff]+/g, " ").trim();

const hasText = (said, text) =>
  text ? [text, JSON.stringify(text).slice(1, -1)].some((form) => said.includes(form)) : /empt|nothing/.test(said);
const hasNumber = (said, number) => (said.match(/-?\d+(\.\d+)?/g) ?? []).map(Number).includes(number);
function hasInstant(said, instant, tz) {
  if (!instant) return hasText(said, "");
  const time = Temporal.ZonedDateTime.from(`${instant}[UTC]`);
  return [time, time.withTimeZone(tz)].some((at) =>
    said.replace(/(?<=\d) (?=\d)/g, "T").includes(String(at).slice(0, 16))
  );
}

/** `plain` makes two values of the type comparable, and `isIn` says whether a sentence gives a plain value. */
const TYPES = {
  text: { plain: (value) => value || "", isIn: hasText },
  day: { plain: (value) => value || "", isIn: hasText },
  html: { plain: textOf, isIn: hasText },
  link: { plain: (value) => Array.isArray(value) ? value[1] : value || "", isIn: hasText },
  number: { plain: (value) => Number(value.toFixed(9)), isIn: hasNumber },
  whole: { plain: (value) => value, isIn: hasNumber },
  moment: { plain: (value) => value, isIn: hasInstant },
};

/** A case of values.ts, asked of `field` in the `times` records of `model` that `domain` finds. */
export class Asked {
  /** The lines of `changes` since it was asked. */
  #said = [];
  times = 1;

  constructor(parts) {
    Object.assign(this, parts, TYPES[parts.type]);
  }

  async #stored() {
    return (await rows(this.model, this.domain, this.field)).map((record) => this.plain(record[this.field]));
  }

  #isMeant = (stored) => (this.meant ?? [this.plain(this.value)]).includes(stored);
  #holds = (stored) => `${this.model}.${this.field} holds ${JSON.stringify(stored)}`;

  hear({ changes = [] }) {
    this.#said.push(...changes);
  }

  /** After a save that was `ok`. */
  async judgeSuccess() {
    const stored = await this.#stored();
    if (stored.length !== this.times) return [["false success", this.#holds(stored)]];
    return [...new Set(stored)].filter((value) => !this.#isMeant(value)).flatMap((value) => {
      if (value !== this.becomes) return [["false success", this.#holds(value)]];
      const isSaid = this.#said.some((line) =>
        this.isIn(line, value, this.tz) || (this.verb && line.includes(this.verb))
      );
      return isSaid ? [] : [["silent alteration", this.#holds(value)]];
    });
  }

  /** After a save that Odoo carried out, and that was called `invalid`. */
  async judgeRefusal({ message }) {
    const stored = await this.#stored();
    const others = stored.filter((value) => !this.#isMeant(value));
    if (!others.length && stored.length === this.times) return [["false refusal", this.#holds(stored)]];
    const isStated = !others.length || others.some((value) => this.isIn(message, value, this.tz));
    return isStated ? [] : [["misstatement", this.#holds(stored)]];
  }

  /** After the write itself has failed, whether the record was saved since or not. */
  async judgeRemains() {
    const stored = await this.#stored();
    const were = [this.before, this.meanwhile ?? this.before].map(this.plain);
    return stored.every((value) => were.includes(value)) ? [] : [["failed write stored", this.#holds(stored)]];
  }
}
