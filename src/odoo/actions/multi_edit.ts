/** Editing the selected rows of a list view together. */
import { checkWrites } from "../fields/check.ts";
import type { Screen } from "../screen/screen.ts";
import { clickButton } from "./buttons.ts";
import { setField } from "./set_field.ts";

/** Sets a cell of the first row, and has Odoo apply that to the others. It is saved at once. */
export async function setSelected(screen: Screen, lines: number[], name: string, value: unknown): Promise<void> {
  const { layer } = screen;
  const [written] = await setField(screen, { layer, row: { line: lines[0] } }, name, value);
  if (screen.layer > layer && screen.dialog?.kind === "question") await clickButton(screen, "ok");
  screen.requireOnTop(layer);
  const writes = lines.map((line) => ({ ...written, ref: { ...written.ref, row: { line } } }));
  await checkWrites(screen, writes, "Not every row took it: ");
}
