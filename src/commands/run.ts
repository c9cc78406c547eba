/** Replays scenario files with no model. */
import type { Config, Invocation } from "../core/config.ts";
import { Session } from "../odoo/session/session.ts";
import { jobFor } from "../tools/catalog.ts";
import { shardOf } from "../tour/scenario/files.ts";
import { junitText } from "../tour/scenario/junit.ts";
import { play } from "../tour/scenario/play.ts";
import { type OdooRun, type Verdict, verdictOf } from "../tour/scenario/verdict.ts";
import { type FileFault, readFiles, type ScenarioFile } from "./run_files.ts";
import { runOptions } from "./run_options.ts";
import { conclude, odooOf, print, writeJunit } from "./run_output.ts";
import { interruption } from "./signals.ts";
import { printable } from "./terminal.ts";

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

class Runner {
  /** The file that could not connect with the configured login. Trying again and again would lock that user out. */
  #unconnected?: string;

  /** For each Odoo, the sessions whose browser is open and free for another file. */
  readonly #spare = new Map<Config, Session[]>();

  constructor(readonly configs: Config[], readonly cancelled: AbortSignal) {}

  async judge({ file, scenario }: ScenarioFile): Promise<Verdict> {
    const { configs, cancelled } = this;
    const usesDefaults = scenario.steps[0].tool !== "connect" || !Object.keys(scenario.steps[0].args).length;
    const obstacle = cancelled.aborted
      ? "the run was interrupted"
      : usesDefaults && this.#unconnected && `${this.#unconnected} could not connect`;
    if (obstacle) {
      const summary = `Not started: ${obstacle}.`;
      return { file, name: scenario.name ?? file, status: "could not run", seconds: 0, summary, details: summary };
    }
    const start = performance.now();
    const runs: OdooRun[] = [];
    for (const config of configs) {
      const spare = this.#spare.getOrInsert(config, []);
      const session = spare.pop() ?? new Session(config);
      const result = await play(file, scenario, session, { jobFor, cancelled, traces: configs.length > 1 });
      if (result.isReusable) spare.push(session);
      runs.push({ ...result, odoo: odooOf(config, configs) });
      const { stop } = result;
      if (usesDefaults && stop?.kind === "unconnected" && !stop.step) this.#unconnected ??= file;
      if (stop && stop.kind !== "failed") break;
    }
    return verdictOf(file, scenario, runs, secondsSince(start));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#spare.values()].flat().map(({ connector }) => connector.close()));
  }
}

function malformed(faults: FileFault[]): Verdict[] {
  return [...Map.groupBy(faults, ({ file }) => file)].map(([file, faults]) => {
    const details = faults.map(({ text }) => text).join("\n");
    return { file, name: file, status: "could not run", seconds: 0, summary: faults[0].text, details };
  });
}

/** @returns 0 when all passed, 1 when a file failed or differs, and 2 when one could not run. */
export async function run(paths: string[], invocation: Invocation): Promise<number> {
  const options = runOptions(invocation);
  // An earlier run's report must not outlive this one, and a path that cannot be written should fail early.
  await writeJunit(options.junit, "");
  const { files, faults } = readFiles(paths, options);
  if (faults.length) {
    console.error(printable(`${faults.map(({ text }) => text).join("\n")}\nNothing was run.`));
    await writeJunit(options.junit, junitText(malformed(faults), 0));
    return 2;
  }
  const runner = new Runner(options.configs, interruption().signal);
  const start = performance.now();
  const share = [...shardOf(files, options.shard).entries()];
  const verdicts: Verdict[] = [];
  const work = async (queue: Iterable<[number, ScenarioFile]>): Promise<void> => {
    for (const [index, file] of queue) print(verdicts[index] = await runner.judge(file));
  };
  // A file that finds its records by when they were made runs alone, or it might take another file's.
  const alone = share.filter(([, { scenario }]) => options.jobs > 1 && scenario.steps.some(({ made }) => made));
  const together = share.filter((entry) => !alone.includes(entry)).values();
  await Promise.all(Array.from({ length: options.jobs }, () => work(together)));
  await work(alone);
  await runner.close();
  await writeJunit(options.junit, junitText(verdicts, secondsSince(start)));
  return conclude(verdicts);
}
