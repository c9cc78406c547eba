/** Editing the selected rows of a list view together. */
import { failedWith } from "../../core/failure.ts";
import { checkWrites } from "../fields/check.ts";
import { type Draft, draftOf } from "../fields/drafts.ts";
import { fieldsOf } from "../fields/locate.ts";
import { verifySaved } from "../fields/verify.ts";
import type { Written } from "../fields/write.ts";
import type { Screen } from "../screen/screen.ts";
import { clickButton } from "./buttons.ts";
import { setField } from "./set_field.ts";

/** Sets the cell that the others are to follow. If it has not taken the value, Odoo's question is answered with no. */
async function setCell(screen: Screen, line: number, name: string, value: unknown): Promise<Written | undefined> {
  const { layer } = screen;
  try {
    return (await setField(screen, { layer, row: { line } }, name, value))[0];
  } catch (error) {
    const cause = failedWith(error, "blocked_by_dialog") && screen.dialog?.kind === "question" && error.cause;
    if (!failedWith(cause, "invalid")) throw error;
    await clickButton(screen, { name: "cancel" });
    throw Object.assign(cause, { message: `${cause.message} No row was changed.` });
  }
}

/** Sets a cell of one row, and has Odoo apply that to the others. It is saved at once. */
export async function setSelected(screen: Screen, lines: number[], name: string, value: unknown): Promise<void> {
  const { layer } = screen;
  const drafts: Draft[] = [];
  for (const line of lines) drafts.push(...[await draftOf(screen, { layer, row: { line } }) ?? []].flat());
  const saves = (): number => drafts.reduce((sum, draft) => sum + draft.saves, 0);
  const savesBefore = saves();
  let written = await setCell(screen, lines[0], name, value);
  if (!written) return;
  const { ref: { name: column }, holds } = written;
  const field = (await fieldsOf(screen, written.ref)).find((field) => field.name === column);
  // Odoo does nothing for a value that the row has already, so another row is taken.
  const rows = screen.layer === layer && (await screen.profile.table(layer))?.rows || [];
  const other = lines.slice(1).find((line) => rows[line] && !holds(rows[line].cells[column]));
  if (other !== undefined && saves() === savesBefore) {
    written = await setCell(screen, other, name, value) ?? written;
  }
  // Checked below for all rows at once, whether Odoo has saved them or not.
  for (const { asked } of drafts) asked.delete(column);
  if (screen.layer > layer && screen.dialog?.kind === "question") await clickButton(screen, { name: "ok" });
  screen.requireOnTop(layer);
  if (!field || field.secret || !drafts.length) {
    const writes = lines.map((line) => ({ ...written, ref: { ...written.ref, row: { line } } }));
    return await checkWrites(screen, writes, "Not every row took it: ");
  }
  const wasShown = saves() === savesBefore;
  for (const { asked } of drafts) asked.set(column, { field, wanted: written, wasShown });
  await verifySaved(screen, drafts, "Not every row took it: ");
}
