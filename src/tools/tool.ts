/** A tool is a name, a schema and a few lines. The pipeline does the rest. */
import { z } from "zod";
import type { CardType } from "../core/cards.ts";
import type { Config, Plugin, Toolset } from "../core/config.ts";
import { Failure } from "../core/failure.ts";
import { checkNesting } from "../core/nesting.ts";
import { type Data, isRecord } from "../core/result.ts";
import { confirmingPayment } from "../odoo/actions/register/paid_orders.ts";
import type { Screen } from "../odoo/screen/screen.ts";
import type { Call } from "../odoo/session/call.ts";
import type { Job } from "../odoo/session/pipeline.ts";

/** Runs another call as a step of this one. */
type Submit = Parameters<Job["run"]>[1];

export interface Tool {
  name: string;
  description: string;
  toolset: Toolset;
  /** The plugin that brings the tool, whatever the toolsets. */
  plugin?: Plugin;
  /** `reads` changes nothing in Odoo. `edits` adds or alters. `destroys` may also delete, cancel or send. */
  effect: "reads" | "edits" | "destroys";
  schema: z.ZodType;
  /** The card that a host of MCP Apps draws its results with. */
  card?: CardType;
  /** Set when only a card may call it. */
  isForCards?: boolean;
  /** How to get the rest of a result that was cut. */
  more: string;
  /** Why the tool is switched off at launch, if it is. */
  refusal?(config: Config): string | undefined;
  /** What the audit log has in place of its arguments. */
  logged?(args: unknown): unknown;
  run(call: Call, args: unknown, submit: Submit): Promise<Data | void>;
}

export type Shape = Record<string, z.ZodType>;
export type Arguments<Input extends Shape> = z.output<z.ZodObject<Input>>;

interface Definition<Input extends Shape, Subject>
  extends
    Pick<Tool, "name" | "description" | "plugin" | "refusal" | "card" | "isForCards" | "logged">,
    Partial<Pick<Tool, "toolset" | "effect" | "more">> {
  input: Input;
  run(subject: Subject, args: Arguments<Input>, call: Call): Promise<Data | void>;
}

function parse<Input extends Shape>(name: string, schema: z.ZodObject<Input>, args: unknown): z.output<typeof schema> {
  checkNesting(args);
  // Some clients send null for an argument that they leave out.
  const isLeftOut = ([key, value]: [string, unknown]): boolean =>
    value === null && Object.hasOwn(schema.shape, key) && schema.shape[key].safeParse(undefined).success;
  const given = Object.fromEntries(Object.entries(isRecord(args) ? args : {}).filter((entry) => !isLeftOut(entry)));
  const { data, error } = schema.safeParse(given);
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) =>
    !path.length ? message : path[0] in given ? `${path.join(".")}: ${message}` : `${path.join(".")} is missing`
  );
  const takes = Object.entries(schema.shape).map(([key, type]) => key + (type.safeParse(undefined).success ? "?" : ""));
  throw new Failure("bad_argument", `${faults.slice(0, 5).join("; ")}. It is called as ${name}(${takes.join(", ")}).`);
}

/** A tool that decides for itself whether it needs the screen. */
export function defineTool<Input extends Shape>(
  { input, run, ...rest }: Omit<Definition<Input, Call>, "run"> & {
    run(call: Call, args: Arguments<Input>, submit: Submit): Promise<Data | void>;
  },
): Tool {
  const schema = z.strictObject(input);
  return {
    toolset: "ui",
    effect: "reads",
    more: "Narrow the request: get_elements takes scope, include and offset.",
    ...rest,
    schema,
    run: async (call, args, submit) => await run(call, parse(rest.name, schema, args), submit),
  };
}

/** A tool that reads the screen as it is. */
export function defineReading<Input extends Shape>(definition: Definition<Input, Screen>): Tool {
  return defineTool({
    ...definition,
    run: async (call, args) => await definition.run(await call.currentScreen(), args, call),
  });
}

/** A tool that works through the ORM, past the screen. */
export function defineData<Input extends Shape>(
  definition: Definition<Input, Screen>,
): Tool {
  return defineTool({
    toolset: "data",
    more: "Ask for fewer fields, or page with limit and offset.",
    ...definition,
    async run(call, args) {
      call.maySeeSecrets = true;
      return await definition.run(await call.pastScreen(), args, call);
    },
  });
}

interface Action<Input extends Shape> extends Definition<Input, Screen>, Partial<Pick<Call, "maySeeSecrets">> {
  /** Whether such a call belongs in the recording. */
  isStep?(args: Arguments<Input>): boolean;
  /** Whether it means the same on any screen. */
  startsAnywhere?: boolean;
  /** Whether it can answer the dialog of an earlier refusal. Any other action begins by closing that dialog. */
  answersRefusal?: boolean;
}

/** A tool that acts on the screen. Its result says what changed. A `timeout` argument replaces the deadline. */
export function defineAction<Input extends Shape>(
  { isStep = () => true, maySeeSecrets = false, startsAnywhere, answersRefusal, ...definition }: Action<Input>,
): Tool {
  return defineTool({
    effect: "edits",
    ...definition,
    async run(call, args) {
      const { timeout } = args as { timeout?: number };
      if (timeout) call.deadline.limit(timeout);
      call.maySeeSecrets = maySeeSecrets;
      const step = isStep(args) ? { tool: definition.name, args } : undefined;
      const screen = await call.beginAction(step, startsAnywhere);
      if (!answersRefusal) await screen.closeRefusal();
      return await confirmingPayment(screen, () => definition.run(screen, args, call));
    },
  });
}

/** They are checked on each call, and would only cost tokens in the list of tools. */
const BOUNDS = /^((min|max)(imum|Length|Items)|exclusiveMinimum|propertyNames)$/;

export function jsonSchemaOf(tool: Tool): Record<string, unknown> {
  const { $schema: _, additionalProperties: __, ...schema } = z.toJSONSchema(tool.schema, {
    unrepresentable: "any",
    override({ jsonSchema }) {
      for (const key of Object.keys(jsonSchema)) if (BOUNDS.test(key)) delete jsonSchema[key];
    },
  });
  return schema;
}
