/** Ticking the rows of a list view. */
import { Failure } from "../../core/failure.ts";
import type { Screen } from "../screen/screen.ts";
import { countRows, findRow, tableOf } from "./rows.ts";

/** Leaves exactly these rows of the page ticked. */
async function tick(screen: Screen, lines: Set<number>): Promise<void> {
  const { rows, matchingSelected } = await tableOf(screen);
  const wrong = async () =>
    (await tableOf(screen)).rows.flatMap((row, line) => lines.has(line) === Boolean(row.selected) ? [] : [line]);
  // The box in the header ticks every row, and then unticks them all. That also lets go of the other pages.
  const clickAll = (): Promise<void> => screen.click("The box of all rows", async () => (await tableOf(screen)).box);
  if (matchingSelected) await clickAll();
  for (let clicks = 0; clicks < 2 && [0, rows.length].includes(lines.size) && (await wrong()).length; clicks++) {
    await clickAll();
  }
  for (const line of await wrong()) {
    await screen.click(`The box of row ${line}`, async () => (await tableOf(screen)).rows[line]?.box);
  }
  if ((await wrong()).length) throw new Failure("readonly", "Odoo did not select those rows.");
}

/** With the whole page ticked, takes the other pages and the folded groups too. */
async function selectMatching(screen: Screen, total: number): Promise<void> {
  const link = async () => (await tableOf(screen)).selectMatching;
  if (await link()) await screen.click("The link that selects all", link);
  const { matchingSelected } = await tableOf(screen);
  if (!matchingSelected) throw new Failure("readonly", "Odoo offers no way to select the other pages here.");
  const { most = Infinity } = matchingSelected;
  const limit = total > most ? `, but Odoo hands an action only the first ${most}` : "";
  screen.journal.note(`${total} selected: every record of the search${limit}`);
}

/** Leaves exactly these selected: some rows, "all" of the page, every record "matching" the search, or "none". */
export async function select(screen: Screen, wanted: (number | string)[]): Promise<void> {
  const table = await tableOf(screen);
  const isPage = wanted[0] === "all" || wanted[0] === "matching";
  const lines = new Set(
    isPage ? table.rows.keys() : wanted.filter((row) => row !== "none").map((row) => findRow(table, row)),
  );
  if (!table.box) throw new Failure("unsupported", `Rows are selected in the list view: add view "list".`);
  if (!isPage && lines.size) await screen.emit("rowsChosen", "select", table, [...lines]);
  await tick(screen, lines);
  const total = isPage ? await countRows(screen, table) : 0;
  if (total <= lines.size) screen.journal.note(`${lines.size} selected`);
  else if (wanted[0] === "matching") await selectMatching(screen, total);
  else screen.journal.note(`${lines.size} of ${total} selected: those shown. select "matching" takes them all`);
}

export async function selectedLines(screen: Screen): Promise<number[]> {
  const rows = (await screen.profile.table(screen.layer))?.rows ?? [];
  return rows.flatMap(({ selected }, line) => selected ? [line] : []);
}

/** The selected rows, to be edited together. @throws where Odoo would leave some of the selection out. */
export async function linesToEdit(screen: Screen): Promise<number[]> {
  if (!(await screen.profile.table(screen.layer))?.matchingSelected) return await selectedLines(screen);
  const cure = `Use select "all" and set it on each page, or write them with orm_call.`;
  throw new Failure("unsupported", `Nothing was set: Odoo would edit only this page of the selection. ${cure}`);
}
