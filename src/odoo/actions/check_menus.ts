/** Opening every menu of a branch, to find those that fail. */
import { ROUTES } from "../../../profiles/wire.ts";
import { clip } from "../../core/budget.ts";
import { Deadline, LOADING_MS } from "../../core/deadline.ts";
import { failedWith, Failure, messageOf } from "../../core/failure.ts";
import { findBranch, type MenuEntry, menuPath, menusUnder } from "../../core/menu_path.ts";
import { type Data, terse } from "../../core/result.ts";
import { Screen } from "../screen/screen.ts";
import type { Entry } from "../tab/journal.ts";
import { enterClient } from "./navigation.ts";
import { prepareToLeave } from "./saving.ts";

/** Why a menu is broken, or why it cannot be judged. With neither, it opened. */
interface MenuOutcome {
  error?: string;
  reason?: string;
}

export type CheckedMenu = MenuOutcome & { path: string; xmlid?: string };

const MESSAGE_LENGTH = 300;
/** If the dialogs have not closed by then, loading the web client again is quicker. */
const CLOSING_MS = 3_000;

/** Runs `work` under a deadline of its own, so that its timeout does not end the call, whose deadline is extended. */
async function within<T>(screen: Screen, ms: number, work: (screen: Screen) => Promise<T>): Promise<T> {
  screen.deadline.renew(ms + screen.deadline.ms);
  using deadline = new Deadline(ms, screen.signal);
  return await work(new Screen(screen.connection, deadline));
}

/** @returns whether they closed, and the client came to rest. */
function closeDialogs(screen: Screen, ms: number): Promise<boolean> {
  return within(screen, ms, async (own) => {
    for (let left = own.layer; left > 0 && own.dialog?.close; left--) {
      await own.closeDialog();
    }
    return !own.dialog;
  }).catch(() => false);
}

/** Loads the web client afresh. Its first screen may itself be one of the broken ones. */
async function reload(screen: Screen): Promise<void> {
  await within(screen, screen.deadline.ms + LOADING_MS, async (own) => {
    await own.tab.load(own.connection.rpc.base + ROUTES.client, own.signal);
    await own.waitForIdle();
  });
  if (!await closeDialogs(screen, screen.deadline.ms)) await screen.readScene();
  screen.requireOnTop(0);
  if (!screen.has("menus")) throw new Failure("unreachable", "Odoo's web client did not load again.");
}

/**
 * Makes way for the next menu. After a failure the client is loaded again, since a late error dialog would be blamed on
 * the next menu. So it is for a form that opened dirty, which moving on would save.
 */
async function tidy(screen: Screen, { error, reason }: MenuOutcome): Promise<void> {
  const isClear = !error && !reason && screen.has("menus") && await closeDialogs(screen, CLOSING_MS);
  if (!isClear || screen.scene.location.dirty) await reload(screen);
}

/** The server's words come before the script errors and dialogs that follow from them. */
function faultAmong(entries: Entry[]): Entry | undefined {
  const faults = entries.filter(({ kind, failure }) => failure ? failure.code !== "forbidden" : kind === "script");
  return faults.find(({ kind }) => kind === "rpc") ?? faults.find(({ kind }) => kind === "script") ?? faults[0];
}

/** @throws what is not the menu's doing: a lost login or browser. */
async function visit(screen: Screen, menu: MenuEntry): Promise<MenuOutcome> {
  const { journal, deadline, scene: before } = screen;
  const mark = journal.last;
  const thrown = await screen.profile.openMenu(menu.id).then(() => screen.waitForIdle()).catch((error: unknown) =>
    error
  );
  const entries = journal.since(mark);
  for (const error of [thrown, ...entries.map(({ failure }) => failure)]) {
    if (failedWith(error, "login_failed", "browser_lost")) throw error;
  }
  const fault = faultAmong(entries);
  if (fault) return { error: fault.message || "Odoo failed, and gave no reason." };
  const refused = entries.find(({ failure }) => failure?.code === "forbidden");
  if (refused) return { reason: refused.message };
  if (failedWith(thrown, "timeout")) {
    return { error: `It did not open within ${deadline.ms} ms: still waiting for ${deadline.waitingFor}.` };
  }
  if (thrown) return { error: messageOf(thrown).split("\n")[0] };
  if (!screen.has("menus")) return { reason: `It leads out of the web client, to ${screen.scene.location.url}.` };
  if (screen.dialog || screen.scene.screen?.$el !== before.screen?.$el) return {};
  const warning = entries.find(({ kind }) => kind === "warning");
  return { reason: `It opens no screen.${warning ? ` Odoo says: ${warning.message}` : ""}` };
}

async function menusToCheck(screen: Screen, path: string | undefined): Promise<MenuEntry[]> {
  const all = await screen.profile.menus();
  const menus = (path ? menusUnder(findBranch(path, all), all) : all).filter((menu) => menu.opens && !menu.isShortcut);
  if (!menus.length) throw new Failure("not_found", `This user has no menu to open${path ? ` under "${path}"` : ""}.`);
  return menus;
}

function summary(findings: CheckedMenu[]): Data {
  const [broken, skipped] = [findings.filter(({ error }) => error), findings.filter(({ reason }) => reason)];
  return { opened: findings.length - broken.length - skipped.length, ...terse({ broken, skipped }) };
}

/** @throws with what was found so far, when the check cannot go on. */
async function visitAll(screen: Screen, menus: MenuEntry[], findings: CheckedMenu[]): Promise<void> {
  for (const [index, menu] of menus.entries().drop(findings.length)) {
    const path = menuPath(menu);
    screen.step(`Menu ${index + 1} of ${menus.length}: ${path}`);
    screen.deadline.waitingFor = `the menu ${path}`;
    try {
      const verdict = await within(screen, screen.deadline.ms, (own) => visit(own, menu));
      screen.signal.throwIfAborted();
      const [error, reason] = [verdict.error, verdict.reason].map((text) => text && clip(text, MESSAGE_LENGTH));
      findings.push({ path, ...terse({ xmlid: menu.xmlid, error, reason }) });
      await tidy(screen, verdict);
    } catch (error) {
      if (!(error instanceof Failure) || error.code === "login_failed") throw error;
      const message = `The check stopped at menu ${index + 1} of ${menus.length}, ${path}. ${error.message}`;
      throw new Failure(error.code, message, summary(findings));
    }
  }
}

/** A cancelled check has a menu half open, which may yet put up a wizard or a crash. */
async function afterCancellation({ connection, deadline: { ms } }: Screen): Promise<void> {
  using deadline = new Deadline(ms);
  await reload(new Screen(connection, deadline)).catch(() => {});
}

/**
 * It goes on after the menus that `findings` already has, and adds to them.
 * @throws `expectation_failed` with the list, when a menu is broken.
 */
export async function checkMenus(screen: Screen, path: string | undefined, findings: CheckedMenu[]): Promise<Data> {
  await enterClient(screen);
  // A wrong path is refused before the screen is left.
  await menusToCheck(screen, path);
  await prepareToLeave(screen);
  screen.isDescribed = true;
  screen.deadline.beginGesture();
  if (findings.length) screen.journal.note(`took the cancelled check up after its ${findings.length} menus`);
  await screen.journal.quietly(async () => {
    try {
      // The client keeps the menus and views that it has seen, which may have changed since.
      await reload(screen);
      await visitAll(screen, await menusToCheck(screen, path), findings);
    } finally {
      if (screen.signal.aborted) await afterCancellation(screen);
    }
  });
  const failed = findings.filter(({ error }) => error).length;
  if (!failed) return summary(findings);
  const message = `${failed} of ${findings.length} menus failed to open. get_errors has the tracebacks.`;
  throw new Failure("expectation_failed", message, summary(findings));
}
