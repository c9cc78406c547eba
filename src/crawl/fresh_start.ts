/** Getting the web client back to where any menu can be opened, without saving anything. */
import { ROUTES } from "../../profiles/wire.ts";
import { Deadline, LOADING_MS } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";
import { Screen } from "../odoo/screen/screen.ts";

/** If the dialogs have not closed by then, loading the web client again is quicker. */
const CLOSING_MS = 3_000;

/** Runs `work` under a deadline of its own, so that its timeout does not end the call, whose deadline is extended. */
export async function within<T>(screen: Screen, ms: number, work: (screen: Screen) => Promise<T>): Promise<T> {
  screen.deadline.renew(ms + screen.deadline.ms + LOADING_MS);
  using deadline = new Deadline(ms, screen.signal);
  return await work(new Screen(screen.connection, deadline));
}

/** @returns whether they closed, and the client came to rest. */
function closeDialogs(screen: Screen, ms: number): Promise<boolean> {
  return within(screen, ms, async (own) => {
    for (let left = own.layer; left > 0 && own.dialog?.close; left--) await own.closeDialog();
    return !own.dialog;
  }).catch(() => false);
}

/** Loads the web client afresh. Its first screen may itself be one of the broken ones. */
export async function reload(screen: Screen): Promise<void> {
  await within(screen, screen.deadline.ms + LOADING_MS, async (own) => {
    await own.tab.load(own.connection.rpc.base + ROUTES.client, own.signal);
    await own.waitForIdle();
  });
  if (!await closeDialogs(screen, screen.deadline.ms)) await screen.readScene();
  screen.requireOnTop(0);
  if (!screen.has("menus")) throw new Failure("unreachable", "Odoo's web client did not load again.");
}

/** @returns false if only `reload` will do, as for a form that opened dirty, which moving on would save. */
export async function makeWay(screen: Screen): Promise<boolean> {
  return screen.has("menus") && await closeDialogs(screen, CLOSING_MS) && !screen.scene.location.dirty;
}
