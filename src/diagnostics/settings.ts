/** What an instance runs with: its version, environment and options. */
import { posix } from "node:path";
import {
  CONFIG_VARIABLES,
  HOME_CONFIGS,
  optionsOfEnvironment,
  RELEASE_FILES,
  versionIn,
} from "../../profiles/server.ts";
import { type Release, releaseOf } from "../../profiles/server_releases.ts";
import { launcherOf, optionsOfCommand } from "./command_line.ts";
import { type Sections, valuesOfIni } from "./ini.ts";
import type { Instance } from "./instance.ts";
import { variablesOf } from "./shell.ts";

export interface Settings {
  version?: string;
  release: Release;
  launcher: string[];
  folder: string;
  user?: string;
  variables: Record<string, string>;
  file?: string;
  /** Why the file could not be read. */
  fault?: string;
  /** The options that were given. One that is off or empty is "". */
  options: Record<string, string>;
  /** Those of them that are on the command line. */
  flags: Record<string, string>;
  /** The file's sections, which addons read too. */
  sections: Sections;
  /** The file that its standard error goes to. */
  errorFile?: string;
}

const PROCESS = `printf '%s\\0' "$([ "$1" ] && readlink "/proc/$1/cwd")" \
  "$([ "$1" ] && [ -f "/proc/$1/fd/2" ] && readlink "/proc/$1/fd/2")" \
  "$(getent passwd "\${2:-$(id -u)}" | cut -d: -f6)"
[ "$1" ] && cat "/proc/$1/environ"`;

const FIRST_FILE = `for file; do [ -e "$file" ] && { printf '%s\\0' "$file"; head -c 1000000 -- "$file"; exit; }; done
echo "$1 is missing, or closed to this user." >&2; exit 1`;

/** The sources are found where Python would find them, and are read, not run. */
const RELEASE = `cd "$1"; program=$(command -v -- "$2"); [ -f "$2" ] && program=$2
bin=$(dirname -- "$(readlink -f -- "$program")"); python=$(dirname -- "$3"); shift 3
for root in "$bin" "$@" "$bin"/../lib/python*/*-packages "$python"/../lib/python*/*-packages . "$bin/.."; do
  for file in ${RELEASE_FILES.join(" ")}; do grep -s '^version_info' -- "$root/$file" && exit; done
done`;

const plain = (options: Record<string, string>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(options).map(([name, value]) => [name, /^(False|false|None)$/.test(value) ? "" : value]),
  );

async function read({ shell, processes: [master], declared }: Instance): Promise<Settings> {
  const argv = master && launcherOf(master.argv).length ? master.argv : declared?.argv ?? [];
  const user = master?.user ?? declared?.user;
  const [cwd, errorFile, userHome, ...entries] = (await shell.run(PROCESS, `${master?.pid ?? ""}`, user ?? "")).out
    .split("\0");
  const variables = { ...declared?.variables, ...variablesOf(entries) };
  const home = variables.HOME || userHome || "/";
  const folder = cwd || declared?.folder?.replace(/^~/, home) || home;
  const at = (path: string): string => posix.resolve("/", folder, path.replace(/^~(?=\/)/, home));
  const launcher = launcherOf(argv);
  const flags = optionsOfCommand(argv);

  const named = [flags.config, ...CONFIG_VARIABLES.map((name) => variables[name])].find(Boolean);
  const config = await shell.run(FIRST_FILE, ...(named ? [named] : HOME_CONFIGS.map((name) => `~/${name}`)).map(at));
  const [file, text = ""] = config.out.split("\0");
  const sections = valuesOfIni(text);

  const addons = (flags.addons_path ?? sections.options?.addons_path)?.split(",") ?? [];
  const roots = [
    ...variables.PYTHONPATH?.split(":") ?? [],
    ...addons.flatMap((path) => [`${path}/..`, `${path}/../..`]),
  ];
  const places = [launcher.at(-1) ?? "", launcher[0] ?? "", ...roots.map((root) => at(root.trim()))];
  const version = versionIn((await shell.run(RELEASE, folder, ...places)).out) ?? variables.ODOO_VERSION;
  const release = releaseOf(version);

  const fromEnvironment = optionsOfEnvironment(release, variables);
  const { config: _, ...options } = plain({ ...sections.options, ...fromEnvironment, ...flags });
  if (options.logfile) options.logfile = at(options.logfile);
  const fault = config.code && (named || file || !cwd) ? config.err : undefined;
  return { version, release, launcher, folder, user, variables, file, fault, options, flags, sections, errorFile };
}

const known = new WeakMap<Instance, Promise<Settings>>();

export function settingsOf(instance: Instance): Promise<Settings> {
  return known.getOrInsertComputed(instance, read);
}

/** The options that differ from Odoo's defaults, or all of them. One that is off or empty is false. */
export function shownOptions(
  { options, release }: Settings,
  all: boolean,
): Record<string, string | false> {
  const { defaults } = release;
  return Object.fromEntries(
    Object.entries({ ...defaults, ...options })
      .filter(([name, value]) => all || value.toLowerCase() !== (defaults[name] ?? "").toLowerCase())
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([name, value]) => [name, value || false]),
  );
}
