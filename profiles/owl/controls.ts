/** How each widget is worked. A widget is known by what it draws, so that custom ones built on Odoo's work too. */
import { all, allShown, firstLine, isShown, shown, wordsOf } from "../../src/page/dom.ts";
import { nativeSelect } from "../controls.ts";
import type { Loose } from "../loose.ts";
import type { Control, FieldRef, Holder, Lookup } from "../profile.ts";
import { plainNames } from "../wire.ts";
import type { Dialect } from "./dialect.ts";
import { formSlots, isLines, type Slot, tabLinks } from "./form.ts";
import { listing, rowElements, rowSlots } from "./table.ts";
import { layerEl, menuEntries, type Node, nodesIn, raw } from "./tree.ts";
import { valueOf } from "./values.ts";

interface Widget {
  dialect: Dialect;
  slot: Slot;
  el: Element;
  nodes: Node[];
  type: string;
}

type Reader = (widget: Widget) => Control | false | undefined;

const behind = (opener: Element | undefined, step: string): Control | undefined =>
  opener && { kind: "behind", opener, step };

export const isAutocomplete = ({ component }: Node): boolean => "debouncedProcessInput" in component;

function lookup({ dialect, el, nodes }: Widget): Lookup | undefined {
  const search = nodes.find(({ props }) => props.resModel && props.getDomain && props.activeActions);
  const box = nodes.find(isAutocomplete)?.component;
  if (!search || !box) return undefined;
  const items = all(el, ".o-autocomplete--dropdown-item");
  const options: Loose[] = items.length ? box.sources[0]?.options ?? [] : [];
  return {
    input: box.inputRef.el,
    text: box.inputRef.el.value,
    model: search.props.resModel,
    domain: search.props.getDomain(),
    context: plainNames(search.props.context ?? {}),
    open: raw(box.state).open,
    suggestions: options.flatMap((option, index) => {
      const [id, name] = dialect.suggested(option) ?? [];
      return id ? { id, name: firstLine(name), el: items[index] } : [];
    }),
    create: shown(el, ".o_m2o_dropdown_option_create"),
    searchMore: shown(el, ".o_m2o_dropdown_option_search_more"),
  };
}

const many2one: Reader = (widget) => {
  const found = widget.type === "many2one" && lookup(widget);
  return found && { kind: "lookup", ...found };
};

const tags: Reader = (widget) => {
  const { dialect, slot, el, type } = widget;
  const found = type.endsWith("2many") && lookup(widget);
  if (!found) return undefined;
  const drawn = all(el, ".o_tag");
  const linked = valueOf(dialect, slot.record, slot.name) as { id: number; name: string }[];
  const removers = linked.map((tag, index) => ({
    ...tag,
    remove: drawn[index]?.querySelector(".o_delete") ?? undefined,
  }));
  return { kind: "tags", ...found, tags: removers };
};

const keyIn = ({ type }: Widget, text: string | undefined): string | number =>
  type === "many2one" ? Number(text) : text ?? "";

const statusbar: Reader = (widget) => {
  const bar = widget.el.querySelector(".o_statusbar_status");
  if (!bar) return undefined;
  const { component } = widget.nodes.find((node) => node.el === bar)!;
  const stages: Loose[] = component.getAllItems?.() ?? component.computeItems(false);
  const entries = menuEntries();
  const items = stages.map((stage) => {
    const [key, label] = [stage.value ?? stage.id, stage.label ?? stage.name];
    const el = shown(bar, `button[data-value="${CSS.escape(key)}"]`) ??
      entries.find((entry) => wordsOf(entry) === label);
    return { key, label, el };
  });
  const folders = allShown(bar, ".dropdown-toggle:enabled").map((el, index) => ({ label: `more ${index}`, el }));
  return { kind: "choices", items, folders };
};

const radio: Reader = (widget) => {
  const items = allShown<HTMLInputElement>(widget.el, "input[type=radio]")
    .map((el) => ({ key: keyIn(widget, el.dataset.value), label: wordsOf(el.labels?.[0]), el }));
  return items.length > 0 && { kind: "choices", items, folders: [] };
};

const checkbox: Reader = ({ el, type }) => {
  const box = type === "boolean" && shown(el, "input[type=checkbox]");
  return box && { kind: "checkbox", box };
};

const richtext: Reader = ({ el, type }) => {
  const editable = type === "html" &&
    shown(el.querySelector("iframe")?.contentDocument ?? el, "[contenteditable=true]");
  return editable && { kind: "richtext", editable };
};

const text: Reader = ({ el, slot, type }) => {
  if (!["char", "text", "html", "integer", "float", "monetary", "date", "datetime"].includes(type)) return undefined;
  // The two ends of a range of dates share one widget.
  const own = shown(el, `[data-field="${CSS.escape(slot.name)}"]`);
  const input = own ?? shown(el, "textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file])");
  if (input?.matches("button")) return behind(input, "edit the date");
  return input && { kind: "text", input, multiline: input.matches("textarea") };
};

const READERS: Reader[] = [
  ({ dialect, slot }) => isLines(dialect, slot.info) && { kind: "lines" },
  ({ dialect, el, nodes }) => dialect.ownControl?.(el, nodes),
  many2one,
  tags,
  statusbar,
  radio,
  ({ el }) => nativeSelect(el),
  checkbox,
  richtext,
  text,
];

function closedTab(layer: number, slot: Slot | undefined): Control | undefined {
  if (!slot || slot.el) return undefined;
  const links = slot.tabs.map((title) => tabLinks(layer).find((link) => wordsOf(link) === title));
  const link = links.find((link) => link && !link.matches(".active"));
  return behind(link, `open the tab ${wordsOf(link)}`);
}

/** The clicks that bring a cell into edition. */
function closedCell(dialect: Dialect, { layer, row }: Holder, slot: Slot): Control | undefined {
  const found = listing(dialect, layer, row!.list)!;
  if (!found.renderer) return closedTab(layer, found.owner);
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

export function slotsOf(dialect: Dialect, { layer, row }: Holder): Slot[] {
  if (!row) return formSlots(dialect, layer);
  const found = listing(dialect, layer, row.list);
  return found ? rowSlots(dialect, found, row.line) : [];
}

export function control(dialect: Dialect, ref: FieldRef): Control {
  const slot = slotsOf(dialect, ref).find(({ name }) => name === ref.name);
  const first = slot && (ref.row ? closedCell(dialect, ref, slot) : closedTab(ref.layer, slot));
  if (first || !slot?.el) return first ?? { kind: "unknown" };
  const widget = { dialect, slot, el: slot.el, nodes: nodesIn(slot.el), type: slot.record.fields[slot.name].type };
  return READERS.values().map((read) => read(widget)).find(Boolean) || { kind: "unknown" };
}

export function strayLookup(dialect: Dialect, layer: number): FieldRef | undefined {
  const stray = nodesIn(layerEl(layer)).filter(isAutocomplete).find(({ component, props, el }) =>
    isShown(el) && el.closest(".o_input_dropdown") &&
    (raw(component.state).open || component.inputRef.el.value !== props.value)
  );
  const name = stray?.el.closest(".o_field_widget")?.getAttribute("name");
  if (!name) return undefined;
  const row = stray!.el.closest("tr.o_data_row");
  if (!row) return { layer, name };
  const list = row.closest(".o_field_widget")?.getAttribute("name") ?? undefined;
  const line = listing(dialect, layer, list)!.records.findIndex((record) => record.id === row.getAttribute("data-id"));
  return { layer, name, row: { list, line } };
}
