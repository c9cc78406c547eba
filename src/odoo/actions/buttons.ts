/** Buttons, tabs, stages, and the entries of the action menus. */
import { BlockedByNativeDialog, type NativeDialog } from "../../browser/tab.ts";
import { Failure } from "../../core/failure.ts";
import { allNamed, bestTier, byNameOrLabel, fold, type Named, theOne } from "../../core/matching.ts";
import { noteAnswer } from "../fields/drafts.ts";
import { allowedFiles } from "../fields/file.ts";
import { clickThatSaves, refusalShown, withPageFormChecked } from "../fields/invalid.ts";
import { verifyClean } from "../fields/verify.ts";
import { type Address, type Clickable, matching } from "../screen/controls.ts";
import { closeMenus, findInDropdowns } from "../screen/dropdowns.ts";
import { blockedBy, type Screen } from "../screen/screen.ts";
import { confirmDiscard } from "./confirming.ts";
import { clickForFile } from "./file_chooser.ts";
import { findButton, readControls } from "./find_button.ts";
import { startOver } from "./navigation.ts";
import { requireValidated } from "./register/paid_orders.ts";
import { prepareToLeave, requireNoSaveInDoubt, save } from "./saving.ts";
import { setField } from "./set_field.ts";

/** The buttons that leave a form without keeping what was entered. */
const DROPS_INPUT = ["discard", "close", "dismiss", "remove"];

async function answerNativeDialog(screen: Screen, dialog: NativeDialog, name: string): Promise<void> {
  const accept = ["ok", "yes", "confirm", "accept"].includes(fold(name));
  if (!accept && !["cancel", "no", "close", "dismiss"].includes(fold(name))) {
    throw new BlockedByNativeDialog(dialog);
  }
  await screen.emit("answerNativeDialog");
  await screen.tab.answerDialog(accept, screen.signal);
  await screen.settle();
}

type Stage = Named & { field: string };

async function stagesOf(screen: Screen): Promise<Stage[]> {
  const { layer } = screen;
  const bar = (await screen.profile.form({ layer }))?.fields.find((field) =>
    field.role === "statusbar" && !field.hidden
  );
  const control = bar && await screen.profile.control({ layer, name: bar.name });
  return bar && control?.kind === "choices"
    ? control.items.map(({ key, label }) => ({ name: String(key), label, field: bar.name }))
    : [];
}

/** Does what `name` stands for where the profile has no such button. @returns false if it stands for nothing. */
async function actWithoutButton(screen: Screen, name: string, stages: Stage[]): Promise<boolean> {
  const { layer, scene: { location } } = screen;
  const [stage] = allNamed(name, stages);
  // Odoo hides Save and Discard while there is nothing for them to do.
  const isOnForm = !layer && location.view_type === "form";
  if (stage) await setField(screen, { layer }, stage.field, stage.name);
  else if (isOnForm && fold(name) === "save") await save(screen);
  else if (isOnForm && fold(name) === "discard" && !location.dirty) screen.journal.note("nothing to discard");
  else {
    const refusal = fold(name) === "save" && await refusalShown(screen, layer);
    if (refusal) throw refusal;
    return false;
  }
  return true;
}

export interface ClickRequest extends Address {
  /** A path, for the file chooser that the click opens. */
  file?: string;
}

export async function clickButton(screen: Screen, request: ClickRequest): Promise<void> {
  const { name, line, nth } = request;
  if (screen.tab.dialog) return await answerNativeDialog(screen, screen.tab.dialog, name);
  const { layer } = screen;
  const [file] = request.file ? await allowedFiles(screen, [request.file]) : [];
  const { items } = await screen.profile.buttons(layer);
  const isOwn = matching({ own: items, general: [] }, { name, line }).length > 0;
  if (!isOwn && await screen.closeRefusal()) return await clickButton(screen, request);
  const stages = isOwn ? [] : await stagesOf(screen);
  if (!isOwn && nth === undefined && !file && await actWithoutButton(screen, name, stages)) return;
  const button = await findButton(screen, request, stages);
  const isIt = (other: Clickable): boolean => other.el?.$el === button.el?.$el;
  const isUnique = matching({ own: items, general: [] }, { name: button.name, line }).every(isIt);
  await screen.emit("buttonFound", name, button, isUnique);
  if (file && button.name === "save") throw new Failure("bad_argument", "Save takes no file.");
  if (button.name === "save") return await save(screen);
  if (button.name === "new" && !layer) await prepareToLeave(screen);
  if (button.name !== "discard" && button.kind !== "tab") requireNoSaveInDoubt(screen);
  const { dirty } = screen.scene.location;
  if (button.name === "discard" && button.disabled && dirty && !layer) return await startOver(screen);
  const find = async () => matching(await readControls(screen, layer, request), request)[0]?.el;
  const dropsInput = DROPS_INPUT.includes(button.name);
  if (!dropsInput && button.kind !== "tab") await verifyClean(screen);
  // On the screen itself only Discard is sure to mean that. Anything else leaves it to the next review.
  if (layer || button.name === "discard") noteAnswer(screen, layer, !dropsInput);
  const what = `The button "${button.label || name}"`;
  screen.isOpenEnded = true;
  const click = (): Promise<void> => clickThatSaves(screen, what, find, button.name === "discard");
  await withPageFormChecked(screen, () => clickForFile(screen, what, file, click));
  if (button.name === "validate" && screen.has("register")) await requireValidated(screen);
  if (button.place) await screen.awaitDelayedEffect();
  if (button.name === "discard") await confirmDiscard(screen, layer);
  if (button.name === "discard" && dirty && !layer && !screen.scene.location.dirty) {
    screen.journal.note("discarded the unsaved changes");
  }
  const showsMore = button.kind === "tab" || button.kind === "menu" || button.name === "new";
  if (showsMore || (!screen.tab.dialog && await screen.profile.hasOpenMenu())) screen.worthShowing = true;
}

export async function actionMenu(screen: Screen, name: string): Promise<void> {
  const { layer, dialog } = screen;
  const readMenu = () => screen.profile.actionMenu(layer);
  if (dialog && !(await readMenu()).dropdowns.length) throw blockedBy(dialog);
  // "Print > Quotation" names the entry by its last level.
  const last = name.slice(name.lastIndexOf(">") + 1).trim();
  const match = <T extends Named>(items: T[]): T[] =>
    bestTier([allNamed(name, items), allNamed(last, items)], (found) => found.length)[0] ?? [];
  requireNoSaveInDoubt(screen);
  await verifyClean(screen);
  await closeMenus(screen);
  const { matches, seen } = await findInDropdowns<Named>(screen, readMenu, match);
  if (!seen.length) throw new Failure("not_found", "This screen has no action menu. Open a record, or select rows.");
  const item = theOne(name, matches.slice(0, 1), seen, byNameOrLabel("menu entry"));
  await screen.emit("menuItemFound", item);
  await clickThatSaves(screen, `The entry "${item.label}"`, async () => match((await readMenu()).items)[0]?.el);
}
