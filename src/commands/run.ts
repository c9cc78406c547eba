/** Replays scenario files with no model. */
import { dirname } from "node:path";
import type { Config, Invocation } from "../core/config.ts";
import { Failure, messageOf } from "../core/failure.ts";
import { addressOf } from "../odoo/client/login.ts";
import { jobFor } from "../tools/catalog.ts";
import { shardOf } from "../tour/scenario/files.ts";
import { junitText } from "../tour/scenario/junit.ts";
import { play } from "../tour/scenario/play.ts";
import { indented, type OdooRun, type Verdict, verdictOf } from "../tour/scenario/verdict.ts";
import { type FileFault, readFiles, type ScenarioFile } from "./run_files.ts";
import { runOptions } from "./run_options.ts";
import { interrupted } from "./signals.ts";
import { printable } from "./terminal.ts";

const LABELS: Record<Verdict["status"], string> = { "passed": "ok   ", "failed": "FAIL ", "could not run": "ERROR" };

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

function odooOf(config: Config, configs: Config[]): string {
  const login = configs.some(({ login }) => login !== config.login) ? ` as ${config.login}` : "";
  return `${addressOf({}, config).host}${config.db ? `/${config.db}` : ""}${login}`;
}

class Runner {
  /** The file that could not connect with the configured login. Trying again and again would lock that user out. */
  #unconnected?: string;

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
      const result = await play(file, scenario, { config, jobFor, cancelled, traces: configs.length > 1 });
      runs.push({ ...result, odoo: odooOf(config, configs) });
      const { stop } = result;
      if (usesDefaults && stop?.kind === "unconnected" && !stop.step) this.#unconnected ??= file;
      if (stop && stop.kind !== "failed") break;
    }
    return verdictOf(file, scenario, runs, secondsSince(start));
  }
}

function print({ file, name, status, seconds, details }: Verdict): void {
  const title = `${LABELS[status]} ${file}${name === file ? "" : `: ${name}`} (${seconds.toFixed(1)} s)`;
  console.log(printable(details ? `${title}\n${indented(details)}` : title));
}

function malformed(faults: FileFault[]): Verdict[] {
  return [...Map.groupBy(faults, ({ file }) => file)].map(([file, faults]) => {
    const details = faults.map(({ text }) => text).join("\n");
    return { file, name: file, status: "could not run", seconds: 0, summary: faults[0].text, details };
  });
}

async function writeJunit(path: string | undefined, text: string): Promise<void> {
  if (path === undefined) return;
  // It may be a device or a link, such as /dev/stdout, so it is written in place.
  await Deno.mkdir(dirname(path), { recursive: true }).then(() => Deno.writeTextFile(path, text)).catch((error) => {
    throw new Failure("bad_argument", `--junit ${path} cannot be written: ${messageOf(error)}`);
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
  const cancel = new AbortController();
  interrupted().then(() => cancel.abort());
  const runner = new Runner(options.configs, cancel.signal);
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
  await writeJunit(options.junit, junitText(verdicts, secondsSince(start)));
  const [passed, failed, broken] = Object.keys(LABELS)
    .map((wanted) => verdicts.filter(({ status }) => status === wanted).length);
  console.log(`${passed} passed, ${failed} failed${broken ? `, ${broken} could not run` : ""}`);
  return broken ? 2 : failed ? 1 : 0;
}
