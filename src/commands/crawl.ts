/** The deep check of menus with no model, on one Odoo or on two that are compared. */
import type { Config, Invocation } from "../core/config.ts";
import { badArgument, failedWith, Failure } from "../core/failure.ts";
import { type MenuEntry, menuPath } from "../core/menu_path.ts";
import { Crawler, menusToCheck } from "../crawl/crawler.ts";
import { junitOf, newFolder, writeReports } from "../crawl/page.ts";
import type { CheckedMenu } from "../crawl/places.ts";
import { comparedResults, counterpartOf, resultsOf, verdictOf } from "../crawl/results.ts";
import { enterClient } from "../odoo/actions/navigation.ts";
import type { Screen } from "../odoo/screen/screen.ts";
import { Pipeline } from "../odoo/session/pipeline.ts";
import { Session } from "../odoo/session/session.ts";
import { shardOf } from "../tour/scenario/files.ts";
import { conclude, odooOf, print, writeJunit } from "./run_output.ts";
import { type RunOptions, runOptions } from "./run_options.ts";
import { interruption } from "./signals.ts";
import { printable } from "./terminal.ts";

/** Runs `work` as the one call of a session of its own, and closes the browser. */
async function inSession(
  config: Config,
  cancelled: AbortSignal,
  work: (screen: Screen, session: Session) => Promise<void>,
): Promise<void> {
  const pipeline = new Pipeline(new Session(config));
  pipeline.session.client.name = "crawl";
  const { failure, body } = await pipeline.submit({
    tool: "check_menus",
    args: { deep: true },
    more: "",
    cancelled,
    async run(call) {
      const screen = await call.beginAction(undefined, true);
      await screen.closeRefusal();
      await enterClient(screen);
      await work(screen, call.session);
    },
  }).finally(() => pipeline.close());
  if (failure) throw new Failure(failure.code, Object(body.error).message);
}

const named = (menu: MenuEntry) => ({ path: menuPath(menu), xmlid: menu.xmlid, menu });

/**
 * This shard's menus of each Odoo. The second has those that lie under `path` there, and the first one's wherever they
 * have moved to. A menu is in the same shard as its counterpart.
 */
async function menusOf(
  path: string | undefined,
  { configs, shard }: RunOptions,
  cancelled: AbortSignal,
): Promise<MenuEntry[][]> {
  const shares: MenuEntry[][] = [];
  let first: MenuEntry[] = [];
  await inSession(configs[0], cancelled, async (screen) => {
    first = await menusToCheck(screen, path);
    shares.push(shardOf(first, shard));
  });
  if (!configs[1]) return shares;
  await inSession(configs[1], cancelled, async (screen) => {
    const all = (await menusToCheck(screen, undefined)).map(named);
    const under = await menusToCheck(screen, path)
      .catch((error) => failedWith(error, "not_found", "ambiguous") ? [] : Promise.reject(error));
    const twinsOf = (menus: MenuEntry[]): MenuEntry[] =>
      menus.flatMap((menu) => counterpartOf(named(menu), all)?.menu ?? []);
    const known = new Set(twinsOf(first).map(({ id }) => id));
    shares.push([...new Set(twinsOf(shares[0])), ...shardOf(under.filter(({ id }) => !known.has(id)), shard)]);
  });
  return shares;
}

interface Run extends RunOptions {
  folder: string;
  stop: AbortController;
}

/** @throws what has stopped it, when `checked` has what was found until then. */
async function crawlOne(config: Config, menus: MenuEntry[], checked: CheckedMenu[], run: Run): Promise<void> {
  const { folder, jobs, configs, stop } = run;
  const waiting = [...menus.entries()];
  const work = async (screen: Screen, { masker }: Session): Promise<void> => {
    const crawler = new Crawler(screen, { masker, folder, measures: configs.length > 1 });
    // A later menu may still turn out to have found a fault of an earlier one.
    const own: [number, CheckedMenu][] = [];
    try {
      for (let next; (next = waiting.shift());) {
        const [index, menu] = next;
        console.error(printable(`${odooOf(config, configs)}: menu ${index + 1} of ${menus.length}, ${menuPath(menu)}`));
        own.push([index, await crawler.check(menu, "")]);
      }
    } finally {
      for (const [index, menu] of own) checked[index] = masker.data(menu);
    }
  };
  const lanes = Array.from({ length: Math.min(jobs, menus.length) }, () => inSession(config, stop.signal, work));
  const fault = await Promise.all(lanes).then(() => undefined, (error) => error);
  if (fault) stop.abort();
  await Promise.allSettled(lanes);
  if (fault) throw fault;
}

/** @returns 0 when nothing was found, 1 when something was, and 2 when the crawl could not go on. */
export async function crawl([path, ...others]: string[], invocation: Invocation): Promise<number> {
  if (others.length) badArgument('crawl takes one menu path. Put it in quotes: "Sales > Orders".');
  if (invocation.runFlags.var) badArgument('--var is a flag of "odoo-hands run". See --help.');
  const options = runOptions(invocation);
  const { configs, junit } = options;
  await writeJunit(junit, "");
  const run = { ...options, folder: newFolder(configs[0].outputDir), stop: interruption() };
  const shares = await menusOf(path, options, run.stop.signal);
  const checked: CheckedMenu[][] = configs.map(() => []);
  let fault: Error | undefined;
  for (const [side, config] of configs.entries()) {
    if (!fault) await crawlOne(config, shares[side], checked[side], run).catch((error) => fault = error);
  }
  const [before, after] = checked.map((menus) => menus.filter(Boolean));
  // A menu that the second crawl never came to is not gone.
  const results = after
    ? comparedResults(fault ? before.filter((menu) => counterpartOf(menu, after)) : before, after)
    : resultsOf(before);
  const verdicts = results.map(verdictOf);
  if (fault) {
    const summary = `The crawl stopped: ${fault.message}`;
    verdicts.push({ file: "crawl", name: "crawl", status: "could not run", seconds: 0, summary, details: summary });
  }
  verdicts.forEach(print);
  const { report } = await writeReports(
    run.folder,
    results,
    configs.map((config) => odooOf(config, configs)),
    verdicts,
  );
  await writeJunit(junit, junitOf(verdicts));
  console.log(`report: ${report}`);
  return conclude(verdicts);
}
