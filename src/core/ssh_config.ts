/** The aliases of an ssh config, and what they stand for. */
import { globSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { decodeConfig, wordsOf } from "./config_text.ts";
import { Failure, messageOf } from "./failure.ts";

const DEEPEST_INCLUDE = 16;

interface Directive {
  keyword: string;
  values: string[];
  /** The patterns of each `Host` line that it stands under. A `Match` line has none. */
  under: string[][];
}

/** The text of a config, however an editor saved it. @throws `bad_argument` */
export function sshConfigText(path: string): string {
  try {
    return decodeConfig(Deno.readFileSync(path)).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ");
  } catch (error) {
    throw new Failure("bad_argument", `Cannot read the ssh config ${path}: ${messageOf(error)}`);
  }
}

function filesAt(pattern: string): string[] {
  const path = resolve(homedir(), ".ssh", pattern.replace(/^~(?=\/)/, homedir()));
  return globSync(path).sort().filter((file) => Deno.statSync(file).isFile);
}

function* directivesOf(path: string, outer: string[][] = [], depth = 0): Generator<Directive> {
  let under = outer;
  for (const line of sshConfigText(path).split("\n")) {
    const [, word, rest] = line.match(/^\s*(\w+)(?:\s*=\s*|\s+)(.*)/) ?? [];
    if (!word) continue;
    const [keyword, values] = [word.toLowerCase(), wordsOf(rest, "#")];
    if (keyword === "host") under = [...outer, values];
    if (keyword === "match") under = [...outer, /^all$/i.test(values.join()) ? ["*"] : []];
    yield { keyword, values, under };
    if (keyword !== "include" || depth >= DEEPEST_INCLUDE) continue;
    for (const file of values.flatMap(filesAt)) yield* directivesOf(file, under, depth + 1);
  }
}

function applies(patterns: string[], alias: string): boolean {
  const matching = patterns.filter((pattern) => {
    const source = pattern.replace(/^!/, "").replace(/[^\w*?]/g, "\\$&").replaceAll("*", ".*").replaceAll("?", ".");
    return new RegExp(`^${source}$`).test(alias);
  });
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith("!"));
}

export class SshConfig {
  readonly #directives: Directive[];

  /** Without a path it is the user's own config, which need not exist. */
  constructor(path?: string) {
    const paths = path ? [path] : filesAt(join(homedir(), ".ssh", "config"));
    this.#directives = paths.flatMap((file) => [...directivesOf(file)]);
  }

  /** The names on `Host` lines, without the patterns. */
  get aliases(): string[] {
    const names = this.#directives.flatMap(({ keyword, values }) => keyword === "host" ? values : []);
    return [...new Set(names.filter((name) => !/[*?!]/.test(name)))];
  }

  /** As in ssh, the first value that applies is the one. */
  option(alias: string, name: "hostname" | "user"): string | undefined {
    return this.#directives
      .find(({ keyword, under }) => keyword === name && under.every((patterns) => applies(patterns, alias)))
      ?.values[0]?.replaceAll("%h", alias);
  }
}
