/** A view that has no reader of its own, as a table: the records that it was sent, each where its name is drawn. */
import { clockTime } from "../../src/core/clock.ts";
import { firstLine, wordsOf } from "../../src/page/dom.ts";
import { whole } from "../../src/page/reader/regions.ts";
import { linesOf } from "../../src/page/reader/text.ts";
import type { Table, Value } from "../profile.ts";
import { fetchedOf, type FetchedRecord } from "./fetched.ts";
import { layerEl, services } from "./tree.ts";

const DATETIME = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$/;
/** A longer text is a file or a page, and no cell. */
const LONGEST_CELL = 500;

const titleOf = ({ display_name, name }: FetchedRecord): string => firstLine(display_name || name);

/** A reply does not tell the types, so `false` may be an empty field, and is left out. */
function cellOf(value: unknown): Value {
  const [id, name] = Array.isArray(value) ? value : [Object(value).id, Object(value).display_name];
  if (typeof id === "number" && typeof name === "string") return { id, name: firstLine(name) };
  if (typeof value !== "string") return typeof value === "number" || value === true ? value : null;
  if (DATETIME.test(value)) return clockTime(Date.parse(`${value.replace(" ", "T")}Z`));
  return value.length <= LONGEST_CELL ? value : null;
}

/** Makes a function that gives the elements in which a record's name is written, the closest fits first. */
function nameFinder(view: Element): (record: FetchedRecord) => Element[] {
  const lines = linesOf(whole(view));
  const exact = Map.groupBy(lines, ({ text }) => text);
  return (record) => {
    const names = [titleOf(record), firstLine(record.name)].filter(Boolean);
    const fits = names.map((name) => exact.get(name)).find(Boolean) ??
      lines.filter(({ text }) => names.some((name) => text.includes(name)));
    return fits.map(({ el }) => el);
  };
}

/** The outermost element around a name that has no other words, which is likelier to take the click. */
function itemAround(el: Element): Element {
  const { parentElement: parent } = el;
  const isItem = parent && !parent.querySelector("button, a") && wordsOf(parent) === wordsOf(el) &&
    parent.clientWidth <= el.getBoundingClientRect().width + 50;
  return isItem ? itemAround(parent) : el;
}

const renewed = (known: FetchedRecord, news: FetchedRecord): FetchedRecord => ({
  ...known,
  ...Object.fromEntries(Object.entries(news).filter(([name]) => name in known)),
});

/** The records that the view holds, going by the replies and by which names it draws. */
function recordsOf(model: string, isDrawn: (record: FetchedRecord) => boolean): FetchedRecord[] | undefined {
  const replies = fetchedOf(model);
  const newest = replies.findLast(({ isById }) => !isById);
  // If it draws none of their names, they were for an earlier view, and this one shows something else, such as sums.
  if (!newest || (newest.records.length && !newest.records.some(isDrawn))) return undefined;
  const records = new Map<number, FetchedRecord>();
  for (const reply of replies) {
    for (const record of reply.records) {
      const known = records.get(record.id);
      if (known) records.set(record.id, reply.isById ? renewed(known, record) : record);
      // A view that unfolds fetches piece by piece, so earlier records count for as long as they are drawn.
      else if (reply === newest || (!reply.isById && isDrawn(record))) records.set(record.id, record);
    }
  }
  return [...records.values()];
}

export function otherView(layer: number): Table | undefined {
  const controller = services().action.currentController;
  const [type, model] = [controller?.view?.type ?? controller?.props?.type, controller?.action.res_model];
  const view = layerEl(layer)?.querySelector(".o_content");
  if (layer || !view || !model || !type || type === "form") return undefined;
  const drawn = nameFinder(view);
  const records = recordsOf(model, (record) => drawn(record).length > 0);
  if (!records) return undefined;
  const twins = Map.groupBy(records, titleOf);
  const rows = records.map((record) => {
    const { id, ...values } = record;
    const cells = Object.entries(values).filter(([name]) => !name.startsWith("__"))
      .map(([name, value]) => [name, cellOf(value)]);
    // Of records with one name, the page does not tell which is which.
    const [el] = twins.get(titleOf(record))!.length > 1 ? [] : drawn(record);
    return { key: String(id), id, title: titleOf(record), cells: Object.fromEntries(cells), el: el && itemAround(el) };
  });
  const names = new Set(rows.flatMap(({ cells }) => Object.keys(cells)));
  if (rows.every(({ cells }) => cells.name === cells.display_name)) names.delete("display_name");
  const columns = [...names].map((name) => ({ name, label: name }));
  return { model, columns, rows, total: rows.length, isUnknownView: true };
}
