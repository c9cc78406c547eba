import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs, parseEnv } from "node:util";
import { type Access, readAccess } from "./access.ts";
import { parseAddress } from "./address.ts";
import { allowedReads } from "./allowed_reads.ts";
import { badArgument, Failure, messageOf, unlessThrows } from "./failure.ts";
import { checkHostLimits } from "./hosts.ts";
import { HTTP_FLAGS, type HttpOptions, httpOptions } from "./http_options.ts";

const TOOLSETS = ["ui", "testing", "data", "server"] as const;
export type Toolset = typeof TOOLSETS[number];

const PLUGINS = ["odooly"] as const;
export type Plugin = typeof PLUGINS[number];

export const COMMANDS = ["doctor", "run", "approve", "crawl", "call", "record"];
const APPROVING = ["destructive", "none"] as const;

export const DEFAULT_URL = "http://localhost:8069";
export const MAX_TIMEOUT_MS = 3_600_000;

/** Everything that is fixed at launch. */
export interface Config {
  url?: string;
  db?: string;
  login?: string;
  password?: string;
  access: Access;
  allowRemote: boolean;
  allowJs: boolean;
  timeoutMs: number;
  headless: boolean;
  attach?: string;
  browser?: string;
  userDataDir?: string;
  /** The env file that had variables, if any. */
  envFile?: string;
  outputDir: string;
  videoDir?: string;
  /** If set, files are uploaded from these folders only, and not from the working folder or the client's roots. */
  uploadDirs?: string[];
  auditLog?: string;
  /** Left out on stdio. */
  http?: HttpOptions;
  httpToken?: string;
  toolsets: Toolset[];
  readOnly: boolean;
  /** The methods, routes and server actions that the user vouches for under `readOnly`. */
  allowRead: string[];
  /** Whether deletions through the screen or `orm_call` wait for a person. Left out, they do on a remote Odoo. */
  approve?: typeof APPROVING[number];
  approvalsDir: string;
  /** How long an approval can be decided and used. */
  approvalMs: number;
  /** Whether the server's secrets are shown. */
  revealsSecrets: boolean;
  plugins: Plugin[];
  /** The one machine that the server tools work on. */
  host?: string;
  /** Whether each call names its machine. */
  multi: boolean;
  hostFilter?: string;
  hostFile?: string;
}

/** The flags that only `run` and `crawl` take, as they were typed. */
export interface RunFlags {
  jobs?: string;
  shard?: string;
  junit?: string;
  compare?: string;
  var?: string[];
}

export interface Invocation {
  config: Config;
  /** The arguments that are not flags. */
  words: string[];
  runFlags: RunFlags;
  /** All of them, as they were typed. */
  flags: ReturnType<typeof parseFlags>["values"];
  environment: Variables;
  /** The variables of the env file. */
  inFile: Variables;
  help: boolean;
  version: boolean;
}

export type Variables = Record<string, string | undefined>;

const RUN_FLAGS = {
  "jobs": { type: "string" },
  "shard": { type: "string" },
  "junit": { type: "string" },
  "compare": { type: "string" },
  "var": { type: "string", multiple: true },
} as const;

const CALL_FLAGS = {
  "session": { type: "string" },
  "serve": { type: "boolean" },
  "skill": { type: "boolean" },
} as const;

export const FLAGS = {
  ...RUN_FLAGS,
  ...CALL_FLAGS,
  ...HTTP_FLAGS,
  "audit-log": { type: "string" },
  "headless": { type: "boolean" },
  "attach": { type: "string" },
  "browser": { type: "string" },
  "user-data-dir": { type: "string" },
  "env-file": { type: "string" },
  "output-dir": { type: "string" },
  "toolsets": { type: "string" },
  "read-only": { type: "boolean" },
  "allow-read": { type: "string", multiple: true },
  "allow-origin": { type: "string", multiple: true },
  "approve": { type: "string" },
  "include-sensitive-information": { type: "boolean" },
  "enable-plugins": { type: "string", multiple: true },
  "multi": { type: "boolean" },
  "host-filter": { type: "string" },
  "host-file": { type: "string" },
  "help": { type: "boolean", short: "h" },
  "version": { type: "boolean" },
} as const;

/** The variables of an env file, under upper-case names. Only a file that was asked for by name has to exist. */
export function readEnvFile(path: string | undefined): Variables {
  // Checked instead of caught: in a large bundle, the first exception takes a fifth of the start-up time.
  if (path === undefined && !existsSync(".env")) return {};
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(Deno.readFileSync(path ?? ".env"));
    const entries = Object.entries(parseEnv(text.replace(/\r\n?/g, "\n")));
    return Object.fromEntries(entries.map(([name, value]) => [name.toUpperCase(), value]));
  } catch (error) {
    if (path === undefined && error instanceof Deno.errors.IsADirectory) return {};
    throw new Failure("bad_argument", `Cannot read ${path ?? ".env"} as UTF-8 text: ${messageOf(error)}`);
  }
}

function isOn(variables: Variables, name: string): boolean {
  const value = variables[name]?.trim().toLowerCase() ?? "";
  if (["1", "true", "yes", "on"].includes(value)) return true;
  if (["", "0", "false", "no", "off"].includes(value)) return false;
  throw new Failure("bad_argument", `${name} must be 1 or 0.`);
}

function msOf(variables: Variables, name: string, byDefault: number, most: number): number {
  const ms = Number(variables[name] || byDefault);
  if (Number.isInteger(ms) && ms > 0 && ms <= most) return ms;
  throw new Failure("bad_argument", `${name} must be whole milliseconds, from 1 to ${most}.`);
}

function nameOf<Name extends string>(flag: string, given: string, known: readonly Name[]): Name {
  const name = known.find((name) => name === given.trim().toLowerCase());
  return name ?? badArgument(`--${flag} takes ${known.join(", ")}; not "${given}".`);
}

function namesOf<Name extends string>(flag: string, list: string, known: readonly Name[]): Name[] {
  return list.split(",").map((given) => nameOf(flag, given, known));
}

function parseFlags(args: string[]) {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new Failure("bad_argument", `${messageOf(error).split(". ")[0]}. See --help.`);
  }
}

/** @throws `bad_argument` for a flag, variable or env file that cannot be understood. */
export function readInvocation(args: string[], environment: Variables): Invocation {
  const { values: flags, positionals } = parseFlags(args);
  const stray = !["run", "crawl"].includes(positionals[0]) && !flags.help &&
    Object.keys(RUN_FLAGS).find((name) => name in flags);
  if (stray) throw new Failure("bad_argument", `--${stray} is a flag of "odoo-hands run". See --help.`);
  const isCall = positionals[0] === "call";
  const ofCall = !isCall && !flags.help && Object.keys(CALL_FLAGS).find((name) => name in flags);
  if (ofCall) badArgument(`--${ofCall} is a flag of "odoo-hands call". See --help.`);
  const inFile = readEnvFile(flags["env-file"]);
  const variables = { ...inFile, ...environment };
  const hasDisplay = Deno.build.os !== "linux" || Boolean(environment.DISPLAY || environment.WAYLAND_DISPLAY);
  const host = positionals.length === 1 && !COMMANDS.includes(positionals[0]) ? positionals.pop() : undefined;
  const httpToken = variables.ODOO_MCP_HTTP_TOKEN?.trim() || undefined;
  // A client starts the server in any folder, so a path in the env file starts from that file.
  const caFolder = environment.ODOO_CA_FILE ? "." : dirname(flags["env-file"] ?? ".env");
  const config: Config = {
    url: variables.ODOO_URL || undefined,
    db: variables.ODOO_DB || undefined,
    login: variables.ODOO_LOGIN || undefined,
    password: variables.ODOO_PASSWORD || undefined,
    access: readAccess(variables, {
      origin: unlessThrows(() => parseAddress(variables.ODOO_URL || DEFAULT_URL).origin),
      caFile: variables.ODOO_CA_FILE && resolve(caFolder, variables.ODOO_CA_FILE),
      allowOrigins: flags["allow-origin"] ?? [],
    }),
    allowRemote: isOn(variables, "ODOO_MCP_ALLOW_REMOTE"),
    allowJs: isOn(variables, "ODOO_MCP_ALLOW_JS"),
    timeoutMs: msOf(variables, "ODOO_MCP_TIMEOUT_MS", 30_000, MAX_TIMEOUT_MS),
    headless: flags.headless ?? !hasDisplay,
    attach: flags.attach,
    browser: flags.browser,
    userDataDir: flags["user-data-dir"] && resolve(flags["user-data-dir"]),
    envFile: Object.keys(inFile).length ? flags["env-file"] ?? ".env" : undefined,
    outputDir: resolve(flags["output-dir"] ?? "."),
    videoDir: variables.ODOO_MCP_VIDEO_DIR ? resolve(variables.ODOO_MCP_VIDEO_DIR) : undefined,
    auditLog: flags["audit-log"] === undefined ? undefined : resolve(flags["audit-log"]),
    http: isCall ? undefined : httpOptions(flags, httpToken),
    httpToken,
    toolsets: namesOf("toolsets", flags.toolsets ?? `ui,testing,data${host || flags.multi ? ",server" : ""}`, TOOLSETS),
    readOnly: flags["read-only"] ?? false,
    allowRead: allowedReads(flags["allow-read"] ?? [], flags["read-only"] ?? false),
    approve: flags.approve === undefined ? undefined : nameOf("approve", flags.approve, APPROVING),
    // Not in the working folder, which an agent can often write to by other means.
    approvalsDir: resolve(variables.ODOO_MCP_APPROVALS_DIR || join(homedir(), ".odoo-hands", "approvals")),
    approvalMs: msOf(variables, "ODOO_MCP_APPROVAL_MS", 3_600_000, 604_800_000),
    revealsSecrets: flags["include-sensitive-information"] ?? false,
    plugins: (flags["enable-plugins"] ?? []).flatMap((list) => namesOf("enable-plugins", list, PLUGINS)),
    host,
    multi: flags.multi ?? false,
    hostFilter: flags["host-filter"],
    hostFile: flags["host-file"] && resolve(flags["host-file"]),
  };
  checkHostLimits(config);
  const { help = false, version = false } = flags;
  return { config, words: positionals, runFlags: flags, flags, environment, inFile, help, version };
}
