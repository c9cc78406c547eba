/** Values as the Odoo user reads them. */
import {
  type Column,
  type Currency,
  type Language,
  type Place,
  referenceOf,
  type Row,
  type Table,
} from "../../core/cards.ts";
import { type Child, h } from "./dom.ts";
import { duration, numberIn, strftime } from "./notation.ts";

const ENGLISH: Language = { decimal_point: ".", thousands_sep: ",", grouping: [3, 0] };

/** A parsed document is inert: it runs and loads nothing. */
function textOfHtml(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const unseen of body.querySelectorAll("style, script")) unseen.remove();
  for (const block of body.querySelectorAll("p, div, br, li, tr, h1, h2, h3, h4")) block.after("\n");
  for (const cell of body.querySelectorAll("td, th")) cell.after(" ");
  return body.textContent.replace(/\s*\n\s*/g, "\n").trim();
}

export class Format {
  readonly #locale?: string;
  readonly #language: Language;

  constructor(readonly place: Place) {
    this.#locale = place.lang?.match(/^[a-z]{2,3}(_[A-Z]{2})?/)?.[0].replace("_", "-");
    this.#language = place.language ?? ENGLISH;
  }

  number(value: number, decimals = 0, least = decimals): string {
    return numberIn(this.#language, value, decimals, least);
  }

  money(value: number, currency?: Currency, decimals = currency?.decimals ?? 2, least = decimals): string {
    const amount = this.number(value, decimals, least);
    if (!currency) return amount;
    return (currency.position === "after" ? [amount, currency.symbol] : [currency.symbol, amount]).join("\u00a0");
  }

  /** In words, Odoo leaves out the current year. */
  #moment(date: Date, timeZone: string | undefined, hasTime: boolean): string {
    const { date_format, time_format } = this.#language;
    if (date_format) {
      return strftime(hasTime ? `${date_format} ${time_format}` : date_format, date, this.#locale, timeZone);
    }
    const [year, thisYear] = [date, new Date()].map((date) => strftime("%Y", date, undefined, timeZone));
    return date.toLocaleString(this.#locale, {
      timeZone,
      ...year !== thisYear && { year: "numeric" },
      month: "short",
      day: "numeric",
      ...hasTime && { hour: "numeric", minute: "numeric" },
    });
  }

  time(iso: string): string {
    return this.#moment(new Date(iso), this.place.tz, true);
  }

  #quantity(column: Column, row: Row, { currencies }: Table): string {
    const { name, type, format, currency_field, factor = 1, least_decimals: least } = column;
    const value = row[name] as number * factor;
    const { decimals = type === "integer" ? 0 : 2 } = column;
    if (format === "percentage") return `${this.number(value * 100, decimals, 0)}%`;
    if (format === "progress") return `${this.number(value)}%`;
    if (format === "duration") return duration(value);
    if (format === "plain" || name === "id" || type === "many2one_reference") return `${value}`;
    if (!currency_field) return this.number(value, decimals, least);
    return this.money(value, currencies[(row[currency_field] as [number])?.[0]], column.decimals, least);
  }

  text(column: Column, row: Row, table: Table): string {
    const { name, type, selection, format } = column;
    const [value, names] = [row[name], table.names[name]];
    if (format === "stars") {
      return "★".repeat(Math.max(0, selection?.findIndex(([key]) => key === value) ?? Number(value)));
    }
    if (type === "boolean") return value ? "Yes" : "No";
    if (value === false || value === null || value === undefined) return "";
    if (type === "selection") return selection?.find(([key]) => key === value)?.[1] ?? String(value);
    if (Array.isArray(value) && type === "many2one") return String(value[1]).split("\n")[0];
    if (Array.isArray(value) && names) {
      const known = value.flatMap((id) => names[id] ?? []);
      const rest = value.length - known.length;
      if (!known.length) return rest ? `${this.number(rest)} ${rest === 1 ? "record" : "records"}` : "";
      return known.join(", ") + (rest ? ` and ${this.number(rest)} more` : "");
    }
    if (names) return names[referenceOf(column, row) ?? ""] ?? String(value);
    if (typeof value === "number") return this.#quantity(column, row, table);
    if (typeof value !== "string") return JSON.stringify(value);
    if (type === "datetime") {
      return this.#moment(new Date(`${value.replace(" ", "T")}Z`), this.place.tz, format !== "date");
    }
    if (type === "date") return this.#moment(new Date(value), "UTC", false);
    return type === "html" ? textOfHtml(value) : value;
  }

  value(column: Column, row: Row, table: Table): Child {
    const text = this.text(column, row, table);
    if (!text) return text;
    if (column.format === "badge") return h("span", { class: "badge" }, text);
    return column.unit ? `${text} ${column.unit}` : text;
  }
}
