/** Opens a window, and writes what a person does there as a scenario. */
import { existsSync } from "node:fs";
import { extname, parse, resolve } from "node:path";
import type { Invocation } from "../core/config.ts";
import { until } from "../core/deadline.ts";
import { badArgument, Failure } from "../core/failure.ts";
import { writeOutput } from "../core/output_path.ts";
import { Pipeline } from "../odoo/session/pipeline.ts";
import { Session } from "../odoo/session/session.ts";
import { jobFor } from "../tools/catalog.ts";
import { scenarioOf } from "../tour/export.ts";
import { interrupted } from "./signals.ts";
import { printable } from "./terminal.ts";

/** @returns 0 once the file is written, and 1 if the person did nothing. */
export async function record([file, ...others]: string[], { config: given, flags }: Invocation): Promise<number> {
  if (!file || others.length || !/^\.ya?ml$/i.test(extname(file))) {
    badArgument("record takes one file, such as ticket.yaml.");
  }
  if (existsSync(file)) badArgument(`${file} exists already. Name another file.`);
  if (given.headless && !flags.headless && !given.attach) {
    badArgument("record opens a window, and there is no display. Use --attach with a browser that has one.");
  }
  const config = { ...given, toolsets: ["ui" as const, "testing" as const] };
  const session = new Session(config);
  session.client.name = "record";
  session.record();
  const pipeline = new Pipeline(session);
  const path = resolve(file);
  let [printed, written] = [0, Promise.resolve()];
  // After each step, so that nothing is lost however the process ends.
  const write = (): Promise<void> => {
    const { recording } = session;
    if (!recording?.steps.length) return written;
    const { text } = scenarioOf(recording, parse(file).name);
    for (const { words } of recording.steps.slice(printed)) console.log(printable(`${++printed}. ${words}`));
    return written = written.catch(() => {}).then(() => writeOutput(path, text));
  };
  const ended = interrupted();
  try {
    for (const [tool, args] of [["connect", {}], ["recording", { watch: true }]] as const) {
      const result = await Promise.race([pipeline.submit(jobFor(tool, args, config)), ended]);
      if (!result) return 2;
      if (result.failure) throw new Failure(result.failure.code, Object(result.body.error).message);
    }
    session.watcher.onStep = () => void write().catch((error) => console.error(error.message));
    console.log("Recording. Close the window, or press Ctrl-C, when you are done.");
    await until(ended, ...session.connector.live ? [session.connector.live.odooTab.tab.channel.ended] : []).catch(
      () => {},
    );
    await session.watcher.stop();
    await write();
  } finally {
    await pipeline.close();
  }
  if (!session.recording?.steps.length) {
    return console.error("Nothing was done in the window, so no file was written.") ?? 1;
  }
  const { variables, warnings } = scenarioOf(session.recording, "");
  for (const warning of warnings) console.log(printable(`warning: ${warning}`));
  const needed = variables.map((name) => ` --var ${name}=…`).join("");
  console.log(`Wrote ${session.recording.steps.length} steps. Replay them with: odoo-hands run ${file}${needed}`);
  return 0;
}
