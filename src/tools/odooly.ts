import { z } from "zod";
import { readSections } from "../diagnostics/odooly/environments.ts";
import { sectionOfInstance } from "../diagnostics/odooly/instance.ts";
import { runScript, SCRIPTS } from "../diagnostics/odooly/scripts.ts";
import { name } from "./arguments.ts";
import { defineTool } from "./tool.ts";

const PLUGIN = { plugin: "odooly", toolset: "server" } as const;

export const listOdoolyEnvs = defineTool({
  ...PLUGIN,
  name: "list_odooly_envs",
  description: "The environments in odooly.ini on this machine.",
  input: {},
  more: "instance_odooly_env finds the environment of one instance.",
  run: async ({ session }) => ({ envs: (await readSections(session.masker)).map(({ name }) => name) }),
});

export const instanceOdoolyEnv = defineTool({
  ...PLUGIN,
  name: "instance_odooly_env",
  description: "The odooly environment that belongs to the instance of that name, and to its database db; or null.",
  input: { name, db: name.optional() },
  run: async ({ session }, { name, db }) => ({
    env: sectionOfInstance(await readSections(session.masker), name, db)?.name ?? null,
  }),
});

export const odoolyRunScript = defineTool({
  ...PLUGIN,
  name: "odooly_run_script",
  description: "Run a script on an odooly environment: queue queue_job's test job, regenerate empty app icons, " +
    "or send a real mail to the one address in to.",
  input: { script: z.enum(SCRIPTS), env: name, to: z.string().optional() },
  effect: "destroys",
  more: "Only the lists are cut: the script ran to its end.",
  run: (call, { script, env, to }) => runScript(call, script, env, to),
});
