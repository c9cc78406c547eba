/** Properties: fields that users define, which Odoo keeps together in one field. Each is a field of its own here. */
import { clockTime } from "../../src/core/clock.ts";
import { all, firstLine, textOfHtml } from "../../src/page/dom.ts";
import type { Field, Link, Value } from "../profile.ts";
import type { Dialect } from "./dialect.ts";
import { raw } from "./tree.ts";
import type { Property, PropertyLink } from "./types/model.ts";
import type { ViewField } from "./view_field.ts";

export function propertyFields(owner: ViewField): ViewField[] {
  const drawn = all(owner.el, ".o_property_field");
  const definitions = raw(raw(owner.record.data)[owner.name]) as Property[] | false || [];
  return definitions.map(raw).filter(({ type, definition_deleted }) => type !== "separator" && !definition_deleted)
    .map((property) => {
      const { name, string } = property;
      const el = drawn.find((el) => el.getAttribute("property-name") === name);
      return { ...owner, name, label: string ?? "", property, el };
    });
}

/** The tags that a property offers. They are not records, so their positions serve as ids. */
export function tagsOf(property: Property): (Link & { key: string })[] {
  return (property.tags || []).map(([key, name], index) => ({ id: index + 1, name, key }));
}

function linkOf(value: PropertyLink): Link {
  const [id, name] = Array.isArray(value) ? value : [value.id, value.display_name];
  return { id, name: firstLine(name) };
}

export function propertyValue(dialect: Dialect, property: Property): Value {
  const { type, value } = property;
  if (type === "boolean") return Boolean(value);
  if (type === "integer" || type === "float" || type === "monetary") return value || 0;
  if (type === "many2many") return (value || []).map(linkOf);
  if (type === "tags") return tagsOf(property).filter(({ key }) => (value || []).includes(key));
  if (!value) return null;
  if (type === "many2one") return linkOf(value);
  if (type === "date") return typeof value === "string" ? value : value.toISODate();
  if (type !== "datetime") return type === "html" ? textOfHtml(String(value)) : value;
  const time = typeof value === "string" ? dialect.module("@web/core/l10n/dates").deserializeDateTime(value) : value;
  return clockTime(time.toMillis());
}

export function describeProperty(dialect: Dialect, field: ViewField, property: Property): Field {
  const { name, label, readonly, hidden, tabs, el } = field;
  return {
    name,
    label,
    type: property.type,
    widget: "property",
    propertyOf: field.info.name,
    value: propertyValue(dialect, property),
    readonly,
    hidden,
    tab: tabs.at(-1),
    offscreen: !el && tabs.length > 0,
    options: Array.isArray(property.selection) ? property.selection.map(([key, label]) => ({ key, label })) : undefined,
  };
}
