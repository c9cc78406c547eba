/** Calls, one at a time and in the order in which they came. Those that only read a server have a queue of their own. */
import { Deadline, until } from "../../core/deadline.ts";
import { Emitter } from "../../core/emitter.ts";
import type { Data, Result } from "../../core/result.ts";
import type { ActionEvents } from "../screen/events.ts";
import { Audit, type ToolRequest } from "./audit.ts";
import { Call } from "./call.ts";
import { CancelledCall, isSameCall } from "./cancelled.ts";
import type { Session } from "./session.ts";

export interface Job extends ToolRequest {
  /** `submit` runs another call as a step of this one. */
  run(call: Call, submit: (step: Job) => Promise<Result>): Promise<Data | void>;
  /** Whether it needs neither the browser nor the login, and so need not wait for the calls that do. */
  isApart?: boolean;
  /** How to get the rest of a result that had to be cut. */
  more: string;
  /** What the audit log has in place of the arguments. */
  logged?: unknown;
  /** Whether its tool may change anything in Odoo. */
  acts?: boolean;
  cancelled?: AbortSignal;
  /** Whether a cancel may be only the client's time limit, so that what is under way is worth finishing. */
  mayComeAgain?: boolean;
  progress?(message: string): void;
  /** Asks the person at the client for a yes or a no, where the client can. */
  ask?(question: string, signal: AbortSignal, ms: number): Promise<boolean | undefined>;
}

/** A call that takes longer than this says what it is waiting for, this often. */
const HEARTBEAT_MS = 1_000;
/** How long `close` waits for a cancelled call to end. */
const CLOSING_MS = 5_000;

export class Pipeline {
  readonly audit?: Audit;
  onCallEnd?: () => void;
  /** One for each call that is running or waiting. */
  readonly #open = new Map<AbortController, Job>();
  #running?: { job: Job; deadline: Deadline };
  /** Kept until it is repeated, or another call acts. */
  #cancelled?: CancelledCall;
  #last: Promise<unknown> = Promise.resolve();
  #lastApart: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(readonly session: Session) {
    const { auditLog } = session.config;
    if (auditLog) this.audit = new Audit(auditLog, session);
  }

  get isBusy(): boolean {
    return this.#open.size > 0;
  }

  submit(job: Job): Promise<Result> {
    const stop = new AbortController();
    if (this.#isClosed) stop.abort();
    this.#open.set(stop, job);
    job.cancelled?.addEventListener("abort", () => this.#passOnCancel(), { once: true });
    this.#passOnCancel();
    const cancelled = job.cancelled ? AbortSignal.any([job.cancelled, stop.signal]) : stop.signal;
    const run = (events: Emitter<ActionEvents>): Promise<Result> =>
      job.isApart
        ? this.#runApart(job, cancelled, events)
        : this.#run(job, job.mayComeAgain ? stop.signal : cancelled, events);
    const result = (job.isApart ? this.#lastApart : this.#last).then(() => this.#audited(job, cancelled, run)).finally(
      () => {
        this.#open.delete(stop);
        this.onCallEnd?.();
      },
    );
    if (job.isApart) this.#lastApart = result.catch(() => {});
    else this.#last = result.catch(() => {});
    return result;
  }

  #audited(job: Job, cancelled: AbortSignal, run: (events: Emitter<ActionEvents>) => Promise<Result>): Promise<Result> {
    const events = new Emitter<ActionEvents>();
    return this.audit?.record({ tool: job.tool, args: job.logged ?? job.args }, events, cancelled, () => run(events)) ??
      run(events);
  }

  #passOnCancel(): void {
    if (!this.#running?.job.cancelled?.aborted) return;
    const { job, deadline } = this.#running;
    const isWaiting = (other: Job): boolean => !other.isApart && !other.cancelled?.aborted && !isSameCall(other, job);
    deadline.cancel(this.#open.values().some(isWaiting));
  }

  /** Cancels the calls that are left, and ends the browser. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const stop of this.#open.keys()) stop.abort();
    await this.session.connector.close();
    await until(Promise.all([this.#last, this.#lastApart]), AbortSignal.timeout(CLOSING_MS)).catch(() => {});
    // One of those calls may have been starting a browser.
    await this.session.connector.close();
    this.session.recording?.[Symbol.dispose]();
  }

  /** A call that says what it is waiting for, until `stack` is disposed of. */
  #newCall(
    { progress, cancelled }: Job,
    stopped: AbortSignal,
    events: Emitter<ActionEvents>,
    stack: DisposableStack,
  ): Call {
    const deadline = stack.use(new Deadline(this.session.config.timeoutMs, stopped));
    const report = (message: string): void => progress?.(this.session.masker.text(message));
    const call = new Call(this.session, deadline, events, report, AbortSignal.any([stopped, cancelled ?? stopped]));
    const beat = (): unknown => call.hasSteps || report(`Waiting for ${deadline.waitingFor}`);
    stack.adopt(setInterval(beat, HEARTBEAT_MS), clearInterval);
    return call;
  }

  async #runApart(job: Job, stopped: AbortSignal, events: Emitter<ActionEvents>): Promise<Result> {
    stopped.throwIfAborted();
    using stack = new DisposableStack();
    const call = this.#newCall(job, stopped, events, stack);
    return await call.runApart(async () => {
      this.audit?.requireLog();
      return await job.run(call, (step) => this.submit(step));
    }, job.more);
  }

  /** A step has the turn of the call that it belongs to, and a deadline of its own. A cancel reaches it as it would alone. */
  #runStep(step: Job, outer: Job, { deadline }: Call, stopped: AbortSignal): Promise<Result> {
    const { cancelled = stopped, progress, ask } = outer;
    cancelled.throwIfAborted();
    const job = { ...step, cancelled, progress, ask };
    deadline.hasActed = true;
    return deadline.without(() =>
      this.#audited(
        job,
        cancelled,
        async (events) => (await this.#perform(job, stopped, events, { turnOf: outer })).result,
      )
    );
  }

  async #perform(
    job: Job,
    stopped: AbortSignal,
    events: Emitter<ActionEvents>,
    { turnOf = job, before }: { turnOf?: Job; before?(call: Call): unknown },
  ): Promise<{ call: Call; result: Result }> {
    const { tool, acts, run, more, ask } = job;
    using stack = new DisposableStack();
    const call = this.#newCall(job, stopped, events, stack);
    const { deadline } = call;
    stack.adopt(this.#running, (outer) => void (this.#running = outer));
    this.#running = { job: turnOf, deadline };
    const ended = stack.adopt(new AbortController(), (controller) => controller.abort());
    stack.defer(() => this.session.approvals.ask = undefined);
    this.session.approvals.ask = ask && ((question, ms) => {
      deadline.waitingFor = "a person's answer";
      return deadline.without(() => ask(question, AbortSignal.any([deadline.signal, ended.signal]), ms));
    });
    const result = await call.run(async () => {
      this.audit?.requireLog();
      await before?.(call);
      return await run(call, (step) => this.#runStep(step, job, call, stopped));
    }, { tool, acts, more });
    return { call, result };
  }

  async #run(job: Job, stopped: AbortSignal, events: Emitter<ActionEvents>): Promise<Result> {
    const { acts, cancelled } = job;
    for (const signal of [stopped, cancelled]) signal?.throwIfAborted();
    const earlier = this.#cancelled;
    const isRepeat = earlier && isSameCall(earlier.request, job);
    if (isRepeat || acts) this.#cancelled = undefined;
    if (isRepeat && earlier.outcome) return earlier.outcome;
    const before = (call: Call): unknown => isRepeat ? earlier.takeUp(call) : earlier?.tell(call);
    const { call, result } = await this.#perform(job, stopped, events, { before });
    if (acts && cancelled?.aborted) this.#cancelled = new CancelledCall(job, call, result);
    return result;
  }
}
