/** Values of `BasicModel`, and how a person types them. */
import { clockTime } from "../../src/core/clock.ts";
import { typedNumber } from "../../src/core/values.ts";
import { firstLine, textOfHtml } from "../../src/page/dom.ts";
import { module, translator } from "../legacy/modules.ts";
import type { Link, Value } from "../profile.ts";
import type { DataList, DataRecord, Moment, Session } from "./types.ts";

export const session = (): Session => module("web.session");

export function nameOf({ data }: DataRecord): string {
  return firstLine(data.display_name || (typeof data.name === "string" && data.name));
}

export const idOf = ({ res_id }: DataRecord): number | undefined => typeof res_id === "number" ? res_id : undefined;

function links({ data, res_ids }: DataList): Link[] {
  const names = new Map((data as DataRecord[]).map((record) => [record.res_id, nameOf(record)]));
  return res_ids.flatMap((id) => typeof id === "number" ? { id, name: names.get(id) ?? "" } : []);
}

export function valueOf(record: DataRecord, name: string): Value {
  const [{ type }, value] = [record.fields[name], record.data[name]];
  if (type === "boolean") return Boolean(value);
  if (["integer", "float", "monetary"].includes(type)) return Number(value) || 0;
  if (type.endsWith("2many")) return Object(value).res_ids ? links(value as DataList) : [];
  if (value === false || value === undefined) return null;
  if (type === "date") return (value as Moment).clone().locale("en").format("YYYY-MM-DD");
  if (type === "datetime") return clockTime((value as Moment).valueOf());
  if (type === "many2one" || type === "reference") {
    const linked = value as DataRecord;
    return { id: Number(linked.res_id), name: nameOf(linked), model: type === "reference" ? linked.model : undefined };
  }
  if (typeof value !== "string") return typeof value === "number" ? value : null;
  // Odoo loads a saved file as its size, such as "2.5 Kb". One that was just uploaded is base64.
  const bytes = Math.floor(value.replace(/=+$/, "").length * 3 / 4);
  if (type === "binary") return `<binary, ${value.includes(" ") ? value : `${bytes} bytes`}>`;
  return (type === "html" ? textOfHtml(value) : value.trim() && value) || null;
}

export function digitsOf(record: DataRecord, name: string): number | undefined {
  const { type, digits, currency_field = "currency_id" } = record.fields[name];
  if (type !== "monetary") return type === "float" ? digits?.[1] : undefined;
  return session().currencies[Object(record.data[currency_field]).res_id]?.digits[1] ?? 2;
}

export function typed(widget: string | undefined, value: number | string): string {
  const { decimal_point } = translator().database.parameters;
  if (typeof value === "number") {
    if (widget !== "percentage") return typedNumber(value, decimal_point);
    // Up to 13 a number with no percent sign is taken for the fraction itself.
    const { percentage } = module<{ parse: { percentage?(text: string): number } }>("web.field_utils").parse;
    return typedNumber(Number((value * 100).toPrecision(15)), decimal_point) + (percentage?.("1") === 1 ? "%" : "");
  }
  const time = module<Record<"getLangDateFormat" | "getLangDatetimeFormat", () => string>>("web.time");
  const format = value.includes("T") ? time.getLangDatetimeFormat() : time.getLangDateFormat();
  // A format with twelve hours and no AM or PM cannot show the afternoon, but it reads the hours up to 23.
  return (Reflect.get(globalThis, "moment")(value) as Moment).format(
    /a/i.test(format) ? format : format.replaceAll("h", "H"),
  );
}

/** Odoo shifts a typed time by the offset that holds when UTC shows that time. */
export function takenTime(time: string): string {
  const asUtc = new Date(`${time}Z`);
  return clockTime(asUtc.getTime() + asUtc.getTimezoneOffset() * 60_000);
}

/** On 13 and 15 the picker hands over a time of the browser's zone, whose clock Odoo shifts by that time's offset. */
export function takenTimeOfPicker(time: string): string {
  const shift = (instant: number): number => new Date(instant).getTimezoneOffset() * 60_000;
  const typed = new Date(time).getTime();
  const shifted = typed + shift(typed);
  return clockTime(shifted - shift(shifted));
}
