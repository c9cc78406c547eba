/** Opening a row or a card. */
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

/** The row with that number, or that text: as its name, or else in a cell. `id:57` is the row of that record. */
export function findRow({ rows, total, offset = 0 }: Seen<Table>, wanted: number | string): number {
  const text = String(wanted);
  const exact = (candidate: string): boolean => fold(candidate) === fold(text);
  if (/^id:\d+$/.test(text) && !rows.some((row) => cellTexts(row).some(exact))) {
    const line = rows.findIndex(({ id }) => text === `id:${id}`);
    if (line < 0) throw new Failure("not_found", `None of the rows here shows the record with ${text}.`);
    return line;
  }
  if (typeof wanted === "number" || (/^\d+$/.test(text) && !rows.some((row) => exact(row.title)))) {
    if (rows[Number(wanted)]) return Number(wanted);
    const there = rows.length ? `The rows here are 0 to ${rows.length - 1}.` : "There are no rows.";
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
    show: (row) => `${offset + rows.indexOf(row)}: ${inWords(row.title)}`,
    hint: `Give a row's number${total > rows.length ? ", or use search: this is one page of several" : ""}.`,
  });
  return rows.indexOf(found);
}

/** The rows of the top layer, or the lines of its field `list`. */
export async function tableOf(screen: Screen, list?: string): Promise<Seen<Table>> {
  return await screen.profile.table(screen.layer, list) ??
    screen.notFound("There is no list here. For a form's lines give list_field.");
}

function clickLine(screen: Screen, list: string | undefined, line: number): Promise<void> {
  const { layer } = screen;
  return clickThatSaves(screen, `Row ${line}`, async () => (await screen.profile.table(layer, list))?.rows[line]?.el);
}

export async function clickRow(screen: Screen, wanted: number | string, listName?: string): Promise<void> {
  await screen.closeRefusal();
  const { layer, scene } = screen;
  const list = listName && screen.has("records") ? (await openLines(screen, listName)).name : listName;
  const row = list && screen.has("records") && typeof wanted === "number"
    ? await turnToLine(screen, list, wanted)
    : wanted;
  const table = await tableOf(screen, list);
  const line = findRow(table, row);
  if (!list) await screen.emit("rowFound", table, line);
  const requests = screen.requestCount;
  await clickLine(screen, list, line);
  const stayed = screen.layer === layer && screen.scene.screen?.$el === scene.screen?.$el &&
    requests === screen.requestCount;
  if (!stayed) return;
  if ((await screen.profile.table(layer, list))?.rows[line]?.editing) {
    return screen.journal.note(`row ${line} is in edition`);
  }
  throw new Failure("unsupported", `Row ${line} does not open: nothing happened when it was clicked.`);
}
