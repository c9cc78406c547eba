/** Odoo 8's form fields and their values. */
import { clockTime } from "../../src/core/clock.ts";
import { typedNumber } from "../../src/core/values.ts";
import { all, firstLine, squeeze, textOfHtml, wordsOf } from "../../src/page/dom.ts";
import { fetchesLines, traitsOf } from "../field_traits.ts";
import type { Dialect, ViewField } from "../legacy/dialect.ts";
import { module } from "../legacy/modules.ts";
import { briefly, elementOf } from "../legacy/tree.ts";
import type { TreeNode } from "../legacy/widget.ts";
import type { Field, Link, Option, Value } from "../profile.ts";
import type { Core, FieldWidget, FormView, FormWidgets, Globals, ServerValue, Web } from "./types.ts";

export const globals = globalThis as typeof globalThis & Globals;

/** From 9 on the classes are modules, and are put together here as Odoo 8 has them. */
const fromModules = briefly((): Web => {
  const { form_widget_registry: fields, form_tag_registry: tags, _t } = module<Core>("web.core");
  const form: Web["form"] = {
    FieldMany2ManyTags: fields.get("many2many_tags"),
    FieldMany2One: fields.get("many2one"),
    FieldRadio: fields.get("radio"),
    FieldStatus: fields.get("statusbar"),
    WidgetButton: tags.get("button"),
    compute_domain: module<Web["form"]>("web.data").compute_domain,
  };
  return {
    FormView: module("web.FormView"),
    ListView: module("web.ListView"),
    Sidebar: module("web.Sidebar"),
    Model: module("web.Model"),
    pyeval: module("web.pyeval"),
    format_value: module<Web>("web.formats").format_value,
    form,
    _t,
  };
});

export const web = (): Web => module("web.core") ? fromModules(undefined) : globals.openerp.web;

export const isFormWidget = <Name extends keyof FormWidgets>(
  widget: TreeNode,
  name: Name,
): widget is FormWidgets[Name] => widget instanceof web().form[name];

/** The arguments for `new Date`, as the libraries of these versions parse a text without regard to the zone's rules. */
function partsOf(moment: string): [number, number, ...number[]] {
  const [year, month, ...rest] = moment.match(/\d+/g)?.map(Number) ?? [];
  return [year, month - 1, ...rest];
}

/** Converts a value from the form in which the server sends it. */
export function plainValue(fieldType: string, sent: unknown): Value {
  const { type, value } = { type: fieldType, value: sent } as ServerValue;
  if (type === "boolean") return Boolean(value);
  if (type === "integer" || type === "float" || type === "monetary") return value || 0;
  if (type === "one2many" || type === "many2many") return [];
  if (!value) return null;
  if (type === "many2one") {
    const [id, name] = Array.isArray(value) ? value : [value];
    return { id, name: firstLine(name) };
  }
  if (type === "datetime") return clockTime(Date.UTC(...partsOf(value)));
  if (type === "binary") return `<binary, ${value.includes(" ") ? value : `${value.length} bytes`}>`;
  return type === "html" ? textOfHtml(value) || null : typeof value === "string" && !value.trim() ? null : value;
}

export function optionsOf(widget: FieldWidget): Option[] {
  const { selection } = widget;
  const pairs = widget.get("values") ??
    (selection && "unfolded" in selection ? [...selection.unfolded, ...selection.folded] : selection) ??
    widget.field.selection ?? [];
  return pairs.flatMap(([key, label]) => key === false ? [] : { key, label });
}

export const tagElements = (widget: FieldWidget): HTMLElement[] => all(elementOf(widget), ".text-tag, .oe_tag, .badge");

/** The records of a many2many that is not drawn as lines. */
export function linksOf(widget: FieldWidget): Link[] | undefined {
  if (isFormWidget(widget, "FieldMany2ManyTags")) {
    const drawn = tagElements(widget);
    return widget.get("value").map((id, index) => ({ id, name: wordsOf(drawn[index], "a, .dropdown-menu") }));
  }
  const [boxes, value] = [widget.get("records"), Object(widget.get("value"))];
  // On 8 the value of checkboxes says of each id whether it is ticked.
  const isLinked = (id: number): boolean => Array.isArray(value) ? value.includes(id) : Boolean(value[id]);
  if (boxes) return boxes.flatMap(([id, name]) => isLinked(id) ? { id, name } : []);
  return widget.data &&
    (value as number[]).map((id) => ({ id, name: widget.data?.[id]?.name ?? widget.data?.[id]?.filename ?? "" }));
}

function valueOf(widget: FieldWidget): Value {
  const { type } = widget.field;
  if (type.endsWith("2many")) return linksOf(widget) ?? widget.dataset?.ids.length ?? 0;
  if (type === "reference" && widget.m2o) {
    const [model, id] = widget.get("value") as [string, number | false];
    return id ? { model, id, name: firstLine(widget.m2o.display_value?.[id]) } : null;
  }
  const value = widget.get_value();
  if (type !== "many2one" || !value) return plainValue(type, value);
  const name = widget.display_value?.[String(value)] ?? optionsOf(widget).find(({ key }) => key === value)?.label;
  return plainValue(type, [value, name]);
}

function roleOf(widget: FieldWidget): Field["role"] {
  if (isFormWidget(widget, "FieldStatus")) return "statusbar";
  if (elementOf(widget)?.closest("button")) return "button";
  return widget.field.type.endsWith("2many") && widget.dataset && !linksOf(widget) ? "lines" : undefined;
}

function describe(widget: FieldWidget, form: FormView): Field {
  const { name, field, node: { attrs } } = widget;
  const el = elementOf(widget);
  const role = roleOf(widget);
  const isHidden = widget.get("effective_invisible") ||
    el.closest(".oe_form_invisible, .o_form_invisible, .oe_chatter, .o_chatter");
  const canEdit = form.is_action_enabled("edit") || !form.datarecord.id;
  return {
    name,
    label: squeeze(widget.$label?.[0]?.textContent) || widget.string || name,
    aliases: [widget.string, field.string, attrs.placeholder ?? ""].filter(Boolean),
    type: field.type,
    widget: attrs.widget,
    value: valueOf(widget),
    required: Boolean(widget.get("required")),
    readonly: role === "statusbar" ? !widget.options.clickable : Boolean(widget.get("readonly")) || !canEdit,
    invalid: el.matches(".oe_form_invalid, .o_form_invalid") ||
      (role === "lines" && form.get("display_invalid_fields") && !widget.is_valid()),
    secret: widget.password,
    hidden: isHidden ? "invisible" : undefined,
    role,
    unstored: fetchesLines(form.model, name),
    ...traitsOf(name, attrs.widget),
    digits: field.type === "float" ? (widget.digits ?? field.digits)?.[1] : undefined,
    options: field.type === "selection"
      ? field.selection?.map(([key, label]) => ({ key, label }) as Option)
      : undefined,
  };
}

export function fieldsOf(form: FormView): ViewField[] {
  return [...new Set(form.fields_order)].map((name) => form.fields[name]).filter(elementOf)
    .map((widget) => ({ widget, field: describe(widget, form) }));
}

export function typed(value: number | string): string {
  if (typeof value === "number") return typedNumber(value, web()._t.database.parameters.decimal_point);
  return web().format_value(new Date(...partsOf(value)), { type: value.includes("T") ? "datetime" : "date" });
}

export const holdsIn = (fields: object) => (modifier: unknown): boolean =>
  Array.isArray(modifier) ? web().form.compute_domain(modifier, fields) : Boolean(modifier);

export function viewOf({ fields_view: { arch, view_id }, fields }: FormView): ReturnType<Dialect["viewOf"]> {
  return { arch, id: view_id, holds: holdsIn(fields) };
}

export const takenTime = (time: string): string => clockTime(new Date(...partsOf(time)).getTime());
