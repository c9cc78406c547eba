/** Reads every file of a run before any of them is played. */
import { Failure } from "../core/failure.ts";
import { stepToolsOf } from "../tools/catalog.ts";
import { findScenarios, textOf } from "../tour/scenario/files.ts";
import { type ReadOptions, readScenario, type Scenario } from "../tour/scenario/read.ts";
import { Fault } from "../tour/scenario/yaml.ts";
import type { RunOptions } from "./run_options.ts";

export interface ScenarioFile {
  file: string;
  scenario: Scenario;
}

export interface FileFault {
  file: string;
  /** `file:line: cause` */
  text: string;
}

/** How many faults are shown for one file. */
const MOST_FAULTS = 20;

function read(file: string, options: ReadOptions): ReturnType<typeof readScenario> {
  try {
    return readScenario(textOf(file), options);
  } catch (error) {
    if (error instanceof Fault) return { faults: [error] };
    throw error;
  }
}

/** A step that names its Odoo would lead both sides of a comparison to the same one. */
function pinnedSteps(scenario: Scenario | undefined): Fault[] {
  return (scenario?.steps ?? []).filter(({ tool, args }) => tool === "connect" && (args.url || args.db))
    .map(({ line }) => new Fault(line, "With --compare, connect cannot name a url or db."));
}

/**
 * The scenarios, and the faults of the files that are none.
 * @throws `bad_argument` for a path with no scenario, or a `--var` that no file declares.
 */
export function readFiles(paths: string[], options: RunOptions): { files: ScenarioFile[]; faults: FileFault[] } {
  if (!paths.length) throw new Failure("bad_argument", "run takes scenario files or folders. See --help.");
  const tools = stepToolsOf(options.configs[0]);
  const all = findScenarios(paths).map((file) => ({ file, ...read(file, { tools, given: options.given }) }));
  const faults = all.flatMap(({ file, scenario, faults }) =>
    [...faults, ...options.configs.length > 1 ? pinnedSteps(scenario) : []].slice(0, MOST_FAULTS)
      .map(({ line, message }) => ({ file, text: `${file}:${line}: ${message}` }))
  );
  const files = all.flatMap(({ file, scenario }) => scenario ? [{ file, scenario }] : []);
  const stray = [...options.assigned.keys()].find((name) =>
    !files.some(({ scenario }) => scenario.variables.has(name))
  );
  if (stray && !faults.length) throw new Failure("bad_argument", `--var ${stray}: no file declares this variable.`);
  return { files, faults };
}
