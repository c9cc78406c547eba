/** What goes with a finding: the addon that its traceback blames, a picture, and a scenario that leads to it. */
import { basename, join } from "node:path";
import { addonAtLine, addonInTraceback, ADDONS_ROUTE, bundleLinesIn, culpritAmong } from "../../profiles/addons.ts";
import type { Masker } from "../core/masking.ts";
import { freePath, writeOutput } from "../core/output_path.ts";
import { literal, mapTexts, type Step } from "../core/step.ts";
import type { Screen } from "../odoo/screen/screen.ts";
import { PICTURE_MS, saveScreenshot } from "../odoo/screen/screenshot.ts";
import { fileNameOf } from "../tour/export.ts";
import { scenarioText } from "../tour/scenario/write.ts";
import { within } from "./fresh_start.ts";
import type { Documenter } from "./visitor.ts";

async function addonOf({ connection: { rpc }, signal }: Screen, traceback: string): Promise<string | undefined> {
  const lines = bundleLinesIn(traceback);
  if (!lines.length) return addonInTraceback(traceback, await rpc.post(ADDONS_ROUTE, {}, signal));
  const bundles = new Map<string, Promise<string>>();
  const read = async (path: string): Promise<string> => await (await rpc.fetch(path, {}, signal)).text();
  const frames = lines.toReversed().map(async ({ path, line }) => (
    { addon: addonAtLine(await bundles.getOrInsertComputed(path, read), line) }
  ));
  return culpritAmong(await Promise.all(frames))?.addon;
}

/** With no `folder`, no file is written. */
export function documenter(screen: Screen, masker: Masker, folder?: string): Documenter {
  return async (finding, moves, title) => {
    const { traceback } = finding;
    if (traceback) {
      finding.addon = await within(screen, PICTURE_MS, (own) => addonOf(own, traceback)).catch(() => undefined);
    }
    Object.assign(finding, masker.data(finding));
    if (!folder) return;
    const steps = moves.map(({ step: { tool, args } }) => ({ tool, args: mapTexts(args, literal) as Step["args"] }));
    const path = finding.scenario = freePath(folder, `${fileNameOf(masker.text(title))}.yaml`);
    const last = { ...steps[steps.length - 1], comment: finding.error };
    await writeOutput(path, masker.text(scenarioText({ name: title, variables: {}, steps: steps.with(-1, last) })));
    const picture = join(folder, `${basename(path, ".yaml")}.png`);
    finding.picture = await within(screen, PICTURE_MS, (own) => saveScreenshot(own, folder, picture))
      .then(({ path }) => path, () => undefined);
  };
}
