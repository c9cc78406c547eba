/** The `changes` of a result: what differs between two snapshots. */
import type { Field, Location, Row, Scene, Table } from "../../../profiles/profile.ts";
import { clip } from "../../core/budget.ts";
import { type Change, changeInWords, type Labels, type Shown } from "../../core/change.ts";
import { differenceOf } from "../../core/difference.ts";
import type { Seen } from "../../page/protocol.ts";
import { asKnown, isEmpty, shownField, shownValue } from "./display.ts";
import type { FormSnapshot, Snapshot } from "./snapshot.ts";

const MOST_LINES = 20;
const MOST_TEXTS = 3;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const pathOf = ({ url }: Location): string | undefined => url?.split(/[?#]/)[0];

/**
 * Whether another screen or another record is up. A new record that was saved is still the same one, and so is a page
 * that has only noted a choice in its address.
 */
export function hasMoved(before: Seen<Scene>, after: Seen<Scene>): boolean {
  const [from, to] = [before.location, after.location];
  return before.screen?.$el !== after.screen?.$el || pathOf(from) !== pathOf(to) ||
    (!from.new && from.res_id !== to.res_id);
}

function placeName({ url, menu, name, model, view_type, new: isNew, screen }: Location): string {
  if (screen) return `the Point of Sale's ${screen} screen`;
  if (url) return url;
  if (view_type === "form") return isNew ? `a new ${model}` : name ? `${model} ${name}` : menu ?? String(model);
  return menu ?? name ?? model ?? "another screen";
}

function labelsOf({ name, label, options }: Field, lines?: Seen<Table>): Labels {
  if (!lines) {
    return {
      fields: { [name]: label },
      options: options && Object.fromEntries(options.map((it) => [it.key, it.label])),
    };
  }
  return {
    fields: Object.fromEntries(lines.columns.map((it) => [it.name, it.label])),
    list: label,
    model: lines.model,
  };
}

function cellChanges(list: string, line: number, before: Seen<Row>, after: Seen<Row>): Change[] {
  return Object.entries(after.cells).filter(([name]) => name in before.cells).flatMap(([name, value]) => {
    const [from, to] = [before.cells[name], value].map((each) => shownValue(each, Infinity));
    return same(from, to) ? [] : [{ kind: "value", list, line, name, from, to }];
  });
}

function filledCells({ cells }: Seen<Row>): [string, Shown][] {
  return Object.entries(cells).filter(([, value]) => !isEmpty(value) && value !== 0 && value !== false)
    .map(([name, value]) => [name, shownValue(value, Infinity)]);
}

function listChanges(list: string, before: Seen<Table>, after: Seen<Table>): Change[] {
  const { offset = 0, rows, total } = after;
  if (offset !== (before.offset ?? 0)) {
    return [{ kind: "page turned", list, first: offset, last: offset + rows.length - 1, total }];
  }
  const old = new Map(before.rows.map((row) => [row.key, row]));
  // Saving gives every row a new key, and then rows can only be paired by their place.
  const byPlace = before.rows.length === rows.length || !rows.some((row) => old.has(row.key));
  const left = new Set(before.rows);
  const changes = rows.flatMap((row, index): Change[] => {
    const was = byPlace ? before.rows[index] : old.get(row.key);
    if (!was) return [{ kind: "line added", list, line: offset + index, cells: filledCells(row) }];
    left.delete(was);
    return cellChanges(list, offset + index, was, row);
  });
  return [...[...left].map(({ title }): Change => ({ kind: "line removed", list, title })), ...changes];
}

/** Two long texts that begin alike are shown by the words in which they differ. */
function apart(...[from, to]: Shown[]): Shown[] {
  const readAlike = typeof from === "string" && typeof to === "string" && from !== to &&
    Math.max(from.length, to.length) > 80 && from.slice(0, 40) === to.slice(0, 40);
  return readAlike ? [`… ${differenceOf(from, to)} …`, `… ${differenceOf(to, from)} …`] : [from, to];
}

function formChanges(before: FormSnapshot, after: FormSnapshot): Change[] {
  const old = new Map(before.fields.map((field) => [field.name, field]));
  return after.fields.flatMap((field): Change[] => {
    const { name, hidden, role } = field;
    const was = old.get(name);
    if (!was || hidden || (was.hidden && role === "button")) return [];
    // Cards and totals are read from the page, which draws nothing on a closed tab. Opening the tab is no change to them.
    const isRedrawn = was.offscreen !== field.offscreen;
    const [rowsBefore, rowsAfter] = [before.lists.get(name), after.lists.get(name)];
    if (rowsBefore && rowsAfter) {
      const isCard = (change: Change): boolean => change.kind === "value" && change.name === "card";
      return listChanges(name, rowsBefore, rowsAfter).filter((change) => !isRedrawn || !isCard(change))
        .map((change) => ({ ...change, labels: labelsOf(field, rowsAfter) }));
    }
    if (isRedrawn && ["binary", "json"].includes(field.type)) return [];
    if (same(shownValue(was.value, Infinity), shownValue(field.value, Infinity))) return [];
    const [from, to] = apart(...[was, field].map((each) => shownField(each, Infinity)));
    return [{ kind: "value", name: asKnown(field).name, from, to, labels: labelsOf(asKnown(field)) }];
  });
}

const between = (kind: "state" | "company", from?: string, to?: string, field?: Field): Change[] =>
  from && to && from !== to ? [{ kind, from, to, labels: field && labelsOf(field) }] : [];

/** The dialogs that only the first of two scenes has. */
function dialogsOnlyIn(kind: "dialog opened" | "dialog closed", scene: Seen<Scene>, other: Seen<Scene>): Change[] {
  return scene.dialogs.filter(({ el }) => !other.dialogs.some((dialog) => same(dialog.el, el)))
    .map(({ title }) => ({ kind, text: title }));
}

/** Whether both show the same screen or dialog on top. */
export function haveSameTop({ scene: from }: Snapshot, { scene: to }: Snapshot): boolean {
  const [top, topBefore] = [to, from].map(({ dialogs }) => dialogs.at(-1)?.el.$el);
  return top === topBefore && (Boolean(top) || !hasMoved(from, to));
}

/** Whether a page with no record has put other inputs in the place of its own, as a survey does at each step. */
export function hasNewInputs(before: Snapshot, after: Snapshot): boolean {
  const [was, now] = [before, after].map(({ forms }) => forms.at(-1));
  const known = new Set(was?.fields.map(({ name }) => name));
  const fresh = now?.fields.filter(({ name }) => !known.has(name)) ?? [];
  return Boolean(now && !now.model && haveSameTop(before, after) && fresh.length > now.fields.length / 2);
}

export function changesBetween(before: Snapshot, after: Snapshot): Change[] {
  const [from, to] = [before.scene, after.scene];
  const moved = hasMoved(from, to);
  const isSameLayer = (layer: number): boolean =>
    layer ? same(from.dialogs[layer - 1]?.el, to.dialogs[layer - 1].el) : !moved;
  // The status bar is listed once, ahead of the fields.
  const statusField = { kind: "value", name: "state", from: from.location.state, to: to.location.state };
  const status = after.forms[0]?.fields.find(({ name }) => name === "state");
  const fields = after.forms.flatMap((form, layer) => {
    const was = before.forms[layer];
    return form && was && isSameLayer(layer) ? formChanges(was, form) : [];
  }).filter((change) => !same({ ...change, labels: undefined }, statusField));
  const texts = haveSameTop(before, after) ? after.texts.filter((text) => !before.texts.includes(text)) : [];
  return [
    ...dialogsOnlyIn("dialog closed", from, to),
    ...moved ? [{ kind: "opened", text: placeName(to.location) } as const] : [],
    ...between("company", from.company, to.company),
    ...moved ? [] : between("state", from.location.state, to.location.state, status),
    ...fields.slice(0, MOST_LINES),
    ...fields.length > MOST_LINES ? [{ kind: "more", count: fields.length - MOST_LINES } as const] : [],
    ...texts.slice(0, MOST_TEXTS).map((text): Change => ({ kind: "shown", text: clip(text, 200) })),
    ...dialogsOnlyIn("dialog opened", to, from),
  ];
}

/** The changes that the journal has heard of, then those seen on the screen. A value that both have is listed once. */
export function joinChanges(heard: Change[], seen: Change[]): Change[] {
  const shown = new Set(seen.map(changeInWords));
  return [...heard.filter((change) => change.kind !== "value" || !shown.has(changeInWords(change))), ...seen];
}
