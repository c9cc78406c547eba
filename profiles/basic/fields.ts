/** The fields of a form or of a row. */
import { squeeze, wordsOf } from "../../src/page/dom.ts";
import { fetchesLines, traitsOf } from "../field_traits.ts";
import type { Dialect, FormRecord, ViewField } from "../legacy/dialect.ts";
import { isInstance } from "../legacy/modules.ts";
import { briefly, elementOf } from "../legacy/tree.ts";
import { type ArchNode, modifiersOf, nodesIn, type TreeNode } from "../legacy/widget.ts";
import type { Field } from "../profile.ts";
import type { Controller, DataList, DataRecord, FieldWidget, Renderer } from "./types.ts";
import { digitsOf, idOf, valueOf } from "./values.ts";

export type FormRenderer = Renderer<DataRecord>;

export const isForm = (widget: TreeNode): widget is FormRenderer => isInstance(widget, "web.FormRenderer");

export const isController = (widget: TreeNode): widget is Controller => isInstance(widget, "web.AbstractController");

export function controllerOf(widget: TreeNode): Controller {
  return isController(widget) ? widget : controllerOf(widget.getParent?.() as TreeNode);
}

/** What the model has now. A renderer's own state is not renewed at every change. */
const read = briefly((renderer: Renderer<{ id: string }>) => controllerOf(renderer).model.get(renderer.state.id));
export const stateOf = <State extends { id: string }>(renderer: Renderer<State>): State =>
  read(renderer) as unknown as State ?? renderer.state;

export function recordOf(form: FormRenderer): FormRecord {
  const [record, editing] = [stateOf(form), form.mode === "edit"];
  const dirty = editing && controllerOf(form).model.isDirty(record.id);
  const isQuickCreate = Boolean(elementOf(form).closest(".o_kanban_quick_create"));
  return { model: record.model, id: idOf(record), key: record.id, dirty, editing, isQuickCreate };
}

export const holdsIn = (record: DataRecord) => (modifier: unknown): boolean =>
  Boolean(Array.isArray(modifier) ? record.evalModifiers({ invisible: modifier }).invisible : modifier);

export function viewOf(form: FormRenderer): ReturnType<Dialect["viewOf"]> {
  const controller = controllerOf(form);
  // Up to 12 only what has opened the view knows its id.
  const described = Object(controller).actionViews?.find(({ type }: { type: string }) => type === "form")?.fieldsView ??
    Object(controller).getParent()?.views?.form?.fields_view;
  return { arch: form.arch, id: controller.viewId ?? described?.view_id, holds: holdsIn(stateOf(form)) };
}

export const isLines = (widget: FieldWidget): boolean => Boolean(widget.view && widget.renderer);

/** What the view and the record say of a field, whether or not a widget draws it. */
export function describeNode(record: DataRecord, node: ArchNode): Field {
  const { name = "", string, widget, placeholder = "", password } = node.attrs;
  const description = record.fields[name];
  const [{ invisible, readonly, required }, holds] = [modifiersOf(node), holdsIn(record)];
  return {
    name,
    label: squeeze(string || description.string),
    aliases: [description.string, placeholder].filter(Boolean),
    type: description.type,
    widget,
    value: valueOf(record, name),
    required: holds(required),
    readonly: holds(readonly),
    hidden: holds(invisible) ? "invisible" : undefined,
    secret: /^(1|true)$/i.test(password ?? "") || widget === "password",
    unstored: description.store === false || fetchesLines(record.model, name),
    digits: digitsOf(record, name),
    options: description.selection?.flatMap(([key, label]) => key === false ? [] : { key, label }),
    ...traitsOf(name, widget),
  };
}

function roleOf(widget: FieldWidget): Field["role"] {
  if (isLines(widget)) return "lines";
  return widget.status_information ? "statusbar" : elementOf(widget).closest("button") ? "button" : undefined;
}

function sectionOf(el: Element): string | undefined {
  let before = el.closest(".o_settings_container")?.previousElementSibling;
  while (before && !before.matches("h2")) before = before.previousElementSibling;
  return squeeze(before?.textContent) || undefined;
}

function describe(form: FormRenderer, widget: FieldWidget, labels: Map<string, Element>): Field {
  const [record, el, role] = [stateOf(form), elementOf(widget), roleOf(widget)];
  const field = describeNode(record, widget.__node);
  const label = labels.get(form.idsForLabels?.[widget.attrs.id ?? widget.name] ?? "");
  const canEdit = form.mode === "edit" || controllerOf(form).activeActions.edit;
  // An input is drawn only in edit mode, which is entered when it is needed.
  const isHidden = el.closest(`.o_invisible_modifier, .o_chatter${form.mode === "edit" ? ", .oe_read_only" : ""}`);
  const isOpaque = field.name === "tax_totals_json" ||
    (field.type === "binary" && typeof record.data[field.name] === "object");
  return {
    ...field,
    label: (label && (wordsOf(label, "sup") || squeeze(label.textContent))) || field.label,
    aliases: [field.label, ...field.aliases ?? []],
    value: role === "lines" ? (record.data[field.name] as DataList).count : isOpaque ? wordsOf(el) : field.value,
    readonly: role === "statusbar"
      ? !widget.isClickable && !el.querySelector("[data-value]:enabled")
      : field.readonly || !canEdit,
    invalid: el.matches(".o_field_invalid, :has(.o_invalid_cell)"),
    hidden: isHidden ? "invisible" : undefined,
    section: sectionOf(el),
    role,
  };
}

/** A view may hold a field several times. The one that is visible counts, and then the one that is editable. */
export function bestOfEach(fields: ViewField[]): ViewField[] {
  const rank = ({ field }: ViewField): number =>
    (field.hidden === "invisible" ? 8 : field.hidden ? 4 : 0) + (field.readonly ? 2 : 0) +
    (field.role === "button" ? 1 : 0);
  return [...Map.groupBy(fields, ({ field }) => field.name).values()]
    .map((twins) => twins.toSorted((a, b) => rank(a) - rank(b))[0]);
}

export const widgetsOf = (renderer: Renderer<unknown>, { id }: DataRecord): FieldWidget[] =>
  (renderer.allFieldWidgets[id] ?? []).filter((widget) => elementOf(widget)?.isConnected);

export function fieldsOf(form: FormRenderer): ViewField[] {
  const drawn = elementOf(form).querySelectorAll<HTMLLabelElement>(
    "label.o_form_label[for]:not(.o_invisible_modifier)",
  );
  const labels = new Map([...drawn].reverse().map((el) => [el.htmlFor, el]));
  const widgets = widgetsOf(form, form.state).map((widget) => ({ widget, field: describe(form, widget, labels) }));
  return bestOfEach([...widgets, ...undrawnFields(stateOf(form), form.arch, widgets)]);
}

/** The fields of a view that are never drawn, which only its conditions use. */
export function undrawnFields(record: DataRecord, arch: ArchNode, drawn: ViewField[]): ViewField[] {
  const names = new Set(drawn.map(({ field }) => field.name));
  return nodesIn(arch, "field").filter(({ attrs: { name = "" } }) => !names.has(name) && name in record.fields)
    .map((node) => ({ field: { ...describeNode(record, node), hidden: "invisible" } }));
}
