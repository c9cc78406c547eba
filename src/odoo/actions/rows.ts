/** Opening a row or a card. */
import { isDeepStrictEqual } from "node:util";
import type { Row, Table } from "../../../profiles/profile.ts";
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import { bestTier, fold, rankByName, theOne } from "../../core/matching.ts";
import type { Seen } from "../../page/protocol.ts";
import { clickThatSaves } from "../fields/invalid.ts";
import { shownValue } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import { openLines } from "./lines.ts";
import { turnToLine } from "./paging.ts";

const cellTexts = ({ cells }: Seen<Row>): string[] =>
  Object.values(cells).flatMap((value) => shownValue(value, Infinity) ?? []).flatMap((text) =>
    String(text).split(" | ")
  );

/** The row number that `wanted` stands for. Digits do not if they are a row's name, or begin with a zero. */
function numberIn({ rows }: Seen<Table>, wanted: number | string): number | undefined {
  const isNumber = typeof wanted === "number" ||
    (/^(0|[1-9]\d*)$/.test(wanted) && !rows.some(({ title }) => fold(title) === wanted));
  return isNumber ? Number(wanted) : undefined;
}

/** Whether a row's name or a text cell has these digits as a whole number: 2001 is in INV/2001, and not in 12001. */
function hasNumber({ title, cells }: Seen<Row>, digits: string): boolean {
  const texts = Object.values(cells).flatMap((value) => shownValue(value, Infinity));
  return [title, ...texts].some((text) => typeof text === "string" && text.split(/\D+/).includes(digits));
}

/**
 * The row with that number, or that text: as its name, or else in a cell. A number past the last row is a text.
 * `id:57` is the row of that record.
 */
export function findRow(table: Seen<Table>, wanted: number | string): number {
  const { total, offset = 0 } = table;
  const text = String(wanted);
  const exact = (candidate: string): boolean => fold(candidate) === fold(text);
  if (/^id:\d+$/.test(text) && !table.rows.some((row) => cellTexts(row).some(exact))) {
    const line = table.rows.findIndex(({ id }) => text === `id:${id}`);
    if (line < 0) throw new Failure("not_found", `None of the rows here shows the record with ${text}.`);
    return line;
  }
  const number = numberIn(table, wanted);
  if (number !== undefined && table.rows[number - offset]) return number - offset;
  // A count or an amount that happens to equal a row number which is one too high must not open its row.
  const fits = (row: Seen<Row>): boolean =>
    typeof wanted === "number"
      ? [row.title, ...Object.values(row.cells)].includes(text)
      : hasNumber(row, text) || cellTexts(row).some(exact);
  const rows = number === undefined ? table.rows : table.rows.filter(fits);
  if (number !== undefined && !rows.length) {
    const last = offset + table.rows.length - 1;
    const there = last >= 0 ? `The rows here are ${offset} to ${last}, and none has that text.` : "There are no rows.";
    throw new Failure("not_found", `There is no row ${wanted}. ${there}`);
  }
  const byTitle = rankByName(text, rows, (row) => row.title);
  const matches = bestTier(
    rows,
    (row) => exact(row.title),
    (row) => cellTexts(row).some(exact),
    (row) => byTitle.includes(row),
    (row) => cellTexts(row).some((cell) => fold(cell).includes(fold(text))),
  );
  const found = theOne(text, matches, rows, {
    what: "row",
    names: (row) => [row.title, ...cellTexts(row)],
    show: (row) => `${offset + table.rows.indexOf(row)}: ${inWords(row.title)}`,
    hint: `Give a row's number${total > table.rows.length ? ", or use search: this is one page of several" : ""}.`,
  });
  return table.rows.indexOf(found);
}

/** The rows of the top layer, or the lines of its field `list`. */
export async function tableOf(screen: Screen, list?: string): Promise<Seen<Table>> {
  return await screen.profile.table(screen.layer, list) ??
    screen.notFound("There is no list here. For a form's lines give list_field.");
}

/** The number of rows on all pages. Odoo is asked where the client shows "10000+" or only some of the groups. */
export async function countRows({ orm }: Screen, { total, uncounted }: Seen<Table>): Promise<number> {
  if (!uncounted) return total;
  const { model, domain, context } = uncounted;
  return await orm.call<number>(model, "search_count", [domain], { context });
}

export async function clickRow(screen: Screen, wanted: number | string, listName?: string): Promise<void> {
  const { layer, scene } = screen;
  const list = listName && screen.has("records") ? (await openLines(screen, listName)).name : listName;
  if (list && screen.has("records")) {
    const lines = await tableOf(screen, list);
    const number = numberIn(lines, wanted);
    if (number !== undefined && number < lines.total) await turnToLine(screen, list, number);
  }
  const table = await tableOf(screen, list);
  const line = findRow(table, wanted);
  if (!list) await screen.emit("rowFound", table, line);
  const { id, el } = table.rows[line];
  if (table.isUnknownView && !el) {
    const cure = `open_record {model:"${table.model}",id:${id}}`;
    throw new Failure("unsupported", `This view does not draw row ${line} under a name of its own. Use ${cure}.`);
  }
  const requests = screen.requestCount;
  const before = await screen.page.lines(layer);
  const hasStayed = (): boolean =>
    screen.layer === layer && screen.scene.screen?.$el === scene.screen?.$el && requests === screen.requestCount;
  const find = async () => (await screen.profile.table(layer, list))?.rows[line]?.el;
  screen.isOpenEnded = true;
  await clickThatSaves(screen, `Row ${line}`, find);
  if (hasStayed()) await screen.awaitDelayedEffect();
  if (!hasStayed()) return;
  if ((await screen.profile.table(layer, list))?.rows[line]?.editing) {
    return screen.journal.note(`row ${line} is in edition`);
  }
  // A calendar's event opens a popover, and a row of a page may unfold.
  if (!isDeepStrictEqual(await screen.page.lines(layer), before)) return;
  if (table.isUnknownView) await screen.doubleClick(`Row ${line}`, find);
  if (!hasStayed()) return;
  throw new Failure("unsupported", `Row ${line} does not open: nothing happened when it was clicked.`);
}
