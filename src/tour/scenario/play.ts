/** One scenario, played in a session of its own. */
import { join, parse } from "node:path";
import type { Config } from "../../core/config.ts";
import { Deadline } from "../../core/deadline.ts";
import { type Code, messageOf } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { freePath } from "../../core/output_path.ts";
import type { Step } from "../../core/step.ts";
import { Screen } from "../../odoo/screen/screen.ts";
import { saveScreenshot } from "../../odoo/screen/screenshot.ts";
import { type Job, Pipeline } from "../../odoo/session/pipeline.ts";
import { Session } from "../../odoo/session/session.ts";
import type { Trace } from "./compare.ts";
import type { Scenario } from "./read.ts";
import { Scope } from "./scope.ts";
import { formSnapshot } from "./snapshot.ts";

export interface PlayOptions {
  config: Config;
  jobFor(tool: string, args: unknown, config: Config): Job;
  cancelled: AbortSignal;
  /** Whether the form is read after each step, for a comparison. */
  traces: boolean;
}

/** Why a scenario ended early. */
export interface Stop {
  /** The index of the step. */
  step: number;
  cause: string;
  /** `failed` is a verdict on the scenario. The others are none: Odoo or the browser was never there, or went away. */
  kind: "failed" | "unconnected" | "broken";
  traceback?: string;
  screenshot?: string;
}

/** Its texts may hold passwords, which `masker` knows. */
export interface PlayResult {
  stop?: Stop;
  trace: Trace;
  video?: string;
  masker: Masker;
}

interface Refusal {
  code: Code;
  message: string;
  [detail: string]: unknown;
}

/** A screen that does not answer within this time is not photographed. */
const PICTURE_MS = 10_000;

const WAITING: Refusal = {
  code: "forbidden",
  message: "The step waits for a person's approval. With --approve none, the screen and orm_call delete without one.",
};

function inWords({ code, message, ...details }: Refusal): string {
  const lines = Object.entries(details).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return [`${code}: ${message}`, ...lines].join("\n");
}

function causeOf({ fails }: Step, refusal: Refusal | undefined): string | undefined {
  if (refusal?.code === fails) return undefined;
  if (!refusal) return `It was meant to fail with ${fails}, and it succeeded.`;
  return fails ? `It was meant to fail with ${fails}, not with ${inWords(refusal)}` : inWords(refusal);
}

class Player {
  readonly session: Session;
  readonly trace: Trace;
  readonly #pipeline: Pipeline;
  readonly #scope: Scope;
  /** The journal's entries after this number belong to the latest step that acted. */
  #mark = 0;

  constructor(readonly file: string, readonly scenario: Scenario, readonly options: PlayOptions) {
    const session = this.session = new Session(options.config);
    session.client.name = `run ${file}`;
    this.#pipeline = new Pipeline(session);
    this.#scope = new Scope(scenario, () => session.connector.connection?.account.context.tz || undefined);
    for (const secret of this.#scope.secrets()) session.masker.add(secret);
    this.trace = { unique: this.#scope.unique, began: Date.now(), ended: Date.now(), snapshots: [] };
  }

  async play(): Promise<Stop | undefined> {
    for (const [index, step] of this.scenario.steps.entries()) {
      const stop = await this.#playStep(step).catch((error) => ({ kind: "broken" as const, cause: messageOf(error) }));
      if (this.options.cancelled.aborted) return { step: index, kind: "broken", cause: "The run was interrupted." };
      if (stop) return { step: index, ...stop, ...await this.#evidence(index) };
    }
  }

  async #playStep(step: Step): Promise<Omit<Stop, "step"> | undefined> {
    const { session, options: { jobFor, config, cancelled, traces } } = this;
    if (step.tool !== "expect") this.#mark = session.journal.last;
    const job = jobFor(step.tool, this.#scope.fill(step.args), config);
    const { body } = await this.#pipeline.submit({ ...job, cancelled });
    const refusal = body.error as Refusal | undefined ?? (body.ok ? undefined : WAITING);
    const cause = causeOf(step, refusal);
    if (cause && refusal && !session.connector.connection) return { kind: "unconnected", cause };
    if (cause && ["unreachable", "browser_lost"].includes(refusal?.code ?? "")) return { kind: "broken", cause };
    if (traces) await this.#addSnapshot(refusal, body.errors as { message: string }[]);
    if (cause) return { kind: "failed", cause };
    const location = session.connector.connection?.scene.location;
    if (location) this.#scope.refresh(location);
    if (step.as && !(location && this.#scope.name(step.as, location))) {
      return { kind: "failed", cause: `No saved record is open, so none can be named "${step.as}".` };
    }
  }

  /** Reads the screen without making a call, which would take the place of the last action for a later `expect`. */
  async #read<T>(ms: number, read: (screen: Screen) => Promise<T>): Promise<T | undefined> {
    const { connection } = this.session.connector;
    if (!connection) return undefined;
    using deadline = new Deadline(ms, this.options.cancelled);
    return await read(new Screen(connection, deadline));
  }

  async #addSnapshot(refusal: Refusal | undefined, errors: { message: string }[] = []): Promise<void> {
    const form = refusal?.code === "timeout"
      ? undefined
      : await this.#read(this.options.config.timeoutMs, formSnapshot);
    this.trace.snapshots.push({
      outcome: refusal ? `${refusal.code}: ${refusal.message}` : "ok",
      errors: refusal ? [] : errors.map(({ message }) => message),
      ...form ?? { screen: "none", values: new Map() },
    });
  }

  async #evidence(index: number): Promise<Pick<Stop, "traceback" | "screenshot">> {
    const { journal, config } = this.session;
    const entries = journal.since(this.#mark).filter(({ traceback }) => traceback);
    const { traceback } = entries.findLast(({ failure }) => failure) ?? entries.at(-1) ?? {};
    const name = `${parse(this.file).name}-step${index + 1}-${this.#scope.unique}.png`;
    const path = freePath(join(config.outputDir, "screenshots"), name);
    const save = async (screen: Screen): Promise<string> => (await saveScreenshot(screen, config.outputDir, path)).path;
    const screenshot = await this.#read(PICTURE_MS, save).catch((error) => `none (${messageOf(error)})`);
    return { traceback, screenshot };
  }
}

/** Plays until a step goes wrong, and closes the browser. */
export async function play(file: string, scenario: Scenario, options: PlayOptions): Promise<PlayResult> {
  const player = new Player(file, scenario, options);
  const stop = await player.play();
  const { session, trace } = player;
  return {
    stop,
    trace: { ...trace, ended: Date.now() },
    video: await session.connector.close(),
    masker: session.masker,
  };
}
