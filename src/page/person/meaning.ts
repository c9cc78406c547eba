/** What a person's click or typing is aimed at, in the terms of the tools. */
import type { FieldRef, Profile } from "../../../profiles/profile.ts";
import { isElement, wordsOf } from "../dom.ts";
import type { PageControl } from "../reader/controls.ts";
import { read } from "../reader/read.ts";
import type { Act } from "./reports.ts";

/** An act, or a part of entering something, or nothing that a step would need, such as the opening of a menu. */
export type Meaning =
  | { act: Act; isTab?: boolean }
  | { field: FieldRef; opener?: Act }
  | { removes: { list: string; line: number } }
  | { isSearch: true }
  | undefined;

const call = (tool: string, args: Record<string, unknown>): { act: Act } => ({ act: { does: "call", tool, args } });

export const nameOfTarget = (el: Element): string =>
  (wordsOf(el) || el.getAttribute("aria-label") || el.getAttribute("title") || el.getAttribute("placeholder") ||
    el.localName).slice(0, 60);

/** The field that an input belongs to. Markup tells it at once, but not on every version, nor for a property. */
export function fieldAt(profile: Profile, layer: number, el: Element): FieldRef | undefined {
  const { field: name, list } = profile.pointedAt?.(el) ?? {};
  const line = profile.regions(layer).lineOf(el);
  const owner = { layer, row: line === undefined ? undefined : { list, line } };
  const holds = (ref: FieldRef): boolean =>
    Object.entries(profile.control(ref)).some(([key, part]) =>
      key !== "opener" && part instanceof Node && isElement(part) && part.contains(el)
    );
  if (name && holds({ ...owner, name })) return { ...owner, name };
  const refs = [owner, { layer, loose: true }].flatMap((one) =>
    profile.form(one)?.fields.filter(({ hidden, offscreen }) => !hidden && !offscreen).map(({ name }) => ({
      ...one,
      name,
    })) ?? []
  );
  return refs.find(holds) ?? (name ? { ...owner, name } : undefined);
}

function inChatter(profile: Profile, has: (part?: Element) => boolean): Meaning | false {
  const { composer, buttons } = profile.chatter?.() ?? {};
  if (has(composer?.send) && composer) {
    const text = (composer.input as HTMLTextAreaElement).value ?? wordsOf(composer.input);
    return call("chatter", { action: composer.mode, text });
  }
  return [buttons?.message, buttons?.note, composer?.input].some(has) && undefined;
}

function inTable(profile: Profile, layer: number, el: Element, list: string | undefined): Meaning | false {
  const has = (part?: Element): boolean => Boolean(part?.contains(el));
  const table = profile.table(layer, list);
  const [pager, scope] = [profile.pager(layer, list), list ? { list_field: list } : {}];
  if (has(pager?.next) || has(pager?.previous)) {
    return call("list_view", { page: has(pager?.next) ? "next" : "previous", ...scope });
  }
  if (!table) return false;
  const sorted = table.columns.find(({ sorter }) => has(sorter));
  if (sorted) return call("list_view", { sort: `${sorted.name} ${sorted.order === "asc" ? "desc" : "asc"}`, ...scope });
  const cellOf = (box?: Element): Element | undefined => box?.closest("td, th") ?? box;
  if (has(cellOf(table.box))) {
    return call("list_view", { select: [table.rows.every(({ selected }) => selected) ? "none" : "all"] });
  }
  const ticked = table.rows.findIndex(({ box }) => has(cellOf(box)));
  if (ticked >= 0) {
    const lines = [...table.rows.keys()].filter((line) => Boolean(table.rows[line].selected) !== (line === ticked));
    return lines.length
      ? { act: { does: "select", table, lines, args: { select: lines } } }
      : call("list_view", { select: ["none"] });
  }
  const line = table.rows.findIndex(({ remove }) => has(cellOf(remove)));
  if (list && line >= 0) return { removes: { list, line } };
  const group = table.groups?.find(({ opener, add }) => has(opener) || has(add));
  if (group && has(group.add)) return call("list_view", { add: group.name });
  return Boolean(group?.folded) && call("list_view", { expand: [group?.name] });
}

/** Call it before the click has had any effect. */
export function meaningOfClick(profile: Profile, layer: number, el: Element): Meaning {
  const has = (part?: Element): boolean => Boolean(part?.contains(el));
  const { part, menu, field: name, list: rowsOf } = profile.pointedAt?.(el) ?? {};
  if (part === "menus") return menu ? { act: { does: "menu", menu } } : undefined;
  if (part === "search") return { isSearch: true };
  const actions = profile.actionMenu?.(layer);
  const item = actions?.items.find(({ el }) => has(el));
  if (item) return { act: { does: "item", name: item.name, label: item.label } };
  const { items: own, dropdowns } = profile.buttons(layer);
  if ([...actions?.dropdowns ?? [], ...dropdowns].some(({ el, label }) => label && has(el))) return undefined;
  const view = profile.views?.().find(({ el }) => has(el));
  if (view) return call("list_view", { view: view.name });
  const chatting = inChatter(profile, has);
  if (chatting !== false) return chatting;

  const isLines = profile.form({ layer })?.fields.some((field) => field.name === name && field.role === "lines");
  const list = rowsOf ?? (isLines ? name : undefined);
  const listed = inTable(profile, layer, el, list);
  if (listed !== false) return listed;
  const table = profile.table(layer, list);
  const pressed = own.findLast(({ el }) => has(el));
  const adds = list && [table?.add, ...table?.presets?.map(({ el }) => el) ?? []].some(has);
  const general = (): PageControl[] => read(profile.regions(layer)).controls;
  const button = (el: Element, general: PageControl[] = []): Act => ({
    does: "button",
    el,
    own,
    general,
  });
  if (adds) return { field: { layer, name: list }, opener: button(pressed?.el ?? el, general()) };
  if (pressed?.el && (pressed.name || !name || isLines)) {
    return { act: button(pressed.el), isTab: pressed.kind === "tab" };
  }

  const line = profile.regions(layer).lineOf(el) ?? table?.rows.findIndex((row) => has(row.el)) ?? -1;
  const row = table?.rows[line];
  const args = { index_or_text: line + (list ? table?.offset ?? 0 : 0), ...list && { list_field: list } };
  const opening: Act | undefined = table && row &&
    (list ? call("click_row", args).act : { does: "row", table, lines: [line], args });
  if (row && (table.editable || row.selected || row.editing || list)) {
    return name && !isLines
      ? { field: { layer, name, row: { list, line } }, opener: list ? opening : undefined }
      : list
      ? { field: { layer, name: list }, opener: opening }
      : undefined;
  }
  if (name && !row) {
    const isLink = el.closest("a[href]:not([href='#'])") && !part;
    if (!isLink) return { field: { layer, name } };
  }
  const controls = general();
  const control = controls.findLast(({ el }) => has(el));
  // A click in a row opens it, unless it hits a control that lies within that row.
  if (opening && (control?.line === undefined || control.el.contains(row?.el ?? null))) return { act: opening };
  const typesHere = el.closest("input, textarea, select, label, [contenteditable=true]") &&
    fieldAt(profile, layer, el.closest("label")?.control ?? el);
  if (typesHere) return { field: typesHere };
  return control && { act: button(control.el, controls) };
}

/** For a pointer that was pressed on `from` and let go at a point far from there. */
export function meaningOfDrag(
  profile: Profile,
  layer: number,
  from: Element,
  line: number | undefined,
  x: number,
): Act | undefined {
  const table = profile.table(layer);
  const isUnder = (column?: Element): boolean => {
    const { left = 0, right = 0 } = column?.getBoundingClientRect() ?? {};
    return left <= x && x <= right;
  };
  const to = table?.groups?.find(({ column }) => isUnder(column))?.name;
  if (table && line !== undefined && to && table.rows[line]?.group !== to) {
    return { does: "move", table, lines: [line], args: { move: { card: line, to } } };
  }
  // Dragging over text selects it.
  const selects = from.closest("input, textarea, [contenteditable=true]") || !getSelection()?.isCollapsed;
  return selects ? undefined : { does: "unknown", what: `dragged "${nameOfTarget(from)}"` };
}
