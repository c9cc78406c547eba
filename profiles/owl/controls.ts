/** How each widget is reached and edited. A widget is recognised by what it draws, so custom subclasses work too. */
import { all, isShown, shown, wordsOf } from "../../src/page/dom.ts";
import type { Control, FieldOwner, FieldRef } from "../profile.ts";
import type { Dialect } from "./dialect.ts";
import { formFields, isLines, OPEN_TAB, tabLinks } from "./form.ts";
import { listing, rowElements, rowFields } from "./table.ts";
import { layerEl, menuEntries, nodesIn, raw } from "./tree.ts";
import { typeOf, type ViewField } from "./view_field.ts";
import { behind, isAutocomplete, type Reader } from "./widget.ts";
import { distribution } from "./widgets/analytic.ts";
import * as choices from "./widgets/choices.ts";
import { general } from "./widgets/general.ts";
import * as inputs from "./widgets/inputs.ts";
import * as relations from "./widgets/relations.ts";

/** Tried in order until one recognises the widget. The last ones go by the field's type alone. */
const READERS: Reader[] = [
  ({ dialect, field }) => isLines(dialect, field.info) && { kind: "lines" },
  distribution,
  inputs.domain,
  inputs.code,
  relations.many2one,
  relations.reference,
  ({ dialect, el, nodes }) => dialect.ownControl?.(el, nodes),
  relations.attachments,
  relations.tags,
  relations.checkboxes,
  relations.propertyTags,
  choices.statusbar,
  choices.radio,
  choices.priority,
  choices.badges,
  choices.colours,
  choices.select,
  choices.dropdown,
  choices.upgrade,
  choices.checkbox,
  inputs.file,
  inputs.richtext,
  inputs.text,
  general,
];

/** The next click that brings a field into view, if it is on a closed tab or among folded properties. */
function tabOpener(layer: number, field: ViewField | undefined): Control | undefined {
  const folded = field?.el?.closest(".o_property_group:has(.o_property_folded)");
  if (folded) return behind(shown(folded, ".o_field_property_group_label"), "unfold the properties");
  if (!field || field.el) return undefined;
  const links = field.tabs.map((title) => tabLinks(layer).find((link) => wordsOf(link) === title));
  const link = links.find((link) => link && !link.matches(OPEN_TAB));
  return behind(link, `open the tab ${wordsOf(link)}`);
}

/** The next click that makes a cell editable: on its tab, on its optional column, or on its row. */
function cellOpener(dialect: Dialect, layer: number, list: string | undefined, field: ViewField): Control | undefined {
  const found = listing(dialect, layer, list);
  if (!found?.renderer) return tabOpener(layer, found?.x2many);
  const toggle = shown(found.renderer.el, ".o_optional_columns_dropdown_toggle");
  const boxes = menuEntries().flatMap((entry) => all<HTMLInputElement>(entry, "input[type=checkbox]"));
  if (field.hidden === "optional") {
    const box = boxes.find((box) => box.name === field.name);
    return box ? behind(box, "show the column") : behind(toggle, "list the optional columns");
  }
  if (boxes.length) return behind(toggle, "close the optional columns");
  const rowEl = rowElements(found).get(field.record);
  if (field.record.isInEdition) return rowEl && dialect.controlInOtherCell?.(rowEl, field.name);
  const cell = shown(rowEl, `td[name="${CSS.escape(field.name)}"]`);
  // A toggle in a cell can be clicked without editing the row.
  if (cell?.querySelector("input[type=checkbox]:enabled")) return undefined;
  return behind(cell ?? shown(rowEl, "td.o_data_cell:not(.o_handle_cell)"), "edit the row");
}

export function fieldsOf(dialect: Dialect, { layer, row }: FieldOwner): ViewField[] {
  if (!row) return formFields(dialect, layer);
  const found = listing(dialect, layer, row.list);
  return found ? rowFields(dialect, found, row.line) : [];
}

export const fieldOf = (dialect: Dialect, ref: FieldRef): ViewField | undefined =>
  fieldsOf(dialect, ref).find(({ name }) => name === ref.name);

export function controlOfWidget(dialect: Dialect, field: ViewField, el: Element, part?: FieldRef["part"]): Control {
  const widget = { dialect, field, el, nodes: nodesIn(el), type: typeOf(field), part };
  return READERS.values().map((read) => read(widget)).find(Boolean) || { kind: "unknown" };
}

export function control(dialect: Dialect, ref: FieldRef): Control {
  const field = fieldOf(dialect, ref);
  const first = field && (ref.row ? cellOpener(dialect, ref.layer, ref.row.list, field) : tabOpener(ref.layer, field));
  if (first || !field?.el) return first ?? { kind: "unknown" };
  return controlOfWidget(dialect, field, field.el, ref.part);
}

export function reveal(dialect: Dialect, ref: FieldRef): void {
  inputs.revealDomain(nodesIn(fieldOf(dialect, ref)?.el));
}

export async function flush(dialect: Dialect, ref: FieldRef): Promise<void> {
  const el = fieldOf(dialect, ref)?.el;
  await nodesIn(el).find(({ component }) => component.commitChanges)?.component.commitChanges?.();
}

export function unpickedAutocomplete(dialect: Dialect, layer: number): FieldRef | undefined {
  const unpicked = nodesIn(layerEl(layer)).filter(isAutocomplete).find(({ component, props, el }) =>
    isShown(el) && el.closest(".o_input_dropdown") &&
    (raw(component.state).open || component.inputRef.el.value !== props.value)
  );
  const name = unpicked?.el.closest(".o_property_field")?.getAttribute("property-name") ??
    unpicked?.el.closest(".o_field_widget")?.getAttribute("name");
  if (!unpicked || !name) return undefined;
  const row = unpicked.el.closest("tr.o_data_row");
  const part = unpicked.el.closest(".o_field_reference") ? { record: true } : undefined;
  if (!row) return { layer, name, part };
  const list = row.closest(".o_field_widget")?.getAttribute("name") ?? undefined;
  const records = listing(dialect, layer, list)?.records ?? [];
  const line = records.findIndex((record) => record.id === row.getAttribute("data-id"));
  return { layer, name, part, row: { list, line } };
}
