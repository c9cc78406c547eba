/** Buttons, tabs, stages, and the entries of the action menus. */
import type { Button } from "../../../profiles/profile.ts";
import { BlockedByNativeDialog, type NativeDialog } from "../../browser/tab.ts";
import { Failure } from "../../core/failure.ts";
import { allNamed, bestTier, byNameOrLabel, fold, nameAndLabel, type Named, theOne } from "../../core/matching.ts";
import type { Seen } from "../../page/protocol.ts";
import { noteAnswer } from "../fields/drafts.ts";
import { clickThatSaves, refusalShown } from "../fields/invalid.ts";
import { verifyClean } from "../fields/verify.ts";
import { closeMenus, findInDropdowns } from "../screen/dropdowns.ts";
import { blockedBy, type Screen } from "../screen/screen.ts";
import { startOver } from "./navigation.ts";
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

/** The buttons that a name stands for. Those of the screen itself go before those in rows, and before tabs. */
function matching<T extends Seen<Button>>(name: string, line: number | undefined, buttons: T[]): T[] {
  const named = allNamed(name, buttons.filter((button) => line === undefined || button.line === line));
  const best = bestTier(
    named,
    ({ kind, disabled }) => !disabled && kind === "header",
    ({ kind, disabled }) => !disabled && !["line", "tab", "link"].includes(kind),
    ({ disabled }) => !disabled,
    () => true,
  );
  const alike = (button: T): boolean =>
    ["name", "label", "line"].every((key) => Object(button)[key] === Object(best[0])[key]);
  return best.every((button) => button.name && alike(button)) ? best.slice(0, 1) : best;
}

async function stagesOf(screen: Screen): Promise<(Named & { field: string })[]> {
  const { layer } = screen;
  const bar = (await screen.profile.form({ layer }))?.fields.find((field) =>
    field.role === "statusbar" && !field.hidden
  );
  const control = bar && await screen.profile.control({ layer, name: bar.name });
  return bar && control?.kind === "choices"
    ? control.items.map(({ key, label }) => ({ name: String(key), label, field: bar.name }))
    : [];
}

/** The refusal for a button that the top layer does not have. */
async function missing(screen: Screen, name: string, seen: Named[]): Promise<never> {
  for (let layer = 0; layer < screen.layer; layer++) {
    if (allNamed(name, (await screen.profile.buttons(layer)).items).length) screen.requireOnTop(layer);
  }
  return theOne<never>(name, [], seen as never[], byNameOrLabel("button"));
}

export async function clickButton(screen: Screen, name: string, line?: number): Promise<void> {
  if (screen.tab.dialog) return await answerNativeDialog(screen, screen.tab.dialog, name);
  const { layer } = screen;
  const readMenu = () => screen.profile.buttons(layer);
  const match = <T extends Seen<Button>>(buttons: T[]): T[] => matching(name, line, buttons);
  const { items } = await readMenu();
  let matches = match(items);
  if (!matches.length) {
    if (await screen.closeRefusal()) return await clickButton(screen, name, line);
    const stages = await stagesOf(screen);
    const [stage] = allNamed(name, stages);
    if (stage) return void await setField(screen, { layer }, stage.field, stage.name);
    // Odoo hides these two while there is nothing for them to do.
    if (!layer && screen.scene.location.view_type === "form") {
      if (fold(name) === "save") return await save(screen);
      if (fold(name) === "discard" && !screen.scene.location.dirty) return screen.journal.note("nothing to discard");
    }
    const refusal = fold(name) === "save" && await refusalShown(screen, layer);
    if (refusal) throw refusal;
    const explored = await findInDropdowns<Button>(screen, readMenu, match);
    matches = explored.matches;
    if (!matches.length) await missing(screen, name, [...explored.seen, ...stages]);
  }
  const naming = byNameOrLabel("button", "Use its name or label, and line for one in a row.");
  const button = theOne<Seen<Button>>(name, matches, [], {
    ...naming,
    show: (item: Seen<Button>) => `${nameAndLabel(item)}${item.line === undefined ? "" : `, line ${item.line}`}`,
  });
  const namesakes = matching(button.name, line, [...new Set([button, ...items])]);
  await screen.emit("buttonFound", name, button, namesakes.every((other) => other === button));
  if (button.name === "save") return await save(screen);
  if (button.name === "new" && !layer) await prepareToLeave(screen);
  if (button.name !== "discard" && button.kind !== "tab") requireNoSaveInDoubt(screen);
  const { dirty } = screen.scene.location;
  if (button.name === "discard" && button.disabled && dirty && !layer) return await startOver(screen);
  const find = async () => match((await readMenu()).items)[0]?.el;
  const dropsInput = DROPS_INPUT.includes(button.name);
  if (!dropsInput && button.kind !== "tab") await verifyClean(screen);
  // On the screen itself only Discard is sure to mean that. Anything else leaves it to the next review.
  if (layer || button.name === "discard") noteAnswer(screen, layer, !dropsInput);
  await clickThatSaves(screen, `The button "${button.label || name}"`, find);
  // Some versions ask whether the changes should really go, which the caller has just said.
  if (button.name === "discard" && screen.tab.dialog) await answerNativeDialog(screen, screen.tab.dialog, "ok");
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
