/** One scenario file, from a clean login to the end of its screen. */
import { join, parse } from "node:path";
import { messageOf } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { freePath } from "../../core/output_path.ts";
import type { Screen } from "../../odoo/screen/screen.ts";
import { PICTURE_MS, saveScreenshot } from "../../odoo/screen/screenshot.ts";
import { Pipeline } from "../../odoo/session/pipeline.ts";
import type { Session } from "../../odoo/session/session.ts";
import { type Note, Player, type PlayOptions, type Stop } from "./player.ts";
import type { Scenario } from "./read.ts";
import type { Trace } from "./snapshot.ts";

/** Its texts may hold passwords, which `masker` knows. */
export interface PlayResult {
  stop?: Stop;
  notes: Note[];
  trace: Trace;
  video?: string;
  masker: Masker;
  /** Whether the session has kept its browser, logged out, for another file. */
  isReusable: boolean;
}

async function evidenceOf(player: Player, file: string, step: number): Promise<Pick<Stop, "traceback" | "screenshot">> {
  const { journal, config } = player.session;
  const entries = journal.since(player.mark).filter(({ traceback }) => traceback);
  const { traceback } = entries.findLast(({ failure }) => failure) ?? entries.at(-1) ?? {};
  const name = `${parse(file).name}-step${step + 1}-${player.trace.unique}.png`;
  const path = freePath(join(config.outputDir, "screenshots"), name);
  const save = async (screen: Screen): Promise<string> => (await saveScreenshot(screen, config.outputDir, path)).path;
  const screenshot = await player.read(PICTURE_MS, save).catch((error) => `none (${messageOf(error)})`);
  return { traceback, screenshot };
}

/** Plays until a step goes wrong. Then it logs out, or closes a browser that is not fit for another file. */
export async function play(
  file: string,
  scenario: Scenario,
  session: Session,
  options: PlayOptions,
): Promise<PlayResult> {
  session.client.name = `run ${file}`;
  const pipeline = new Pipeline(session);
  const player = new Player(scenario, { ...options, session, submit: (job) => pipeline.submit(job) });
  const stop = await player.play();
  if (!stop) player.noteUnsaved();
  else if (!options.cancelled.aborted) Object.assign(stop, await evidenceOf(player, file, stop.step));
  const trace = { ...player.trace, ended: Date.now() };
  const isReusable = !stop && await session.startOver();
  const video = isReusable ? undefined : await session.connector.close();
  return { stop, notes: player.notes, trace, video, masker: session.masker, isReusable };
}
