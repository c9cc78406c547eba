/** The flags and variables of `run`. */
import { extname } from "node:path";
import { parseAddress } from "../core/address.ts";
import { type Config, DEFAULT_URL, type Invocation } from "../core/config.ts";
import { badArgument, unlessThrows } from "../core/failure.ts";
import { numberOf } from "../core/http_options.ts";
import { addressOf } from "../odoo/client/login.ts";
import { isRecord } from "../core/result.ts";
import { type Shard, textOf } from "../tour/scenario/files.ts";
import { parseYaml } from "../tour/scenario/yaml.ts";

export interface RunOptions {
  /** The Odoo, and the one to compare it with. */
  configs: Config[];
  jobs: number;
  shard: Shard;
  junit?: string;
  /** From `--var`. */
  assigned: Map<string, string>;
  given(name: string): string | undefined;
}

const MOST_JOBS = 64;

function shardOf(text = "1/1"): Shard {
  const [, index, count] = text.match(/^(\d+)\/(\d+)$/)?.map(Number) ?? [];
  return index >= 1 && index <= count
    ? { index, count }
    : badArgument("--shard takes i/n with i from 1 to n, such as 2/3.");
}

function assignment(text: string): [string, string] {
  const [, name, value] = text.match(/^(\w+)=(.*)$/s) ?? badArgument("--var takes NAME=VALUE.");
  return [name, value];
}

/** The configured password is for the configured Odoo alone, so another one needs a password of its own. */
function comparedConfig(address: string, { config, environment, inFile }: Invocation): Config {
  const variables = { ...inFile, ...environment };
  const url = addressOf({ url: address }, config);
  const ifSameServer = url.origin === parseAddress(config.url ?? DEFAULT_URL).origin ? config : undefined;
  const db = url.searchParams.get("db") || variables.ODOO_COMPARE_DB || ifSameServer?.db;
  const password = variables.ODOO_COMPARE_PASSWORD || ifSameServer?.password;
  if (config.password && !password) {
    badArgument(`ODOO_PASSWORD is only sent to ODOO_URL. Set ODOO_COMPARE_PASSWORD to log in at ${url.origin}.`);
  }
  url.searchParams.delete("db");
  return { ...config, url: url.href, db, login: variables.ODOO_COMPARE_LOGIN || config.login, password };
}

/** A flag whose own path was forgotten takes the first scenario for it, which would be written over and not run. */
function refuseScenario(flag: string, path: string | undefined): void {
  if (path === undefined) return;
  const data = unlessThrows(() => parseYaml(textOf(path)).data);
  if (/\.ya?ml$/i.test(path) || (isRecord(data) && "steps" in data)) {
    badArgument(`${flag} takes a path of its own, and ${path} looks like a scenario. Nothing was run or written.`);
  }
}

/** Only an earlier report is replaced. A device such as /dev/stdout has nothing to lose. */
function checkJunitPath(path: string | undefined): void {
  refuseScenario("--junit", path);
  if (path === undefined || path.startsWith("/dev/") || extname(path).toLowerCase() === ".xml") return;
  const { isFile, size } = unlessThrows(() => Deno.statSync(path)) ?? {};
  if (isFile && size && !unlessThrows(() => Deno.readTextFileSync(path))?.includes("<testsuite")) {
    badArgument(`--junit would replace ${path}, which is no JUnit report. Nothing was run or written.`);
  }
}

/** @throws `bad_argument`, or `forbidden` for a remote Odoo that was not allowed. */
export function runOptions(invocation: Invocation): RunOptions {
  const { config, runFlags: flags, environment, inFile } = invocation;
  checkJunitPath(flags.junit);
  refuseScenario("--audit-log", config.auditLog);
  const jobs = numberOf("jobs", flags.jobs ?? "1", 1, MOST_JOBS);
  if ((config.attach || config.userDataDir) && (jobs > 1 || flags.compare !== undefined)) {
    badArgument("--jobs and --compare need browsers of their own. Leave out --attach and --user-data-dir.");
  }
  addressOf({}, config);
  const assigned = new Map(flags.var?.map(assignment));
  // The environment is asked for the exact name, or a variable `user` would take the shell's USER.
  const outside = new Map(Object.entries(environment));
  return {
    configs: flags.compare === undefined ? [config] : [config, comparedConfig(flags.compare, invocation)],
    jobs,
    shard: shardOf(flags.shard),
    junit: flags.junit,
    assigned,
    given: (name) => assigned.get(name) ?? (outside.get(name) || inFile[name.toUpperCase()] || undefined),
  };
}
