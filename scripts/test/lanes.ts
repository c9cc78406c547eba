/** Running test files side by side. Each lane has an Odoo to itself, and takes the next file when it is free. */
import type { Variables } from "../setup/environment.ts";
import { say } from "../setup/shell.ts";
import { type Job, needsApps } from "./selection.ts";

/** Gives the variables of the Odoo that a lane runs a job on, once that is up. */
export type Lane = (job: Job) => Promise<Variables>;

export interface Outcome {
  file: string;
  passed: number;
  skipped: number;
  /** The names of the tests that failed. */
  failed: string[];
}

const nameOf = ({ file, template }: Job): string => template.version === 14 ? `${file} on Odoo 14` : file;

function outcomeOf(file: string, junit: string, succeeded: boolean): Outcome {
  const cases = junit.split("<testcase ").slice(1);
  const failed = cases.filter((text) => /<(failure|error)\b/.test(text)).map((text) => text.split('"')[1]);
  const skipped = cases.filter((text) => /<skipped\b/.test(text)).length;
  const passed = cases.length - failed.length - skipped;
  // A file that cannot be loaded has no test to blame.
  if (!succeeded && !failed.length) failed.push("the file itself");
  return { file, passed, skipped, failed };
}

/** With `isAlone` the output is shown as it comes. Otherwise it is shown at the end, so that files do not mix. */
async function runJob(job: Job, flags: string[], env: Variables, isAlone: boolean): Promise<Outcome> {
  const { file } = job;
  const report = await Deno.makeTempFile({ suffix: ".xml" });
  const preload = needsApps(file) ? ["--preload=./tests/support/apps.ts"] : [];
  const args = ["test", "-A", "--no-check", `--junit-path=${report}`, ...preload, ...flags, file];
  const stream = isAlone ? "inherit" : "piped";
  const output = await new Deno.Command(Deno.execPath(), { args, env, stdout: stream, stderr: stream }).output();
  if (!isAlone) {
    say(`${nameOf(job)}, on ${env.ODOO_DB}`);
    console.log([output.stdout, output.stderr].map((bytes) => new TextDecoder().decode(bytes)).join(""));
  }
  const junit = await Deno.readTextFile(report);
  await Deno.remove(report);
  return outcomeOf(nameOf(job), junit, output.success);
}

export async function runInLanes(jobs: Job[], flags: string[], lanes: Lane[]): Promise<Outcome[]> {
  const waiting = new Set(jobs);
  const outcomes: Outcome[] = [];
  // Ctrl-C ends the files that are running, and no other may start while Odoo is being stopped.
  let isInterrupted = false;
  Deno.addSignalListener("SIGINT", () => isInterrupted = true);
  await Promise.all(lanes.map(async (lane) => {
    while (waiting.size) {
      // The first file whose Odoo is up, so that no lane waits for a database that is still being built.
      const [job, env] = await Promise.race([...waiting].map(async (job) => [job, await lane(job)] as const));
      if (!waiting.delete(job)) continue;
      outcomes.push(
        isInterrupted ? outcomeOf(nameOf(job), "", false) : await runJob(job, flags, env, lanes.length === 1),
      );
    }
  }));
  return outcomes;
}
