/** Saving, and what has to hold before a screen is left. */
import type { Field, FieldOwner } from "../../../profiles/profile.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { byNameOrLabel } from "../../core/matching.ts";
import { watchUnwritten } from "../fields/stale.ts";
import { requireRecords } from "../records/orm_call.ts";
import { isEmpty } from "../screen/display.ts";
import { blockedBy, type Finder, type Screen } from "../screen/screen.ts";

const { show } = byNameOrLabel("");

/** The fields of a form or row that keep it from being saved. */
export async function faultyFields(screen: Screen, owner: FieldOwner): Promise<Field[]> {
  const fields = (await screen.profile.form(owner))?.fields ?? [];
  const faulty = fields.filter((field) => field.invalid || (field.required && !field.hidden && isEmpty(field.value)));
  return faulty.filter((field) => !field.hidden || !faulty.some((twin) => twin.name === field.twin && !twin.hidden));
}

async function faultyCells(screen: Screen, layer: number, list?: string): Promise<Field[]> {
  const line = (await screen.profile.table(layer, list))?.rows.findIndex((row) => row.editing) ?? -1;
  if (line < 0) return [];
  const cells = await faultyFields(screen, { layer, row: { list, line } });
  return cells.map((cell) => ({ ...cell, name: `${list ?? "row"}[${line}].${cell.name}` }));
}

/** The `invalid` failure for a layer, if Odoo has marked anything on it. */
async function invalidity(screen: Screen, layer: number): Promise<Failure | undefined> {
  const marked = (await faultyFields(screen, { layer })).filter((field) => field.invalid);
  const inRows = await Promise.all(
    marked.map((field) => field.role === "lines" ? faultyCells(screen, layer, field.name) : []),
  );
  const fields = [
    ...marked.flatMap((field, index) => inRows[index].length ? inRows[index] : [field]),
    ...(await faultyCells(screen, layer)).filter((cell) => cell.invalid),
  ];
  if (!fields.length) return undefined;
  const message = `Odoo did not go on: these fields are empty or invalid: ${
    fields.map(show).join(", ")
  }. Set them first.`;
  return new Failure("invalid", message, { fields: fields.map(({ name }) => name) });
}

/** Odoo still shows a form as unsaved when the reply to its save was lost. Only `save` itself may send it again. */
export function requireNoDoubt({ journal, layer }: Screen): void {
  if (!journal.isSaveInDoubt || layer) return;
  throw new Failure(
    "unsaved_changes",
    "The reply to this form's save was lost, and going on would send it again. Look for the record with orm_call. " +
      'If it was saved, click_button "discard"; if not, save.',
  );
}

/** Clicks something that makes Odoo save first, and tells empty required fields from other refusals. */
export async function clickThatSaves(screen: Screen, what: string, find: Finder): Promise<void> {
  const { layer } = screen;
  try {
    await screen.click(what, find);
  } catch (error) {
    const mayBeInvalid = failedWith(error, "odoo_error", "readonly") && screen.layer === layer;
    throw mayBeInvalid && await invalidity(screen, layer) || error;
  }
}

/** Saves the form, the form dialog or the row in edition. @throws unless Odoo then holds it as saved. */
export async function save(screen: Screen): Promise<void> {
  await screen.closeRefusal();
  const checkUnwritten = await watchUnwritten(screen);
  await pressSave(screen);
  await checkUnwritten();
}

async function pressSave(screen: Screen): Promise<void> {
  const { layer, dialog, profile } = screen;
  const { location } = screen.scene;
  if (dialog && dialog.kind !== "view") throw blockedBy(dialog);
  const find = async () => (await profile.buttons(layer)).items.find(({ name }) => name === "save")?.el;
  if (!dialog && location.model && !location.dirty && !location.new && !await find()) {
    if (location.view_type === "form") return screen.journal.note("nothing to save");
    throw new Failure("not_found", "No form is open, and no row is being edited.");
  }
  if (!await find()) {
    const candidates = (await profile.buttons(layer)).items.slice(0, 12).map(show);
    throw new Failure("unsupported", "This screen has no Save button: use click_button.", { candidates });
  }
  const isQuickCreate = (await profile.form({ layer }))?.isQuickCreate;
  await clickThatSaves(screen, "The Save button", find);
  if (screen.layer > layer) throw blockedBy(screen.dialog!);
  const now = screen.scene.location;
  const isOpen = dialog ? screen.dialog?.el.$el === dialog.el.$el : now.dirty || now.new;
  if (isOpen && !dialog && now.res_id) await requireRecords(screen, now.model!, now.res_id);
  if (isOpen) throw await invalidity(screen, layer) ?? new Failure("invalid", "Odoo did not save, and gave no reason.");
  // Odoo offers a blank card for the next one, which would take every later call's fields.
  if (isQuickCreate) {
    await screen.click(
      "The card's Discard button",
      async () => (await profile.buttons(layer)).items.find(({ name }) => name === "discard")?.el,
    );
    screen.worthShowing = true;
  }
}

/** Makes the screen fit to be left. As in Odoo, a dirty form is saved; the result's `changes` say so. */
export async function prepareToLeave(screen: Screen): Promise<void> {
  await screen.closeRefusal();
  if (screen.dialog) throw blockedBy(screen.dialog);
  if (!screen.scene.location.dirty) return;
  requireNoDoubt(screen);
  const refuse = (cause: string): Failure =>
    new Failure("unsaved_changes", `The form has unsaved changes. ${cause} Use save, or click_button "discard".`);
  if (!screen.scene.savesOnLeave) throw refuse("Odoo does not save these by itself.");
  await save(screen).catch((error) => {
    throw failedWith(error, "invalid", "odoo_error", "readonly", "not_found") ? refuse(error.message) : error;
  });
}
