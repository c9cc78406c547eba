/** The `changes` of a result: two observations, compared in short lines. */
import type { Location, Row, Scene, Table } from "../../../profiles/profile.ts";
import { clip } from "../../core/budget.ts";
import type { Seen } from "../../page/protocol.ts";
import { inWords, isEmpty, shownField, shownValue } from "./display.ts";
import type { FormSnapshot, Snapshot } from "./snapshot.ts";

const MOST_LINES = 20;
const MOST_TEXTS = 3;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether another screen or another record is up. A new record that was saved is still the same one. */
export function hasMoved(before: Seen<Scene>, after: Seen<Scene>): boolean {
  const [from, to] = [before.location, after.location];
  return before.screen?.$el !== after.screen?.$el || from.url !== to.url || (!from.new && from.res_id !== to.res_id);
}

function placeName({ url, menu, name, model, view_type, new: isNew }: Location): string {
  if (url) return url;
  if (view_type === "form") return isNew ? `a new ${model}` : name ? `${model} ${name}` : menu ?? model!;
  return menu ?? name ?? model ?? "another screen";
}

function rowChanges(at: string, before: Seen<Row>, after: Seen<Row>): string[] {
  return Object.entries(after.cells).filter(([name]) => name in before.cells).flatMap(([name, value]) => {
    const [from, to] = [shownValue(before.cells[name]), shownValue(value)];
    return same(from, to) ? [] : [`${at}.${name}: ${inWords(from)} → ${inWords(to)}`];
  });
}

function rowInWords({ cells }: Seen<Row>): string {
  return Object.entries(cells).filter(([, value]) => !isEmpty(value) && value !== 0 && value !== false)
    .map(([name, value]) => `${name} ${inWords(shownValue(value))}`).join("; ");
}

function listChanges(name: string, before: Seen<Table>, after: Seen<Table>): string[] {
  const { offset = 0 } = after;
  if (offset !== (before.offset ?? 0)) {
    return [`${name}: now shows lines ${offset} to ${offset + after.rows.length - 1} of ${after.total}`];
  }
  const old = new Map(before.rows.map((row) => [row.key, row]));
  // Saving gives every row a new key.
  const byPlace = before.rows.length === after.rows.length || !after.rows.some((row) => old.has(row.key));
  const left = new Set(before.rows);
  const lines = after.rows.flatMap((row, index) => {
    const was = byPlace ? before.rows[index] : old.get(row.key);
    if (!was) return [`${name}[${offset + index}] added: ${rowInWords(row)}`];
    left.delete(was);
    return rowChanges(`${name}[${offset + index}]`, was, row);
  });
  return [...[...left].map((row) => `${name}: removed ${inWords(row.title)}`), ...lines];
}

function formChanges(before: FormSnapshot, after: FormSnapshot): string[] {
  const old = new Map(before.fields.map((field) => [field.name, field]));
  return after.fields.flatMap((field) => {
    const { name, hidden, role } = field;
    const was = old.get(name);
    if (!was || hidden || (was.hidden && role === "button")) return [];
    // Cards, and values such as totals, are only known by what is drawn, and nothing is drawn on a closed tab.
    const isRedrawn = was.offscreen !== field.offscreen;
    const [rowsBefore, rowsAfter] = [before.lists.get(name), after.lists.get(name)];
    if (rowsBefore && rowsAfter) {
      return listChanges(name, rowsBefore, rowsAfter).filter((line) => !isRedrawn || !line.includes("].card: "));
    }
    if (isRedrawn && ["binary", "json"].includes(field.type)) return [];
    if (same(shownValue(was.value, Infinity), shownValue(field.value, Infinity))) return [];
    return [`${name}: ${inWords(shownField(was))} → ${inWords(shownField(field))}`];
  });
}

export function changesBetween(before: Snapshot, after: Snapshot): string[] {
  const moved = hasMoved(before.scene, after.scene);
  const [from, to] = [before.scene, after.scene];
  const only = (a: typeof from, b: typeof from) => a.dialogs.filter(({ el }) => !b.dialogs.some((d) => same(d.el, el)));
  const isSameLayer = (layer: number): boolean =>
    layer ? same(from.dialogs[layer - 1]?.el, to.dialogs[layer - 1].el) : !moved;
  const { state } = to.location;
  const stateLine = `state: ${from.location.state} → ${state}`;
  const fields = after.forms.flatMap((form, layer) => {
    const was = before.forms[layer];
    return form && was && isSameLayer(layer) ? formChanges(was, form) : [];
  }).filter((line) => line !== stateLine);
  const isSameTop = from.dialogs.length === to.dialogs.length && isSameLayer(to.dialogs.length);
  const texts = isSameTop ? after.texts.filter((text) => !before.texts.includes(text)) : [];
  return [
    ...only(from, to).map(({ title }) => `dialog closed: ${title}`),
    ...moved ? [`opened ${placeName(to.location)}`] : [],
    ...from.company && to.company && from.company !== to.company ? [`company: ${from.company} → ${to.company}`] : [],
    ...!moved && state && from.location.state && from.location.state !== state ? [stateLine] : [],
    ...fields.slice(0, MOST_LINES),
    ...fields.length > MOST_LINES ? [`${fields.length - MOST_LINES} more changes: see get_elements`] : [],
    ...texts.slice(0, MOST_TEXTS).map((text) => `shown: ${clip(text, 200)}`),
    ...only(to, from).map(({ title }) => `dialog opened: ${title}`),
  ];
}
