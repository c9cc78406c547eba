/** Playing the steps of a scenario, one call after another. */
import { changeInWords } from "../../core/change.ts";
import type { Config } from "../../core/config.ts";
import { Deadline } from "../../core/deadline.ts";
import { type Code, messageOf } from "../../core/failure.ts";
import type { Result } from "../../core/result.ts";
import type { Step } from "../../core/step.ts";
import { nameOf } from "../../odoo/client/orm.ts";
import { MadeRecords } from "../../odoo/recording/made_records.ts";
import { Screen } from "../../odoo/screen/screen.ts";
import type { Job } from "../../odoo/session/pipeline.ts";
import type { Session } from "../../odoo/session/session.ts";
import type { Scenario } from "./read.ts";
import { mayBeRenamed, Renaming } from "./renaming.ts";
import { Scope } from "./scope.ts";
import { numberingsOf, resultValues, screenSnapshot, type Trace } from "./snapshot.ts";
import { UnsavedInput } from "./unsaved.ts";

export interface PlayOptions {
  jobFor(tool: string, args: unknown, config: Config): Job;
  cancelled: AbortSignal;
  /** Whether the form is read after each step, for a comparison. */
  traces: boolean;
}

export interface Stage extends PlayOptions {
  session: Session;
  submit(job: Job): Promise<Result>;
  /** Hears the result of each step that is played. */
  onResult?(step: number, result: Result): void;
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

/** Something that fails no step, and that a person who reads "passed" should know. */
export interface Note {
  /** The index of the step. */
  step: number;
  text: string;
  /** Set where the step's own result has said it. */
  isAltered?: boolean;
}

interface Refusal {
  code: Code;
  message: string;
  [detail: string]: unknown;
}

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

export class Player {
  readonly trace: Trace;
  readonly notes: Note[] = [];
  readonly #made = new MadeRecords();
  /** The models that a step names records of, until it is known which records they had before the run. */
  readonly #unseenModels: string[];
  readonly #unsaved = new UnsavedInput();
  readonly #scope: Scope;
  /** The journal's entries after this number belong to the latest step that acted. */
  mark = 0;
  /** What takes the place of the next step, on a version that asks other questions. */
  #standIn?: Step;

  constructor(readonly scenario: Scenario, readonly options: Stage) {
    const { session } = options;
    this.#scope = new Scope(scenario, () => session.connector.connection?.account.context.tz || undefined);
    for (const secret of this.#scope.secrets()) session.masker.add(secret);
    this.trace = { unique: this.#scope.unique, began: Date.now(), ended: Date.now(), snapshots: [], numberings: [] };
    this.#unseenModels = [...new Set(scenario.steps.flatMap(({ made = {} }) => Object.keys(made)))];
  }

  get session(): Session {
    return this.options.session;
  }

  /** Plays until a step goes wrong. */
  async play(): Promise<Stop | undefined> {
    for (const [index, step] of this.scenario.steps.entries()) {
      const stop = await this.#playStep(this.#standIn ?? step, index).catch((error) => ({
        kind: "broken" as const,
        cause: messageOf(error),
      }));
      const isLast = index === this.scenario.steps.length - 1;
      if (this.options.cancelled.aborted && (stop || !isLast)) {
        return { step: index, kind: "broken", cause: "The run was interrupted." };
      }
      if (stop?.kind === "failed") await this.#addNumberings();
      if (stop) return { step: index, ...stop };
    }
    await this.#addNumberings();
  }

  /** For a run whose screen is about to go. */
  noteUnsaved(): void {
    this.#noteDiscarded(this.scenario.steps.length - 1, this.#unsaved.since, "the scenario ends without saving");
  }

  #noteDiscarded(step: number, since: number | undefined, how: string): void {
    if (since === undefined) return;
    this.notes.push({ step, text: `Input was discarded: ${how} what was entered from step ${since + 1} on.` });
  }

  async #call({ tool, args }: Step): Promise<Result> {
    const { jobFor, submit, cancelled, session: { config } } = this.options;
    const job = jobFor(tool, args, config);
    const run: Job["run"] = async (call, submit) => {
      call.events.on(this.#unsaved.listeners());
      if (this.#unseenModels.length && tool !== "connect") {
        const screen = await call.currentScreen();
        const models = this.#unseenModels.splice(0).filter(() => !screen.connection.account.isVisitor);
        for (const model of models) {
          await this.#made.ignoreExisting(screen.orm, await new Renaming(screen).model(model));
        }
        this.#made.beginStep(screen);
      }
      return await job.run(call, submit);
    };
    return await submit({ ...job, run, cancelled });
  }

  /** What this version of Odoo calls otherwise is noted for the step. A screen that cannot be read changes nothing. */
  async #carryOver<T>(step: number, work: (renaming: Renaming) => Promise<T>): Promise<T | undefined> {
    if (!this.session.connector.live) return undefined;
    return await this.read(this.session.config.timeoutMs, async (screen) => {
      const renaming = new Renaming(screen);
      const carried = await work(renaming).catch(() => undefined);
      this.notes.push(...[...renaming.notes].map((text) => ({ step, text })));
      return carried;
    });
  }

  async #callHere(given: Step, index: number): Promise<Result> {
    const { connector } = this.session;
    const step = { ...given, args: this.#scope.fill(given.args) };
    if (!connector.connection && mayBeRenamed(step)) {
      const connected = await this.#call({ tool: "where_am_i", args: {} });
      if (!connected.body.ok) return connected;
    }
    const model = connector.connection?.scene.location.model;
    const args = step.fails === "not_found"
      ? undefined
      : await this.#carryOver(index, (renaming) => renaming.args(step));
    const result = await this.#call({ ...step, args: args ?? step.args });
    const following = this.scenario.steps[index + 1];
    const answer = result.body.ok
      ? await this.#carryOver(index, (renaming) => renaming.confirmation(model, step, following))
      : undefined;
    this.#standIn = answer?.next;
    return answer?.now ? await this.#call(answer.now) : result;
  }

  async #playStep(step: Step, index: number): Promise<Omit<Stop, "step"> | undefined> {
    const { session, options: { traces, onResult } } = this;
    const { tool } = step;
    if (tool !== "expect") this.mark = session.journal.last;
    if (tool === "connect" || tool === "disconnect") await this.#addNumberings();
    const at = Date.now();
    const result = await this.#callHere(step, index);
    onResult?.(index, result);
    const { body, changes = [] } = result;
    const refusal = body.error as Refusal | undefined ?? (body.ok ? undefined : WAITING);
    const cause = causeOf(step, refusal);
    if (cause && refusal && !session.connector.connection) return { kind: "unconnected", cause };
    if (cause && ["unreachable", "browser_lost"].includes(refusal?.code ?? "")) return { kind: "broken", cause };
    if (traces) await this.#addSnapshot(refusal, result);
    if (cause) return { kind: "failed", cause };
    for (const change of changes) {
      if (change.kind === "altered") {
        this.notes.push({ step: index, text: `${changeInWords(change)}.`, isAltered: true });
      }
    }
    // A step that was meant to time out leaves a page that cannot be read.
    if (refusal?.code === "timeout") return;
    using deadline = new Deadline(session.config.timeoutMs, this.options.cancelled);
    const { live } = session.connector;
    const screen = live && new Screen(live, deadline);
    this.#noteDiscarded(index, await this.#unsaved.afterStep(index, tool, changes, screen), "this step drops");
    if (screen) this.#made.endStep(screen, { tool, at }, changes);
    const fault = await this.#nameRecords(step, screen);
    return fault ? { kind: "failed", cause: fault } : undefined;
  }

  /** @returns why a record could not be given its name. */
  async #nameRecords({ as, made = {} }: Step, screen?: Screen): Promise<string | undefined> {
    const location = screen?.scene.location;
    if (location) this.#scope.refresh(location);
    if (as && !(location && this.#scope.name(as, location))) {
      return `No saved record is open, so none can be named "${as}".`;
    }
    for (const [given, names] of Object.entries(made)) {
      const model = screen ? await new Renaming(screen).model(given) : given;
      const ids = screen ? await this.#made.listOf(screen.orm, model, names.length) : [];
      if (!screen || ids.length !== names.length) {
        return `The run has made ${ids.length} of ${model} so far, and "made" lists ${names.length}.`;
      }
      // One may be deleted by now, or out of this user's sight. Its id is still of use.
      const rows = await screen.orm.quiet.rows(model, ids, ["display_name"]).catch(() => []);
      for (const [index, name] of names.entries()) {
        const row = rows.find(({ id }) => id === ids[index]) ?? { id: ids[index] };
        if (name) this.#scope.name(name, { model, res_id: row.id, name: nameOf(row) });
      }
    }
  }

  /** Reads the screen without making a call, which would take the place of the last action for a later `expect`. */
  async read<T>(ms: number, read: (screen: Screen) => Promise<T>): Promise<T | undefined> {
    const { connection } = this.session.connector;
    if (!connection) return undefined;
    using deadline = new Deadline(ms, this.options.cancelled);
    return await read(new Screen(connection, deadline));
  }

  async #addSnapshot(refusal: Refusal | undefined, { body, changes = [] }: Result): Promise<void> {
    const { timeoutMs } = this.session.config;
    const shown = refusal?.code === "timeout" ? undefined : await this.read(timeoutMs, screenSnapshot);
    const created = changes.flatMap((change) => change.kind === "created" ? change.ids : []);
    const { errors = [] } = body as { errors?: { message: string }[] };
    this.trace.snapshots.push({
      outcome: refusal ? `${refusal.code}: ${refusal.message}` : "ok",
      errors: refusal ? [] : errors.map(({ message }) => message),
      ids: [this.session.connector.connection?.scene.location.res_id ?? 0, ...created],
      result: resultValues(body.result, created),
      ...shown ?? { screen: "none", values: new Map() },
    });
  }

  /** Call it before a login ends, since the next user may not be allowed to read the sequences. */
  async #addNumberings(): Promise<void> {
    const { traces, session: { config } } = this.options;
    const numberings = traces ? await this.read(config.timeoutMs, numberingsOf).catch(() => []) : [];
    this.trace.numberings.push(...numberings ?? []);
  }
}
