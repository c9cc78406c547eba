/** Ticking the rows of a list view. */
import { Failure } from "../../core/failure.ts";
import type { Screen } from "../screen/screen.ts";
import { findRow, tableOf } from "./rows.ts";

/** Leaves exactly these rows selected. */
export async function select(screen: Screen, wanted: (number | string)[]): Promise<void> {
  const table = await tableOf(screen);
  const isAll = wanted[0] === "all";
  const lines = new Set(
    isAll ? table.rows.keys() : wanted.filter((row) => row !== "none").map((row) => findRow(table, row)),
  );
  if (!table.box) throw new Failure("unsupported", `Rows are selected in the list view: add view "list".`);
  const wrong = async () =>
    (await tableOf(screen)).rows.flatMap((row, line) => lines.has(line) === Boolean(row.selected) ? [] : [line]);
  const all = async () => (await tableOf(screen)).box;
  // The box in the header ticks every row, and then unticks them all.
  for (let clicks = 0; clicks < 2 && (isAll || !lines.size) && (await wrong()).length; clicks++) {
    await screen.click("The box of all rows", all);
  }
  for (const line of await wrong()) {
    await screen.click(`The box of row ${line}`, async () => (await tableOf(screen)).rows[line]?.box);
  }
  if ((await wrong()).length) throw new Failure("readonly", "Odoo did not select those rows.");
  screen.journal.note(`${lines.size} selected`);
}

export async function selectedLines(screen: Screen): Promise<number[]> {
  const rows = (await screen.profile.table(screen.layer))?.rows ?? [];
  return rows.flatMap(({ selected }, line) => selected ? [line] : []);
}
