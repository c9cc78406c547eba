/** Which test files a command line asks for. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { APPS_TESTS, ODOO_14, type Template, TESTS } from "../setup/templates.ts";

/** A test file, and the database that it runs on where the Odoo is Debian's. */
export interface Job {
  file: string;
  template: Template;
}

/** The live tests that run a second time with the slow ones, on Odoo 14. */
const CORE = ["tasks", "flows", "fields", "views", "saves", "chatter", "read_only"]
  .map((name) => join("tests", "live", `${name}_test.ts`));

export const needsApps = (file: string): boolean => file.includes(join("tests", "apps"));
const isSlow = (file: string): boolean => file.startsWith(join("tests", "slow")) || needsApps(file);

export interface Selection {
  /** The likely longest first, so that no lane is left alone with a long file at the end. */
  jobs: Job[];
  /** The arguments that are passed on to `deno test`. */
  flags: string[];
}

function testFilesIn(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith("_test.ts")).sort().map((name) => join(path, name));
}

/** A guess at how long a file takes: its length, which counts for more where it drives Odoo. */
function weightOf(file: string): number {
  return statSync(file).size * (needsApps(file) ? 100 : /\b(live|browser|slow)\b/.test(file) ? 10 : 1);
}

const OWN_FLAGS = ["--slow", "--odoo-14"];

/**
 * With no path among the arguments, `--slow` selects tests/slow and tests/apps, and its absence everything else.
 * The core on Odoo 14 is among the slow ones, and in `tests` as a whole. `--odoo-14` runs any selection there.
 */
export function selectionOf(args: string[]): Selection {
  const isPath = (arg: string, at: number): boolean => !arg.startsWith("-") && args[at - 1] !== "--filter";
  const paths = args.filter(isPath);
  const [slow, on14] = OWN_FLAGS.map((flag) => args.includes(flag));
  const files = paths.length
    ? paths.flatMap(testFilesIn)
    : testFilesIn("tests").filter((file) => isSlow(file) === slow);
  const templateOf = (file: string): Template => on14 ? ODOO_14 : needsApps(file) ? APPS_TESTS : TESTS;
  const hasCore = !on14 && (paths.length ? paths.some((path) => join(path, ".") === "tests") : slow);
  const jobs = [
    ...[...new Set(files)].map((file) => ({ file, template: templateOf(file) })),
    ...hasCore ? CORE.map((file) => ({ file, template: ODOO_14 })) : [],
  ];
  return {
    jobs: jobs.sort((a, b) => weightOf(b.file) - weightOf(a.file)),
    flags: args.filter((arg, at) => !isPath(arg, at) && !OWN_FLAGS.includes(arg)),
  };
}
