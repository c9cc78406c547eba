import { z } from "zod";
import { Failure } from "../core/failure.ts";
import { permittedHosts, targetOf } from "../core/hosts.ts";
import type { Masker } from "../core/masking.ts";
import { type Data, terse } from "../core/result.ts";
import { databasesOf, type OpenDatabase, openDatabase } from "../diagnostics/databases.ts";
import { discover, instanceNamed } from "../diagnostics/discovery.ts";
import { hostStats as readStats } from "../diagnostics/host_stats.ts";
import { type Instance, rowOf } from "../diagnostics/instance.ts";
import { LEVELS, logTail } from "../diagnostics/logs.ts";
import { Machine } from "../diagnostics/machine.ts";
import { mailAudit as audit } from "../diagnostics/mail_audit.ts";
import { COMMANDS, longQueries as readActivity, namedQuery } from "../diagnostics/queries.ts";
import { learnDatabase, learnDatabasesOf, learnSettings } from "../diagnostics/secrets.ts";
import { settingsOf, shownOptions } from "../diagnostics/settings.ts";
import { shellCommand } from "../diagnostics/shell_command.ts";
import { dumpStacks } from "../diagnostics/stacks.ts";
import { odooTop, postgresTop } from "../diagnostics/top.ts";
import { count, id, name } from "./arguments.ts";
import { type Arguments, defineTool, type Shape, type Tool } from "./tool.ts";

interface Visit {
  machine: Machine;
  masker: Masker;
  hostFile?: string;
}

interface Definition<Input extends Shape, Subject> extends Pick<Tool, "name" | "description"> {
  input?: Input;
  more?: string;
  run(subject: Subject & Visit, args: Arguments<Input>): Promise<Data> | Data;
}

const port = id.refine((port) => port < 2 ** 16, "expected a port").optional();

/** A tool that works on a machine, within the pin or the filter. */
function onMachine<Input extends Shape>({ input, run, ...rest }: Definition<Input, unknown>): Tool {
  return defineTool({
    toolset: "server",
    more: "The leading rows are shown; the rest does not fit in a result.",
    ...rest,
    input: { ...input, host: name.optional(), ssh_port: port },
    async run(call, { host, ssh_port, ...args }) {
      const { config, masker } = call.session;
      call.isTechnical = true;
      const target = targetOf(config, { host, port: ssh_port });
      call.deadline.waitingFor = target.host ?? "this machine";
      await using machine = new Machine(target, config.hostFile, call.deadline.signal);
      return await run({ machine, masker, hostFile: config.hostFile }, args as Data as Arguments<Input>);
    },
  });
}

function onInstance<Input extends Shape>({ input, run, ...rest }: Definition<Input, { instance: Instance }>): Tool {
  return onMachine({
    ...rest,
    input: { name, ...input },
    async run(visit, args) {
      const instance = instanceNamed(args.name, await discover(visit.machine));
      await learnSettings(visit.masker, instance);
      return await run({ ...visit, instance }, args as Data as Arguments<Input>);
    },
  });
}

function onDatabase<Input extends Shape>(
  { input, run, ...rest }: Definition<Input, { open: OpenDatabase; instances: Instance[] }>,
): Tool {
  return onMachine({
    ...rest,
    input: { db: name, ...input, port },
    async run(visit, args) {
      const instances = await discover(visit.machine);
      for (const instance of instances) await learnSettings(visit.masker, instance);
      const open = await openDatabase(visit.machine, instances, args.db, args.port);
      const learned = await learnDatabase(visit.masker, open.database);
      return {
        port: open.port,
        ...await run({ ...visit, open, instances }, args as Data as Arguments<Input>),
        ...learned,
      };
    },
  });
}

export const listHosts = defineTool({
  name: "list_hosts",
  description: "The ssh aliases that the server tools may take as host.",
  input: {},
  toolset: "server",
  more: "The ssh config has the others.",
  run: ({ session }) => Promise.resolve({ hosts: permittedHosts(session.config) }),
});

export const hostStats = onMachine({
  name: "host_stats",
  description: "Memory, swap, load and uptime of the machine.",
  run: ({ machine }) => readStats(machine),
});

export const listInstances = onMachine({
  name: "list_instances",
  description: "The machine's Odoo instances: name, status, uptime and manager.",
  run: async ({ machine }) => ({ instances: (await discover(machine)).map(rowOf) }),
});

export const getInstance = onInstance({
  name: "get_instance",
  description: "Status, uptime and manager of one instance.",
  run: ({ instance }) => rowOf(instance),
});

export const listTop = onInstance({
  name: "list_top",
  description: "An instance's Odoo processes, with CPU and memory.",
  run: ({ instance, masker }) => ({ processes: odooTop(instance, masker) }),
});

export const instanceTop = onInstance({
  name: "instance_top",
  description: "An instance's Odoo processes and PostgreSQL backends, with CPU and memory.",
  run: async ({ instance, masker, machine }) => ({
    odoo: odooTop(instance, masker),
    ...await postgresTop(instance, machine),
  }),
});

export const instanceDatabases = onInstance({
  name: "instance_databases",
  description: "An instance's databases, and their PostgreSQL port.",
  async run({ instance }) {
    const { databases, served, port } = await databasesOf(instance);
    return { databases, ...served.length < databases.length && { served }, port };
  },
});

export const instanceVersion = onInstance({
  name: "instance_version",
  description: "An instance's Odoo version.",
  async run({ instance }) {
    const { version } = await settingsOf(instance);
    if (version) return { version };
    throw new Failure("not_found", `The sources of ${instance.name} cannot be read. See "base" in db_query's modules.`);
  },
});

export const instanceConfig = onInstance({
  name: "instance_config",
  description: "An instance's options: those that are not default (compact), or all (expand).",
  input: { mode: z.enum(["compact", "expand"]).optional() },
  async run({ instance, masker }, { mode }) {
    const settings = await settingsOf(instance);
    const { file, fault, sections: { options: _, ...sections } } = settings;
    if (fault && !settings.launcher.length) throw new Failure("not_found", `No configuration can be read. ${fault}`);
    const { note } = await learnDatabasesOf(masker, instance);
    return {
      ...terse({ file, note: fault ? `The options of its file are missing here. ${fault}` : note }),
      options: shownOptions(settings, mode === "expand"),
      ...Object.keys(sections).length && { sections },
    };
  },
});

export const instanceLogTail = onInstance({
  name: "instance_log_tail",
  description: "The last lines of an instance's log, 200 by default. " +
    "level (and above) and text keep only such entries, each with its traceback.",
  input: {
    lines: id.optional(),
    level: z.preprocess((given) => typeof given === "string" ? given.toLowerCase() : given, z.enum(LEVELS)).optional(),
    text: name.optional(),
  },
  run: async ({ instance, masker }, { lines = 200, ...filter }) => ({
    ...await learnDatabasesOf(masker, instance),
    ...await logTail(instance, Math.min(lines, 10_000), filter, masker),
  }),
});

export const instanceShellCommand = onInstance({
  name: "instance_shell_command",
  description: "The command that opens Odoo's shell on an instance, for a person to run. It is not executed.",
  run: ({ instance, machine, hostFile }) => shellCommand(instance, machine.target, hostFile),
});

export const instanceDumpStacks = onInstance({
  name: "instance_dump_stacks",
  description: "What each thread of an instance is doing, busy ones first, innermost frame first. " +
    "Sends SIGQUIT, which Odoo logs and survives.",
  run: async ({ instance, masker }) => ({ ...await learnDatabasesOf(masker, instance), ...await dumpStacks(instance) }),
});

export const longQueries = onDatabase({
  name: "long_queries",
  description: "A database's SQL that is not idle, oldest first.",
  run: async ({ open, masker }) => ({ rows: await readActivity(open, masker) }),
});

export const dbQuery = onDatabase({
  name: "db_query",
  description: "A fixed read-only query: installed modules, active crons, queue jobs by state, active users, " +
    "blocked and blocking backends, or system parameters.",
  input: { command: z.enum(COMMANDS), offset: count.optional() },
  more: "Ask again with offset.",
  async run({ open, masker }, { command, offset }) {
    const rows = await namedQuery(open, command, masker);
    return { total: rows.length, rows: rows.slice(offset) };
  },
});

export const mailAudit = onDatabase({
  name: "mail_audit",
  description: "A database's failed and waiting mails by reason, whether anything sends them, whether it is " +
    "neutralized, its outgoing servers, mail parameters, alias domains and addresses.",
  async run({ open, instances }) {
    const running = await Promise.all(instances.filter(({ processes }) => processes.length).map(settingsOf));
    return await audit(open, !running.length || running.some(({ options }) => options.max_cron_threads !== "0"));
  },
});
