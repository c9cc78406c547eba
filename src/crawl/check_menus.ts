/** The tool `check_menus`: opening every menu of a branch, to find those that fail. */
import { Deadline } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";
import { menuPath } from "../core/menu_path.ts";
import { type Data, terse } from "../core/result.ts";
import { enterClient } from "../odoo/actions/navigation.ts";
import { prepareToLeave } from "../odoo/actions/saving.ts";
import { Screen } from "../odoo/screen/screen.ts";
import type { Session } from "../odoo/session/session.ts";
import { Crawler, menusToCheck } from "./crawler.ts";
import { reload } from "./fresh_start.ts";
import { newFolder, writeReports } from "./page.ts";
import type { CheckedMenu } from "./places.ts";
import { resultsOf } from "./results.ts";

function summary(menus: CheckedMenu[], isDeep: boolean): Data {
  const all = menus.flatMap(({ path, xmlid, visits }) =>
    visits.map((visit) => ({ ...visit, place: terse({ path, xmlid, at: visit.at }) }))
  );
  const opened = all.filter(({ finding, reason }) => !finding && !reason);
  return {
    opened: opened.filter(({ at }) => !at).length,
    ...terse({
      screens: isDeep && opened.length,
      broken: all.flatMap(({ place, finding }) =>
        finding ? { ...place, ...terse({ ...finding, traceback: undefined }) } : []
      ),
      skipped: all.flatMap(({ place, reason }) => reason ? { ...place, reason } : []),
      failed_once: all.flatMap(({ place, once }) => once ? { ...place, error: once } : []),
    }),
  };
}

/** @throws with what was found so far, when the check cannot go on. */
async function checkAll(crawler: Crawler, path: string | undefined, checked: CheckedMenu[]): Promise<void> {
  await crawler.visitor.startAfresh();
  const menus = await menusToCheck(crawler.screen, path);
  for (const [index, menu] of menus.entries().drop(checked.length)) {
    const number = `${index + 1} of ${menus.length}`;
    try {
      checked.push(await crawler.check(menu, `Menu ${number}`));
      await crawler.visitor.tidy();
    } catch (error) {
      if (!(error instanceof Failure) || error.code === "login_failed") throw error;
      const message = `The check stopped at menu ${number}, ${menuPath(menu)}. ${error.message}`;
      throw new Failure(error.code, message, summary(checked, Boolean(crawler.options.folder)));
    }
  }
}

/** A cancelled check has a menu half open, which may yet put up a wizard or a crash. */
async function afterCancellation({ connection, deadline: { ms } }: Screen): Promise<void> {
  using deadline = new Deadline(ms);
  await reload(new Screen(connection, deadline)).catch(() => {});
}

/**
 * It goes on after the menus that `checked` already has, and adds to them.
 * @throws `expectation_failed` with the list, when a menu is broken.
 */
export async function checkMenus(
  screen: Screen,
  { path, deep = false }: { path?: string; deep?: boolean },
  { masker, config }: Session,
  checked: CheckedMenu[],
): Promise<Data> {
  await enterClient(screen);
  // A wrong path is refused before the screen is left.
  await menusToCheck(screen, path);
  await prepareToLeave(screen);
  const folder = deep ? newFolder(config.outputDir) : undefined;
  const crawler = new Crawler(screen, { masker, folder });
  if (checked.length) screen.journal.note(`took the cancelled check up after its ${checked.length} menus`);
  await screen.journal.quietly(async () => {
    try {
      await checkAll(crawler, path, checked);
    } finally {
      if (screen.signal.aborted) await afterCancellation(screen);
    }
  });
  const odoo = new URL(screen.connection.rpc.base).host;
  const files = folder && await writeReports(folder, resultsOf(masker.data(checked)), [odoo]);
  const data = { ...summary(checked, deep), ...files };
  const failed = checked.filter(({ visits }) => visits.some(({ finding }) => finding)).length;
  if (!failed) return data;
  const what = deep ? "have a screen that fails. The report" : "failed to open. get_errors";
  throw new Failure("expectation_failed", `${failed} of ${checked.length} menus ${what} has the tracebacks.`, data);
}
