/** How each widget is reached and worked. One is known by what it draws, so that custom ones built on Odoo's work too. */
import { all, isShown, shown, wordsOf } from "../../src/page/dom.ts";
import type { Control, FieldOwner, FieldRef } from "../profile.ts";
import type { Dialect } from "./dialect.ts";
import { formSlots, isLines, OPEN_TAB, tabLinks } from "./form.ts";
import { listing, rowElements, rowSlots } from "./table.ts";
import { layerEl, menuEntries, nodesIn, raw } from "./tree.ts";
import { type Slot, typeOf } from "./view_field.ts";
import { behind, isAutocomplete, type Reader } from "./widget.ts";
import { distribution } from "./widgets/analytic.ts";
import * as choices from "./widgets/choices.ts";
import * as inputs from "./widgets/inputs.ts";
import * as relations from "./widgets/relations.ts";

/** The first that knows a widget decides. The last ones go by the field's type alone. */
const READERS: Reader[] = [
  ({ dialect, slot }) => isLines(dialect, slot.info) && { kind: "lines" },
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
];

function closedTab(layer: number, slot: Slot | undefined): Control | undefined {
  const folded = slot?.el?.closest(".o_property_group:has(.o_property_folded)");
  if (folded) return behind(shown(folded, ".o_field_property_group_label"), "unfold the properties");
  if (!slot || slot.el) return undefined;
  const links = slot.tabs.map((title) => tabLinks(layer).find((link) => wordsOf(link) === title));
  const link = links.find((link) => link && !link.matches(OPEN_TAB));
  return behind(link, `open the tab ${wordsOf(link)}`);
}

/** The clicks that bring a cell into edition. */
function closedCell(dialect: Dialect, layer: number, list: string | undefined, slot: Slot): Control | undefined {
  const found = listing(dialect, layer, list);
  if (!found?.renderer) return closedTab(layer, found?.owner);
  const toggle = shown(found.renderer.el, ".o_optional_columns_dropdown_toggle");
  const boxes = menuEntries().flatMap((entry) => all<HTMLInputElement>(entry, "input[type=checkbox]"));
  if (slot.hidden === "optional") {
    const box = boxes.find((box) => box.name === slot.name);
    return box ? behind(box, "show the column") : behind(toggle, "list the optional columns");
  }
  if (boxes.length) return behind(toggle, "close the optional columns");
  const rowEl = rowElements(found).get(slot.record);
  if (slot.record.isInEdition) return rowEl && dialect.borrowedControl?.(rowEl, slot.name);
  const cell = shown(rowEl, `td[name="${CSS.escape(slot.name)}"]`);
  // A switch in a cell is worked without editing the row.
  if (cell?.querySelector("input[type=checkbox]:enabled")) return undefined;
  return behind(cell ?? shown(rowEl, "td.o_data_cell:not(.o_handle_cell)"), "edit the row");
}

export function slotsOf(dialect: Dialect, { layer, row }: FieldOwner): Slot[] {
  if (!row) return formSlots(dialect, layer);
  const found = listing(dialect, layer, row.list);
  return found ? rowSlots(dialect, found, row.line) : [];
}

export const slotOf = (dialect: Dialect, ref: FieldRef): Slot | undefined =>
  slotsOf(dialect, ref).find(({ name }) => name === ref.name);

export function control(dialect: Dialect, ref: FieldRef): Control {
  const slot = slotOf(dialect, ref);
  const first = slot && (ref.row ? closedCell(dialect, ref.layer, ref.row.list, slot) : closedTab(ref.layer, slot));
  if (first || !slot?.el) return first ?? { kind: "unknown" };
  const widget = { dialect, slot, el: slot.el, nodes: nodesIn(slot.el), type: typeOf(slot), part: ref.part };
  return READERS.values().map((read) => read(widget)).find(Boolean) || { kind: "unknown" };
}

export function reveal(dialect: Dialect, ref: FieldRef): void {
  inputs.revealDomain(nodesIn(slotOf(dialect, ref)?.el));
}

export async function flush(dialect: Dialect, ref: FieldRef): Promise<void> {
  const el = slotOf(dialect, ref)?.el;
  await nodesIn(el).find(({ component }) => component.commitChanges)?.component.commitChanges?.();
}

export function unpickedAutocomplete(dialect: Dialect, layer: number): FieldRef | undefined {
  const stray = nodesIn(layerEl(layer)).filter(isAutocomplete).find(({ component, props, el }) =>
    isShown(el) && el.closest(".o_input_dropdown") &&
    (raw(component.state).open || component.inputRef.el.value !== props.value)
  );
  const name = stray?.el.closest(".o_property_field")?.getAttribute("property-name") ??
    stray?.el.closest(".o_field_widget")?.getAttribute("name");
  if (!stray || !name) return undefined;
  const row = stray.el.closest("tr.o_data_row");
  const part = stray.el.closest(".o_field_reference") ? { record: true } : undefined;
  if (!row) return { layer, name, part };
  const list = row.closest(".o_field_widget")?.getAttribute("name") ?? undefined;
  const records = listing(dialect, layer, list)?.records ?? [];
  const line = records.findIndex((record) => record.id === row.getAttribute("data-id"));
  return { layer, name, part, row: { list, line } };
}
