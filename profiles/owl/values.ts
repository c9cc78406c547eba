/** Values of Odoo's model, and how a person types them. */
import { clockTime } from "../../src/core/clock.ts";
import { typedNumber } from "../../src/core/values.ts";
import { firstLine, textOfHtml } from "../../src/page/dom.ts";
import type { Link, Value } from "../profile.ts";
import type { Dialect } from "./dialect.ts";
import { globals, raw } from "./tree.ts";
import type { FieldInfo } from "./types/arch.ts";
import type { FieldValue, Many2one, ModelRecord, StaticList } from "./types/model.ts";

export function nameOf(record: ModelRecord): string {
  const data = raw(record.data);
  return firstLine(data.display_name || (typeof data.name === "string" && data.name));
}

function links(list: StaticList): Link[] {
  const names = new Map(raw(list.records).map(raw).map((item) => [item.resId, nameOf(item)]));
  return raw(list.currentIds).map((id) => ({ id, name: names.get(id) ?? "" }));
}

/** Odoo loads a saved file as its size, such as "2.5 Kb". One that was just uploaded is base64. */
function fileSize(value: string): string {
  return value.includes(" ") ? value : `${Math.floor(value.replace(/=+$/, "").length * 3 / 4)} bytes`;
}

export function valueOf(dialect: Dialect, record: ModelRecord, name: string): Value {
  const { type, value } = { type: record.fields[name].type, value: raw(raw(record.data)[name]) } as FieldValue;
  switch (type) {
    case "boolean":
      return Boolean(value);
    case "integer":
    case "float":
    case "monetary":
      return value || 0;
    case "date":
      return value ? value.toISODate() : null;
    case "datetime":
      return value ? clockTime(value.toMillis()) : null;
    case "many2one": {
      const [id, label] = value ? dialect.idAndName(value) : [];
      return id ? { id, name: firstLine(label) } : null;
    }
    case "one2many":
    case "many2many":
      return value ? links(value) : [];
    case "binary":
      return typeof value !== "string" ? null : `<binary, ${fileSize(value)}>`;
    case "reference":
      return value && value.resId
        ? { id: value.resId, name: firstLine(value.displayName), model: value.resModel }
        : null;
    case "many2one_reference":
      if (typeof value !== "object" || !value?.resId) return Number(value) || null;
      return { id: value.resId, name: firstLine(value.displayName) };
    case "json":
      return value && Object.keys(value).length ? JSON.stringify(value) : null;
    case "html":
      return value ? textOfHtml(String(value)) || null : null;
    default:
      return typeof value === "number" || (typeof value === "string" && value.trim()) ? value : null;
  }
}

export function digitsOf(dialect: Dialect, record: ModelRecord, info: FieldInfo): number | undefined {
  const field = record.fields[info.name];
  if (field.type === "float") return field.digits?.[1];
  if (field.type !== "monetary") return undefined;
  const currency = raw(record.data)[field.currency_field ?? "currency_id"] as Many2one | false | undefined;
  const { session } = dialect.module("@web/session");
  const known = dialect.module("@web/core/currency")?.currencies ?? session.currencies;
  if (currency === false) return 0;
  return (currency && known?.[dialect.idAndName(currency)[0]]?.digits[1]) ?? 2;
}

export function typed(dialect: Dialect, type: string, widget: FieldInfo["widget"], value: number | string): string {
  const { localization } = dialect.module("@web/core/l10n/localization");
  if (typeof value === "number") {
    const shown = widget === "percentage" ? Number((value * 100).toPrecision(15)) : value;
    return typedNumber(shown, localization.decimalPoint);
  }
  const format = type === "date" ? localization.dateFormat : localization.dateTimeFormat;
  // A format with twelve hours and no AM or PM cannot show the afternoon, but it reads the hours up to 23.
  const hours = /a/.test(format.replace(/'[^']*'/g, "")) ? format : format.replaceAll("h", "H");
  return globals.luxon.DateTime.fromISO(value).toFormat(hours);
}

export const takenTime = (time: string): string => clockTime(globals.luxon.DateTime.fromISO(time).toMillis());
