/** Which test files a command line asks for. */
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

export const needsApps = (file: string): boolean => file.includes(join("tests", "apps"));
const isSlow = (file: string): boolean => file.startsWith(join("tests", "slow")) || needsApps(file);

export interface Selection {
  /** The likely longest first, so that no lane is left alone with a long file at the end. */
  files: string[];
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

/** With no path among the arguments, `--slow` selects tests/slow and tests/apps, and its absence everything else. */
export function selectionOf(args: string[]): Selection {
  const isPath = (arg: string, at: number): boolean => !arg.startsWith("-") && args[at - 1] !== "--filter";
  const paths = args.filter(isPath);
  const files = paths.length
    ? paths.flatMap(testFilesIn)
    : testFilesIn("tests").filter((file) => isSlow(file) === args.includes("--slow"));
  return {
    files: [...new Set(files)].sort((a, b) => weightOf(b) - weightOf(a)),
    flags: args.filter((arg, at) => !isPath(arg, at) && arg !== "--slow"),
  };
}
