/** Values as the Odoo user reads them. */
import type { Column, Place, Row, Table } from "../../core/cards.ts";
import { type Child, h } from "./dom.ts";

export class Format {
  readonly #locale?: string;

  constructor(readonly place: Place) {
    this.#locale = place.lang?.match(/^[a-z]{2,3}(_[A-Z]{2})?/)?.[0].replace("_", "-");
  }

  number(value: number, decimals = 0, most = decimals): string {
    return value.toLocaleString(this.#locale, { minimumFractionDigits: decimals, maximumFractionDigits: most });
  }

  money(value: number, currency = ""): string {
    if (/^[A-Z]{3}$/.test(currency)) return value.toLocaleString(this.#locale, { style: "currency", currency });
    return `${this.number(value, 2)} ${currency}`.trim();
  }

  time(iso: string): string {
    const timeZone = this.place.tz;
    return new Date(iso).toLocaleString(this.#locale, { dateStyle: "medium", timeStyle: "short", timeZone });
  }

  #text({ name, type, selection, currency_field, decimals }: Column, row: Row, names: Table["names"]): string {
    const value = row[name];
    if (type === "boolean") return value ? "Yes" : "No";
    if (value === false || value === null || value === undefined) return "";
    if (type === "selection") return selection?.find(([key]) => key === value)?.[1] ?? String(value);
    if (Array.isArray(value) && type === "many2one") return String(value[1]).split("\n")[0];
    if (Array.isArray(value) && names[name]) {
      const known = value.slice(0, 4).flatMap((id) => names[name][id] ?? []);
      const rest = value.length - known.length;
      return [known.join(", "), rest && `${known.length ? "+" : ""}${this.number(rest)}`].filter(Boolean).join(" ");
    }
    if (typeof value === "number") {
      if (type === "monetary") return this.money(value, (row[currency_field ?? ""] as [number, string])?.[1]);
      if (type === "float") return this.number(value, decimals ?? 2, decimals ?? 6);
      return name === "id" ? `${value}` : this.number(value);
    }
    if (typeof value !== "string") return JSON.stringify(value);
    if (type === "datetime") return this.time(`${value.replace(" ", "T")}Z`);
    if (type === "date") {
      return new Date(value).toLocaleDateString(this.#locale, { dateStyle: "medium", timeZone: "UTC" });
    }
    // A parsed document is inert: it runs and loads nothing.
    return type === "html" ? new DOMParser().parseFromString(value, "text/html").body.textContent : value;
  }

  value(column: Column, row: Row, { names }: Table): Child {
    const text = this.#text(column, row, names);
    return column.type === "selection" && text ? h("span", { class: "badge" }, text) : text;
  }
}
