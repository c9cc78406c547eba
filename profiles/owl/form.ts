/** The fields of a form: those that are drawn, and from the view's XML those on other tabs. */
import { all, allShown, isShown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { traitsOf } from "../field_traits.ts";
import type { Field, Value } from "../profile.ts";
import { knownAs } from "../rights.ts";
import type { Dialect } from "./dialect.ts";
import { describeProperty, propertyFields } from "./properties.ts";
import { APP, appLinks, sectionOf, settingTitle } from "./settings.ts";
import { fieldComponents, formNode, isForm, layerEl, nodesIn, raw } from "./tree.ts";
import type { FieldInfo, ListArch } from "./types/arch.ts";
import type { StaticList } from "./types/model.ts";
import { digitsOf, valueOf } from "./values.ts";
import { typeOf, type ViewField } from "./view_field.ts";

export const OPEN_TAB = ".active, .selected";

/** The list or kanban in which an x2many field shows its lines. */
export const subViewOf = ({ views, viewMode }: FieldInfo): ListArch | undefined =>
  viewMode ? views?.[viewMode] : undefined;

export function isLines(dialect: Dialect, info: FieldInfo): boolean {
  return Boolean(dialect.widgetOf(info)?.useSubView && subViewOf(info));
}

export function tabLinks(layer: number): HTMLElement[] {
  return [...appLinks(layerEl(layer)), ...allShown(layerEl(layer), ".o_notebook_headers .nav-link")];
}

export function ancestors(node: Element): Element[] {
  return node.parentElement ? [...ancestors(node.parentElement), node] : [node];
}

function labelOf(node: Element, info: FieldInfo, id: string | undefined, labels: Map<string, Element>): string {
  const drawn = id && labels.get(id);
  const declared = node.parentElement?.parentElement?.querySelector(`label[for="${CSS.escape(info.name)}"][string]`);
  return (drawn && wordsOf(drawn, "sup")) || settingTitle(node) || declared?.getAttribute("string") || info.string;
}

/** A view may hold a field several times. The lowest rank is used: visible first, then editable, then drawn. */
function rank({ hidden, readonly, el }: ViewField): number {
  return (hidden ? 4 : 0) + (readonly ? 2 : 0) + (el ? 0 : 1);
}

/** The fields that one widget edits: each of its properties, those of a form in it, or both ends of a date range. */
function expandField(dialect: Dialect, field: ViewField): ViewField[] {
  const { info, record } = field;
  if (typeOf(field) === "properties") return propertyFields(field);
  const inner = raw(nodesIn(field.el).find(isForm)?.props.record);
  const held = inner
    ? fieldComponents(field.el, inner).flatMap(({ props, el }) => {
      const info = raw(props.fieldInfo);
      return info ? { ...field, name: info.name, label: info.string, record: inner, info, el, within: field.name } : [];
    })
    : !field.el && dialect.undrawnFields?.(field) || [];
  // The widget's own field is kept, hidden, since that is where their values are stored.
  if (held.length) return [{ ...field, hidden: "invisible" }, ...held];
  const name = info.options?.start_date_field ?? info.options?.end_date_field;
  const label = name && record.fields[name]?.string;
  return name && label ? [field, { ...field, name, label, info: { ...info, name, string: label } }] : [field];
}

/** The fields of the form in a layer. `only` skips all but the field of that name, which is many times quicker. */
export function formFields(dialect: Dialect, layer: number, only?: string): ViewField[] {
  const form = formNode(layer);
  if (!form) return [];
  const record = raw(form.props.record);
  const arch = raw(form.props.archInfo);
  const drawn = new Map(fieldComponents(layerEl(layer), record).map((node) => [raw(node.props.fieldInfo), node]));
  const labels = new Map(allShown<HTMLLabelElement>(layerEl(layer), "label[for]").map((el) => [el.htmlFor, el]));
  const openTabs = tabLinks(layer).filter((link) => link.matches(OPEN_TAB)).map((link) => wordsOf(link));
  const apps = appLinks(layerEl(layer)).map((link) => wordsOf(link));
  const best = new Map<string, ViewField>();
  const consider = (field: ViewField): void => {
    for (const each of expandField(dialect, field)) {
      const other = best.get(each.name);
      if (!other || rank(each) < rank(other)) best.set(each.name, each);
    }
  };
  const baseField = (info: FieldInfo, el: Element | undefined): Omit<ViewField, "label" | "tabs"> => {
    const readonly = !record.isInEdition || dialect.evalModifier(info, "readonly", record);
    return { name: info.name, record, info, el, readonly };
  };
  for (const node of all(arch.xmlDoc, "field[field_id]:not(field field)")) {
    const info = raw(arch.fieldNodes[node.getAttribute("field_id") ?? ""]);
    const component = drawn.get(info);
    drawn.delete(info);
    if (only && info.name !== only) continue;
    const path = ancestors(node);
    const tabs = path.filter((el) => el.matches(`page, ${APP}`))
      .map((page) => squeeze(page.getAttribute("string") || page.getAttribute("name")));
    const visible = component
      ? isShown(component.el.parentElement ?? component.el) &&
        !(record.isInEdition && component.el.matches(".oe_read_only"))
      : !tabs.every((tab) => openTabs.includes(tab)) &&
        !path.some((el) =>
          dialect.evalModifier(el, "invisible", record) || (el.matches(APP) && !apps.includes(tabs[0]))
        );
    const label = labelOf(node, info, component?.props.id, labels);
    const section = apps.length ? sectionOf(node) : undefined;
    consider({ ...baseField(info, component?.el), label, tabs, section, hidden: visible ? undefined : "invisible" });
  }
  // The drawn fields that remain are in a dialog's footer, which Odoo cuts out of the XML.
  for (const [info, { el }] of drawn) if (info) consider({ ...baseField(info, el), label: info.string, tabs: [] });
  const fields = [...best.values()];
  return fields.map((field) => ({ ...field, knownAs: knownAs(field, fields) }));
}

function roleOf(dialect: Dialect, { info, el }: ViewField): Field["role"] {
  if (isLines(dialect, info)) return "lines";
  if (el?.querySelector(".o_statusbar_status")) return "statusbar";
  return el?.closest("button") ? "button" : undefined;
}

export function describeField(dialect: Dialect, field: ViewField): Field {
  if (field.property) return describeProperty(dialect, field, field.property);
  const { name, record, info, el, label, readonly, hidden, tabs, section, within, knownAs } = field;
  const { type, string, selection, store } = record.fields[name];
  const attributes = dialect.attributesOf(info);
  const role = roleOf(dialect, field);
  const data = raw(raw(record.data)[name]);
  // A binary or JSON field may carry a structure that only its widget understands, such as an order's totals.
  const opaque = ["binary", "json"].includes(type) && data && typeof data === "object" &&
    info.widget !== "analytic_distribution";
  const shownValue = (): Value => opaque ? wordsOf(el) || null : valueOf(dialect, record, name);
  return {
    name,
    label: squeeze(label),
    aliases: [info.string, string, attributes.placeholder, ...role === "lines" ? tabs.slice(-1) : []].filter(Boolean),
    type,
    widget: info.widget || undefined,
    value: role === "lines" ? (data as StaticList).count : shownValue(),
    required: dialect.evalModifier(info, "required", record),
    readonly,
    invalid: dialect.isInvalid(record, name),
    secret: /^(1|true)$/i.test(attributes.password ?? "") || info.widget === "password",
    unstored: store === false,
    tab: tabs.at(-1),
    offscreen: !el && tabs.length > 0,
    section,
    within,
    knownAs,
    hidden,
    role,
    digits: digitsOf(dialect, record, info),
    options: selection?.map(([key, label]) => ({ key, label })),
    ...traitsOf(name, info.widget),
  };
}
