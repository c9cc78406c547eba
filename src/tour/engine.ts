/** Running a tour in Odoo's own engine, and listening to what it says. */
import { type TourDialect, WITH_TEST_TOURS } from "../../profiles/tours/dialects.ts";
import { BlockedByNativeDialog, DocumentGone, ScriptError } from "../browser/tab.ts";
import { onOrigin } from "../core/address.ts";
import { clip } from "../core/budget.ts";
import { Deadline } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";
import { prepareToLeave } from "../odoo/actions/saving.ts";
import { Screen } from "../odoo/screen/screen.ts";
import { saveScreenshot } from "../odoo/screen/screenshot.ts";
import { ENTRY } from "../page/protocol.ts";

export interface Run {
  name: string;
  url: string;
  /** What registers the tour. Left out for one that an addon brings. */
  script?: string;
  /** Where the screenshot of a failed step goes. */
  outputDir: string;
}

/** The engine gives a step up to a minute, and then complains by itself. */
const STEP_MS = 65_000;

const invalid = ({ message }: Error): Failure => new Failure("bad_argument", `The steps are not valid: ${message}`);

async function load(screen: Screen, url: string): Promise<void> {
  screen.deadline.renewForLoading();
  await screen.tab.load(onOrigin(screen.connection.rpc.base, url).href, screen.signal);
  await screen.waitForIdle();
}

/**
 * As in Odoo's own tests, the first error on the console fails the tour. What a page says while it loads is no step's
 * doing. @returns that error.
 */
async function listen(
  screen: Screen,
  { success, failure, start }: TourDialect,
  name: string,
): Promise<string | undefined> {
  const { tab, deadline } = screen;
  let verdict: { error?: string } | undefined;
  using _listening = tab.onConsole((level, text) => {
    if (level === "error" && tab.loading) screen.journal.log({ kind: "script", message: text });
    else if (failure ? failure.test(text) : level === "error") verdict ??= { error: text };
    else if (text === success) verdict ??= {};
    else if (text.includes(name)) screen.options.progress?.(clip(text, 200));
    deadline.renew(STEP_MS);
    tab.waiters.notify();
  });
  deadline.waitingFor = "the tour's next step";
  deadline.renew(STEP_MS);
  await tab.evaluate(`void ${start(name)}`, screen.signal).catch((error) => {
    if (error instanceof ScriptError) verdict ??= { error: error.message };
    else if (!(error instanceof DocumentGone)) throw error;
  });
  await tab.when(() => Boolean(verdict ?? tab.dialog), screen.signal);
  if (!verdict && tab.dialog) throw new BlockedByNativeDialog(tab.dialog);
  return verdict?.error;
}

/** Loads the page again without the tour. After a failure the engine keeps waiting; after a pass it hides errors. */
async function reset(
  { connection, deadline: { ms } }: Screen,
  dialect: TourDialect,
  at: string,
  debug?: string,
): Promise<void> {
  using deadline = new Deadline(ms);
  const screen = new Screen(connection, deadline);
  if (screen.tab.dialog) await screen.tab.answerDialog(false, screen.signal);
  await screen.page.forget(dialect.storage);
  const url = new URL(at);
  if (debug !== undefined) url.searchParams.set("debug", debug);
  // The engine logs the reload as a failed step, which is no error of this call.
  await screen.journal.quietly(() => load(screen, url.href));
  await screen.page.forget(dialect.storage);
}

/**
 * @returns the number of steps.
 * @throws `expectation_failed` with the step that failed, and a screenshot of it.
 */
export async function runInEngine(screen: Screen, dialect: TourDialect, run: Run): Promise<number> {
  const { name, url, script, outputDir } = run;
  const { tab, signal } = screen;
  const source = script && `globalThis.${ENTRY}?.whenLoaderIsUp(() => {\n${script}\n})`;
  if (source) {
    await tab.evaluate(`void (() => {\n${script}\n})`, signal).catch((error) => {
      throw error instanceof ScriptError ? invalid(error) : error;
    });
  }
  await prepareToLeave(screen);
  const debug = source ? undefined : await screen.profile.debugMode().catch(() => "");
  const remove = source ? await tab.addScript(source) : undefined;
  let back: string | undefined = tab.url;
  try {
    await load(screen, source ? url : url + WITH_TEST_TOURS);
    const count = await screen.profile.tourLength(name).catch((error) => {
      throw error instanceof ScriptError ? invalid(error) : error;
    });
    if (!count && source) {
      throw new Failure("bad_argument", "Odoo found no list of steps to run. get_errors may say why.");
    }
    if (!count) throw new Failure("not_found", `Odoo has no tour "${name}", and none was exported under that name.`);
    back = undefined;
    const error = await listen(screen, dialect, name);
    if (error === undefined) return await screen.waitForIdle().then(() => count);
    const { path } = await saveScreenshot(screen, outputDir);
    const step = error.match(dialect.failedStep)?.[1];
    throw new Failure("expectation_failed", clip(error, 1_000), { step, screenshot: path });
  } finally {
    await remove?.();
    if (!screen.connection.odooTab.isLost) await reset(screen, dialect, back ?? tab.url, debug);
  }
}
