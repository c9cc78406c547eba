/** Saving, and what has to hold before a screen is left. */
import { failedWith, Failure } from "../../core/failure.ts";
import { nameAndLabel } from "../../core/matching.ts";
import { requireRecords } from "../client/existence.ts";
import { noteAnswer, reviewDrafts, rootDrafts } from "../fields/drafts.ts";
import { clickThatSaves, invalidity, refusalShown } from "../fields/invalid.ts";
import { savingPage } from "../fields/page_edits.ts";
import { NotStored, verifyClean, verifyUnwritten } from "../fields/verify.ts";
import { blockedBy, type Finder, type Screen } from "../screen/screen.ts";

/** Odoo still shows a form as unsaved when the reply to its save was lost. Only `save` itself may send it again. */
export function requireNoSaveInDoubt({ journal, layer }: Screen): void {
  if (!journal.isSaveInDoubt || layer) return;
  throw new Failure(
    "unsaved_changes",
    "The reply to this form's save was lost, and going on would send it again. Look for the record with orm_call. " +
      'If it was saved, click_button "discard"; if not, save.',
  );
}

/** Saves the form, the form dialog or the row in edition. @throws unless Odoo then holds it as saved. */
export async function save(screen: Screen): Promise<void> {
  const { layer } = screen;
  const drafts = rootDrafts(screen).filter((draft) => draft.layer === layer);
  await savingPage(screen, () => pressSave(screen));
  // What was asked in a line's popup moves to the line, and is checked when its form is saved.
  if (layer) await reviewDrafts(screen);
  const { failure } = await verifyUnwritten(screen, drafts, "");
  if (failure) throw failure;
}

async function pressSave(screen: Screen): Promise<void> {
  const { layer, dialog, profile } = screen;
  const { location } = screen.scene;
  if (dialog && dialog.kind !== "view") throw blockedBy(dialog);
  const button = (wanted: string): Finder => async () =>
    (await profile.buttons(layer)).items.find(({ name }) => name === wanted)?.el;
  const find = button("save");
  if (!dialog && location.model && !location.dirty && !location.new && !await find()) {
    if (location.view_type === "form") return screen.journal.note("nothing to save");
    throw new Failure("not_found", "No form is open, and no row is being edited.");
  }
  if (!await find()) {
    const candidates = (await profile.buttons(layer)).items.slice(0, 12).map(nameAndLabel);
    throw await refusalShown(screen, layer) ??
      new Failure("unsupported", "This screen has no Save button: use click_button.", { candidates });
  }
  const isQuickCreate = (await profile.form({ layer }))?.isQuickCreate;
  noteAnswer(screen, layer, true);
  const notStored = await clickThatSaves(screen, "The Save button", find)
    .catch((error) => error instanceof NotStored ? error : Promise.reject(error));
  if (!notStored) screen.requireOnTop(layer);
  const now = screen.scene.location;
  const isOpen = dialog ? screen.dialog?.el.$el === dialog.el.$el : now.dirty || now.new;
  if (isOpen && !dialog && now.model && now.res_id) await requireRecords(screen.orm, now.model, now.res_id);
  if (isOpen) {
    throw notStored ?? await invalidity(screen, layer) ?? await refusalShown(screen, layer) ??
      new Failure("invalid", "Odoo did not save, and gave no reason.");
  }
  // After a quick create Odoo opens a blank card. Left open, it would receive the fields of later calls.
  if (isQuickCreate) {
    await screen.click("The card's Discard button", button("discard"));
    screen.worthShowing = true;
  }
  if (notStored) throw notStored;
}

/** Makes the screen fit to be left. As in Odoo, a dirty form is saved; the result's `changes` say so. */
export async function prepareToLeave(screen: Screen): Promise<void> {
  screen.deadline.stopIfCancelled();
  await screen.closeRefusal();
  screen.requireOnTop(0);
  if (!screen.scene.location.dirty) return await verifyClean(screen);
  requireNoSaveInDoubt(screen);
  const refuse = (cause: string): Failure =>
    new Failure("unsaved_changes", `The form has unsaved changes. ${cause} Use save, or click_button "discard".`);
  if (!screen.scene.savesOnLeave) throw refuse("Odoo does not save these by itself.");
  await save(screen).catch((error) => {
    if (error instanceof NotStored) error.message += " Nothing else was done: repeat the call to go on.";
    throw !(error instanceof NotStored) && failedWith(error, "invalid", "odoo_error", "readonly", "not_found")
      ? refuse(error.message)
      : error;
  });
}
