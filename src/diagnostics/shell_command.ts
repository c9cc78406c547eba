/** The command with which a person opens Odoo's shell on an instance. */
import { PG_VARIABLES } from "../../profiles/server.ts";
import { Failure } from "../core/failure.ts";
import type { Target } from "../core/hosts.ts";
import { type Data, terse } from "../core/result.ts";
import type { Instance } from "./instance.ts";
import { settingsOf } from "./settings.ts";
import { quote } from "./shell.ts";

/** The options that say where the code and the data are. All others are about serving, or would update modules. */
const KEPT = ["addons-path", "data-dir", "db_host", "db_port", "db_user"];
const VARIABLES = ["PYTHONPATH", "PGHOST", "PGPORT", "PGUSER"];

const line = (words: string[]): string => words.map(quote).join(" ");

export async function shellCommand(
  instance: Instance,
  { host, port }: Target,
  hostFile?: string,
): Promise<Data> {
  const settings = await settingsOf(instance);
  const { version, release, launcher, folder, user, variables, file, flags, options, sections } = settings;
  if (!release.hasShell) throw new Failure("unsupported", `Odoo ${version} has no shell command.`);
  if (!launcher.length) throw new Failure("not_found", `How ${instance.name} starts Odoo is known only while it runs.`);
  const given = KEPT.flatMap((flag) => {
    const value = flags[flag.replace("-", "_")];
    return value ? [`--${flag}=${value}`] : [];
  });
  const database = options.db_name?.split(",")[0];
  const assigned = VARIABLES.filter((name) => variables[name]).map((name) => `${name}=${variables[name]}`);
  // A variable of the person's session would win over the instance's file.
  const present = (await instance.shell.run("env | cut -d= -f1")).out.split("\n");
  const unset = Object.values(PG_VARIABLES).filter((name) => present.includes(name) && !variables[name]);
  const environment = [...unset.flatMap((name) => ["-u", name]), ...assigned];
  const config = file || flags.config;
  const odoo = [
    ...environment.length ? ["env", ...environment] : [],
    ...launcher,
    "shell",
    ...config ? ["-c", config] : [],
    ...given,
    "-d",
    database || "DATABASE",
    release.noHttpFlag,
  ];
  const isOther = user && !instance.container && user !== (await instance.shell.run("id -un")).out.trim();
  const there = instance.container
    ? line(["docker", "exec", "-it", "-w", folder, instance.container, ...odoo])
    : `cd ${quote(folder)} && ${line([...isOther ? ["sudo", "-H", "-u", user] : [], ...odoo])}`;
  const ssh = ["ssh", "-t", ...hostFile ? ["-F", hostFile] : [], ...port ? ["-p", `${port}`] : []];
  const password = options.db_password || variables.PGPASSWORD;
  const note = [
    !database && "Replace DATABASE with one of instance_databases.",
    password && password !== sections.options?.db_password && "The database's password is left out: add it with -w.",
  ].filter(Boolean).join(" ");
  return { command: host ? line([...ssh, host, there]) : there, ...terse({ note }) };
}
