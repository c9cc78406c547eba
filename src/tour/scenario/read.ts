/** From the text of a scenario file to steps that are fit to run, or to what is wrong with it. */
import type { z } from "zod";
import { clip } from "../../core/budget.ts";
import { type Code, CODES } from "../../core/failure.ts";
import { nearest } from "../../core/matching.ts";
import { isRecord } from "../../core/result.ts";
import { literal, type Step } from "../../core/step.ts";
import { pastingFault } from "./pasted.ts";
import { BUILT_IN, filled, isBuiltIn, NAME, referencesIn, type Scalar } from "./template.ts";
import { FORMAT_VERSION } from "./write.ts";
import { Fault, LIMITS, type Parsed, parseYaml, type Path, plainValue } from "./yaml.ts";

export interface Scenario {
  name?: string;
  /** What each variable holds in this run. A text is a template that may refer to the built-in variables. */
  variables: Map<string, Scalar>;
  steps: (Step & { line: number })[];
}

export interface ReadOptions {
  /** `isOff` marks a tool that was not switched on at launch. */
  tools: { name: string; schema: z.ZodType; isOff?: boolean }[];
  /** The value that a variable was given from outside the file. */
  given(name: string): string | undefined;
}

const FILE_KEYS = ["version", "name", "variables", "steps", "$schema"];
const STEP_KEYS = ["as", "made", "fails"];

const quoted = (text: unknown): string => JSON.stringify(clip(String(text), 60));
const near = (name: string, names: readonly string[]): string =>
  nearest(name, names, (name) => [name]).slice(0, 3).join(", ");

class Checker {
  readonly faults: Fault[] = [];
  readonly #variables = new Map<string, Scalar>();
  readonly #records = new Set<string>();

  constructor(readonly parsed: Parsed, readonly options: ReadOptions) {}

  #fault(path: Path, message: string): undefined {
    this.faults.push(new Fault(this.parsed.lineOf(path), message));
  }

  scenario(): Scenario | undefined {
    const { data } = this.parsed;
    if (!isRecord(data)) return this.#fault([], `A scenario has "version: ${FORMAT_VERSION}" and a list of "steps".`);
    const { version, name, variables, steps } = data;
    if (version !== undefined && String(version) !== String(FORMAT_VERSION)) {
      return this.#fault(["version"], `The version is ${quoted(version)}; this odoo-hands reads ${FORMAT_VERSION}.`);
    }
    for (const key of Object.keys(data).filter((key) => !FILE_KEYS.includes(key))) {
      this.#fault([key], `Unknown key ${quoted(key)}. A scenario has version, name, variables and steps.`);
    }
    if (version === undefined) this.#fault([], `The line "version: ${FORMAT_VERSION}" is missing.`);
    if (name && typeof name === "object") this.#fault(["name"], "The name must be text.");
    if (isRecord(variables)) Object.entries(variables).forEach(([name, value]) => this.#declare(name, value));
    else if (variables !== undefined && variables !== null) {
      this.#fault(["variables"], 'Write each of the variables as "name: default".');
    }
    if (!Array.isArray(steps) || !steps.length) return this.#fault(["steps"], '"steps" must list at least one step.');
    if (steps.length > LIMITS.steps) {
      return this.#fault(["steps", LIMITS.steps], `A file may hold ${LIMITS.steps} steps at most.`);
    }
    return {
      name: String(name ?? "") || undefined,
      variables: this.#variables,
      steps: steps.flatMap((step, index) => this.#step(step, ["steps", index]) ?? []),
    };
  }

  #declare(name: string, preset: unknown): void {
    const path = ["variables", name];
    if (BUILT_IN.includes(name)) return this.#fault(path, `\${${name}} is built in. Choose another name.`);
    if (!NAME.test(name)) return this.#fault(path, "The name of a variable is made of letters, digits and _.");
    this.#variables.set(name, "1");
    if (preset && typeof preset === "object") return this.#fault(path, "A default is text, a number, true or false.");
    if (referencesIn(String(preset)).some((reference) => !isBuiltIn(reference ?? ""))) {
      return this.#fault(
        path,
        "A default can refer only to ${unique}, ${today} and ${today+N}. Write $${ for the text ${.",
      );
    }
    const given = this.options.given(name);
    if (given === undefined && preset === null) {
      return this.#fault(path, `${name} has no default. Give --var ${name}=VALUE, or set ${name} in the environment.`);
    }
    if (given === undefined) return void this.#variables.set(name, preset as Scalar);
    const value = plainValue(given);
    const isOfDefaultsType = (typeof value === "number" || typeof value === "boolean") &&
      typeof value === typeof preset;
    this.#variables.set(name, isOfDefaultsType ? value : literal(given));
  }

  #step(step: unknown, path: Path): Scenario["steps"][number] | undefined {
    if (!isRecord(step)) return this.#fault(path, 'A step is a tool with its arguments, such as "save: {}".');
    const { as, fails } = step;
    const call = this.#call(step, path);
    if (fails !== undefined && !CODES.includes(fails as Code)) {
      this.#fault([...path, "fails"], `"fails" takes an error code, such as ${near(String(fails), CODES)}.`);
    }
    if (as !== undefined) this.#nameRecord(as, [...path, "as"], '"as" takes a name');
    const made = step.made === undefined ? undefined : this.#made(step.made, [...path, "made"]);
    return call && { ...call, as: as as string, made, fails: fails as Code, line: this.parsed.lineOf(path) };
  }

  #nameRecord(name: unknown, path: Path, takes: string): void {
    if (typeof name !== "string" || !NAME.test(name)) this.#fault(path, `${takes} made of letters, digits and _.`);
    else if (this.#records.has(name)) this.#fault(path, `An earlier step already names a record ${quoted(name)}.`);
    else this.#records.add(name);
  }

  #made(made: unknown, path: Path): Step["made"] {
    if (!isRecord(made) || !Object.keys(made).every((model) => /^[a-z_][\w.]*$/.test(model))) {
      return this.#fault(path, '"made" takes a model and a name for its record, such as { stock.picking: delivery }.');
    }
    const lists = Object.entries(made).map(([model, given]) => [model, [given].flat()] as const);
    for (const [model, names] of lists) {
      for (const name of names) if (name !== null) this.#nameRecord(name, [...path, model], '"made" takes names');
    }
    return Object.fromEntries(lists) as Step["made"];
  }

  #call(step: Record<string, unknown>, path: Path): Step | undefined {
    const { tools } = this.options;
    const keys = Object.keys(step).filter((key) => !STEP_KEYS.includes(key));
    if (!keys.length) return this.#fault(path, "This step names no tool.");
    const tool = tools.find(({ name }) => keys.includes(name));
    if (!tool) {
      const names = tools.map(({ name }) => name);
      return this.#fault([...path, keys[0]], `There is no tool ${quoted(keys[0])}. Nearest: ${near(keys[0], names)}.`);
    }
    for (const key of keys.filter((key) => key !== tool.name)) {
      const cure = 'Indent an argument under its tool, and begin a new step with "-".';
      this.#fault([...path, key], `Unknown key ${quoted(key)}: a step has one tool, "as", "made" and "fails". ${cure}`);
    }
    const [args, at] = [step[tool.name] ?? {}, [...path, tool.name]];
    if (tool.isOff) return this.#fault(at, `${tool.name} is switched off. See --toolsets and ODOO_MCP_ALLOW_JS.`);
    const takes = `It takes ${Object.keys((tool.schema as z.ZodObject).shape).join(", ") || "no arguments"}.`;
    if (!isRecord(args)) return this.#fault(at, `Write the arguments of ${tool.name} as { name: value }. ${takes}`);
    const known = this.faults.length;
    this.#references(args, at);
    if (this.faults.length > known) return;
    const sample = filled(args, (reference) => this.#variables.get(reference) ?? (reference.endsWith(".id") ? 1 : "1"));
    for (const issue of tool.schema.safeParse(sample).error?.issues ?? []) {
      const key = issue.code === "unrecognized_keys" ? issue.keys[0] : undefined;
      const name = issue.path.join(".");
      const hint = /expected string, received (number|boolean)/.test(issue.message) ? " Put it in quotes." : "";
      const message = key !== undefined
        ? `${tool.name} has no argument ${quoted(key)}. ${takes}`
        : issue.path.length && !Object.hasOwn(args, issue.path[0])
        ? `${tool.name} needs ${name}.`
        : `${name || "The arguments"} of ${tool.name}: ${issue.message}.${hint}`;
      this.#fault([...at, ...issue.path, ...key ? [key] : []], message);
    }
    return { tool: tool.name, args };
  }

  #references(data: unknown, path: Path): void {
    if (typeof data === "string") {
      const cause = referencesIn(data).map((reference) => this.#causeAgainst(reference)).find(Boolean);
      if (cause) this.#fault(path, cause);
    } else if (Array.isArray(data)) data.forEach((item, index) => this.#references(item, [...path, index]));
    else if (isRecord(data)) {
      for (const [key, value] of Object.entries(data)) this.#references(value, [...path, key]);
    }
  }

  #causeAgainst(reference: string | undefined): string | undefined {
    if (isBuiltIn(reference ?? "")) return;
    if (/^today\s*[+-]/.test(reference ?? "")) {
      return "Write ${today+3} or ${today-3}, in whole days and with no spaces.";
    }
    const [name, ...parts] = reference?.split(".") ?? [""];
    if (!NAME.test(name)) {
      return "A reference is ${variable}, ${record.id} or ${record.name}. Write $${ for the text ${.";
    }
    if (!parts.length && this.#variables.has(name)) return;
    if (this.#records.has(name)) {
      return ["id", "name"].includes(parts.join(".")) ? undefined : `Write \${${name}.id} or \${${name}.name}.`;
    }
    if (parts.length) return `No earlier step names a record ${quoted(name)} with "as" or "made".`;
    const names = near(name, [...this.#variables.keys(), ...BUILT_IN]);
    return `${quoted(name)} is not declared under "variables". Nearest: ${names}.`;
  }
}

function check(parse: () => Parsed, options: ReadOptions): { scenario?: Scenario; faults: Fault[] } {
  try {
    const checker = new Checker(parse(), options);
    const scenario = checker.scenario();
    const faults = checker.faults.sort((a, b) => a.line - b.line);
    return { scenario: faults.length ? undefined : scenario, faults };
  } catch (error) {
    if (error instanceof Fault) return { faults: [error] };
    throw error;
  }
}

/** The scenario, or else its faults in the order of their lines. */
export function readScenario(text: string, options: ReadOptions): { scenario?: Scenario; faults: Fault[] } {
  const checked = check(() => parseYaml(text), options);
  const cause = checked.faults.length && pastingFault(text, (text) => check(() => parseYaml(text), options).faults[0]);
  return cause ? { faults: [cause] } : checked;
}

/** The same for steps that come as data. A fault's `line` is the number of its step, or 0. No variable comes from outside. */
export function checkSteps(data: object, tools: ReadOptions["tools"]): { scenario?: Scenario; faults: Fault[] } {
  const lineOf = ([part, index]: Path): number => part === "steps" && typeof index === "number" ? index + 1 : 0;
  return check(() => ({ data: { version: FORMAT_VERSION, ...data }, lineOf }), { tools, given: () => undefined });
}
