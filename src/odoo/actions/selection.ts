/** Ticking the rows of a list view, and editing them together. */
import { Failure } from "../../core/failure.ts";
import { blockedBy, type Screen } from "../screen/screen.ts";
import { clickButton } from "./buttons.ts";
import { findRow, tableOf } from "./rows.ts";
import { checkWrites, setField } from "./set_field.ts";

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

/** Sets a cell of the first row, and has Odoo apply that to the others. It is saved at once. */
export async function setSelected(screen: Screen, lines: number[], name: string, value: unknown): Promise<void> {
  const { layer } = screen;
  const [written] = await setField(screen, { layer, row: { line: lines[0] } }, name, value);
  if (screen.layer > layer && screen.dialog!.kind === "question") await clickButton(screen, "ok");
  if (screen.layer > layer) throw blockedBy(screen.dialog!);
  await checkWrites(
    screen,
    lines.map((line) => ({ ...written, ref: { ...written.ref, row: { line } } })),
    "Not every row took it: ",
  );
}
