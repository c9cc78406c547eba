/** The lines of a one2many: adding one inline or through its popup, and removing one. */
import type { Field, FieldOwner, Table } from "../../../profiles/profile.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { allNamed } from "../../core/matching.ts";
import type { Seen } from "../../page/protocol.ts";
import { checkWrites } from "../fields/check.ts";
import { draftOf, forget, noteMembership, reviewDrafts } from "../fields/drafts.ts";
import { faultyFields } from "../fields/invalid.ts";
import { findField, linesOf, reachControl } from "../fields/locate.ts";
import { NotStored } from "../fields/verify.ts";
import type { Written } from "../fields/write.ts";
import type { Screen } from "../screen/screen.ts";
import { confirmDiscard } from "./confirming.ts";
import { turnToLine } from "./paging.ts";
import { removeOrderLine } from "./register/order_lines.ts";
import { save } from "./saving.ts";

/** Sets the cells of a new line, in its row or in its popup. */
type Fill = (owner: FieldOwner, values: Record<string, unknown>) => Promise<Written[]>;

export interface AddedLine {
  line: number;
  kept_in_edition?: boolean;
  writes: Written[];
}

/** The x2many field of that name, with its tab open. */
export async function openLines(screen: Screen, name: string): Promise<Field> {
  const { layer } = screen;
  if (!screen.has("register")) screen.require("records");
  const field = await findField(screen, { layer }, name, (field) => field.role === "lines");
  await screen.emit("linesFound", name, field);
  const control = field.readonly && screen.has("register")
    ? undefined
    : await reachControl(screen, { layer, name: field.name });
  if (control?.kind === "unknown" && screen.has("register")) {
    throw new Failure("readonly", `${field.name} cannot be reached. ${control.why}`);
  }
  return field;
}

/** @throws `invalid` with the cells that keep the row from being accepted. */
async function checkRow(screen: Screen, layer: number, list: string, line: number): Promise<void> {
  const invalid_cells = (await faultyFields(screen, { layer, row: { list, line } })).map(({ name }) => name);
  if (!invalid_cells.length) return;
  const { offset = 0 } = await linesOf(screen, layer, list);
  const message = `Line ${offset + line} of ${list} is still in edition: ${invalid_cells.join(", ")} must be set. ` +
    `Use set_field with line and list_field, or delete_line "editing".`;
  throw new Failure("invalid", message, { invalid_cells });
}

async function removeRow(screen: Screen, layer: number, list: string, line: number): Promise<void> {
  const row = async () => (await linesOf(screen, layer, list)).rows[line];
  const { key, escape } = await row() ?? {};
  if (escape) {
    await screen.click(`Line ${line}`, async () => (await row())?.escape);
    await screen.press("Escape");
    await confirmDiscard(screen, layer);
    // A line that was never complete is gone with that.
    if ((await row())?.key !== key) return;
  }
  if ((await row())?.menu) await screen.click(`The menu of line ${line}`, async () => (await row())?.menu);
  await screen.click(`The remove button of line ${line}`, async () => (await row())?.remove);
}

/** Calls `undo` if `work` fails for a fault of the request, so that no half line is left. An open dialog is left as it is. */
async function orUndo<T>(screen: Screen, layer: number, work: Promise<T>, undo: () => Promise<void>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const isOurs = failedWith(error, "not_found", "ambiguous", "bad_argument", "readonly", "unsupported", "invalid") &&
      !(error instanceof NotStored);
    if (isOurs && screen.layer === layer) {
      await undo();
      await reviewDrafts(screen);
      error.message += " The line was not added.";
    }
    throw error;
  }
}

async function fillPopup(screen: Screen, values: Record<string, unknown>, fill: Fill): Promise<void> {
  const { layer } = screen;
  const discard = async () => allNamed("discard", (await screen.profile.buttons(layer)).items)[0]?.el;
  const writes = await orUndo(screen, layer, fill({ layer }, values), async () => {
    await screen.click("The popup's Discard button", discard);
    await confirmDiscard(screen, layer);
  });
  await checkWrites(screen, writes);
  await save(screen);
}

/** The link that starts a line with some of its values in place, such as a section's `display_type`. */
function presetFor({ presets }: Seen<Table>, values: Record<string, unknown>) {
  return presets?.find((preset) => Object.entries(preset.values).every(([name, value]) => values[name] === value));
}

/** With `stay` the row may stay in edition, because another line follows. */
export async function appendLine(
  screen: Screen,
  name: string,
  given: Record<string, unknown>,
  fill: Fill,
  stay?: boolean,
): Promise<AddedLine> {
  const { layer } = screen;
  const { name: list, readonly } = await openLines(screen, name);
  let before = await linesOf(screen, layer, list);
  if (readonly || !before.add) throw new Failure("readonly", `No line can be added to ${list} here.`);
  const editing = before.rows.findIndex((row) => row.editing);
  if (editing >= 0) await checkRow(screen, layer, list, editing);
  if (before.offset !== undefined && before.offset + before.rows.length < before.total) {
    await turnToLine(screen, list, before.total - 1);
    before = await linesOf(screen, layer, list);
  }
  const preset = presetFor(before, given);
  const values = Object.fromEntries(Object.entries(given).filter(([name]) => !(name in (preset?.values ?? {}))));
  await screen.click(`The add button of ${list}`, async () => {
    const now = await linesOf(screen, layer, list);
    return presetFor(now, given)?.el ?? now.add;
  });

  const isPopup = screen.layer > layer;
  if (isPopup && !await screen.profile.form({ layer: screen.layer })) screen.requireOnTop(layer);
  if (isPopup) await fillPopup(screen, values, fill);
  const known = new Set(before.rows.map((row) => row.key));
  const { rows } = await linesOf(screen, layer, list);
  const line = rows.findIndex((row) => isPopup ? !known.has(row.key) : row.editing && !known.has(row.key));
  let writes: Written[] = [];
  if (!isPopup) {
    if (line < 0) throw new Failure("unsupported", `Odoo started no new line in ${list}.`);
    const filling = fill({ layer, row: { list, line } }, values);
    writes = await orUndo(screen, layer, filling, async () => {
      if ((await linesOf(screen, layer, list)).total > before.total) await removeRow(screen, layer, list, line);
    });
    await checkRow(screen, layer, list, line);
    if (!stay && !layer) await screen.clickAway();
  }
  const after = await linesOf(screen, layer, list);
  if (after.total <= before.total) throw new Failure("invalid", `Odoo did not keep the new line of ${list}.`);
  await checkWrites(screen, writes);
  return {
    line: line + (after.offset ?? 0),
    writes,
    ...!stay && after.rows[line]?.editing && { kept_in_edition: true },
  };
}

export async function deleteLine(screen: Screen, name: string, wanted: number | "editing"): Promise<void> {
  const { layer } = screen;
  const { name: list, readonly } = await openLines(screen, name);
  const place = wanted === "editing" ? undefined : await turnToLine(screen, list, wanted);
  const { rows, total } = await linesOf(screen, layer, list);
  const line = place ?? rows.findIndex((row) => row.editing);
  if (line < 0) throw new Failure("not_found", `No line of ${list} is in edition.`);
  if (readonly) throw new Failure("readonly", `The lines of ${list} cannot be removed here.`);
  if (screen.has("register")) return await removeOrderLine(screen, list, line);
  const draft = await draftOf(screen, { layer, row: { list, line } });
  if (rows[line].remove ?? rows[line].menu) await removeRow(screen, layer, list, line);
  else await removeThroughPopup(screen, list, line);
  screen.requireOnTop(layer);
  if ((await linesOf(screen, layer, list)).total >= total) {
    throw new Failure("invalid", `Odoo kept line ${line} of ${list}.`);
  }
  if (draft) forget(screen, draft);
  const { id, title } = rows[line];
  if (id) await noteMembership(screen, layer, { list, record: { id, name: title }, isMember: false });
}

/** A card has its remove button in the form that it opens. */
async function removeThroughPopup(screen: Screen, list: string, line: number): Promise<void> {
  const { layer } = screen;
  await screen.click(`Line ${line}`, async () => (await linesOf(screen, layer, list)).rows[line]?.el);
  const button = (name: string) => async () => allNamed(name, (await screen.profile.buttons(layer + 1)).items)[0]?.el;
  if (screen.layer > layer && await button("remove")()) {
    return await screen.click("The Remove button", button("remove"));
  }
  await (screen.layer > layer ? screen.click("The popup's close button", button("close")) : screen.clickAway());
  throw new Failure("readonly", `Line ${line} of ${list} cannot be removed here.`);
}

/** The form or row that a tool's `line` and `list_field` mean. */
export async function fieldOwnerOf(
  screen: Screen,
  line?: number,
  listName?: string,
): Promise<FieldOwner> {
  const { layer } = screen;
  if (listName) {
    if (line === undefined) throw new Failure("bad_argument", "With list_field give line, counted from 0.");
    const list = (await openLines(screen, listName)).name;
    return { layer, row: { list, line: await turnToLine(screen, list, line) } };
  }
  return { layer, row: line === undefined ? undefined : { line } };
}
