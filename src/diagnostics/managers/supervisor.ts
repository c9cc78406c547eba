import { posix } from "node:path";
import { wordsOf } from "../../core/config_text.ts";
import { valuesOfIni } from "../ini.ts";
import { type Instance, ODOO_NAME, odooUnder, tailFile } from "../instance.ts";
import type { Process } from "../processes.ts";
import type { Shell } from "../shell.ts";

const USUAL_CONFIGS = ["/etc/supervisor/supervisord.conf", "/etc/supervisord.conf"];
const USUAL_PROGRAMS = ["/etc/supervisor/conf.d/*.conf", "/etc/supervisord.d/*.ini"];

/** The arguments are patterns of file names. */
const READ = `IFS=; for pattern; do for file in $pattern; do [ -f "$file" ] && cat -- "$file"; echo; done; done`;
const CONTROL = `config=$1; shift; supervisorctl \${config:+-c "$config"} "$@"`;
/** Odoo logs to standard error, which a program may redirect to its standard output. */
const TAIL = `for stream in stderr stdout; do
  text=$(supervisorctl \${1:+-c "$1"} tail "-$3" "$2" $stream) && [ -n "$text" ] && [ "\${text#"$2: ERROR"}" = "$text" ] &&
    { printf '%s\\n' "$text"; exit; }
done; echo "supervisorctl gives no output of $2. $text" >&2; exit 1`;

type Program = Record<string, string>;

const isDaemon = ({ argv, innerPid }: Process): boolean =>
  !innerPid && posix.basename(argv[/python[\d.]*$/.test(argv[0]) ? 1 : 0] ?? "") === "supervisord";

async function configOf(shell: Shell, { pid, argv }: Process): Promise<string> {
  const [, path] = argv.join("\0").match(/\0(?:-n?c\0?|--configuration[=\0])([^\0]+)/) ?? [];
  if (!path || path.startsWith("/")) return path ?? "";
  return posix.resolve("/", (await shell.run(`readlink "/proc/$1/cwd"`, `${pid}`)).out.trim(), path);
}

async function programsOf(shell: Shell, config: string): Promise<Map<string, Program>> {
  const here = posix.dirname(config || USUAL_CONFIGS[0]);
  const read = async (patterns: string[]): Promise<string> =>
    (await shell.run(READ, ...patterns)).out.replaceAll("%(here)s", here).replace(/[ \t];.*/g, "");
  const main = await read(config ? [config] : USUAL_CONFIGS);
  const included = wordsOf(valuesOfIni(main).include?.files ?? "").map((pattern) => posix.resolve(here, pattern));
  const sections = Object.entries(valuesOfIni(main + await read([...included, ...config ? [] : USUAL_PROGRAMS])));
  const programs = sections.filter(([title]) => title.startsWith("program:"));
  return new Map(programs.map(([title, program]) => [title.slice("program:".length), program]));
}

async function instancesOf(shell: Shell, table: Process[], daemon?: Process): Promise<Instance[]> {
  const config = daemon ? await configOf(shell, daemon) : "";
  const programs = await programsOf(shell, config);
  const said = daemon ? (await shell.run(CONTROL, config, "status")).out : "";
  const listed = [...said.matchAll(/^(\S+) +([A-Z]{5,})\b *(?:pid (\d+))?/gm)];
  // Where supervisorctl is closed to this user, a program is known by its command.
  const states = listed.length
    ? listed.map(([, name, state, pid]) => ({ name, status: state.toLowerCase(), pid: Number(pid) }))
    : [...programs].map(([name, { command = "" }]) => {
      const tail = wordsOf(command).slice(1).join(" ");
      const child = tail ? table.find((p) => p.parent === daemon?.pid && p.argv.join(" ").endsWith(tail)) : undefined;
      return { name, status: child ? "running" : daemon ? "unknown" : "stopped", pid: child?.pid };
    });
  return states.map(({ name, status, pid }): Instance => {
    const program = name.split(":").reverse().map((part) => programs.get(part)).find(Boolean) ?? {};
    const file = /^(true|yes|on|1)$/i.test(program.redirect_stderr) ? program.stdout_logfile : program.stderr_logfile;
    return {
      name,
      manager: "supervisor",
      status,
      shell,
      processes: odooUnder(pid, table),
      declared: { argv: wordsOf(program.command ?? ""), folder: program.directory, user: program.user },
      output: (size) =>
        /^\/[^%]*$/.test(file) ? tailFile(shell, file, size) : shell.run(TAIL, config, name, `${size.bytes}`),
    };
  }).filter(({ name, processes }) => ODOO_NAME.test(name) || processes.length);
}

/** The programs of each running supervisord, or those that are configured when none runs. */
export async function supervisorInstances(shell: Shell, table: Process[]): Promise<Instance[]> {
  const daemons = table.filter(isDaemon);
  if (!daemons.length) return await instancesOf(shell, table);
  return (await Promise.all(daemons.map((daemon) => instancesOf(shell, table, daemon)))).flat();
}
