/** Calls, one at a time and in the order in which they came. */
import { Deadline, until } from "../../core/deadline.ts";
import { Emitter } from "../../core/emitter.ts";
import type { Data, Result } from "../../core/result.ts";
import type { ActionEvents } from "../screen/events.ts";
import { Audit, type ToolRequest } from "./audit.ts";
import { Call } from "./call.ts";
import { CancelledCall, isSameCall } from "./cancelled.ts";
import type { Session } from "./session.ts";

export interface Job extends ToolRequest {
  run(call: Call): Promise<Data | void>;
  /** How to get the rest of a result that had to be cut. */
  more: string;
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
    const events = new Emitter<ActionEvents>();
    const run = (): Promise<Result> => this.#run(job, job.mayComeAgain ? stop.signal : cancelled, events);
    const result = this.#last.then(() => this.audit?.record(job, events, cancelled, run) ?? run()).finally(() => {
      this.#open.delete(stop);
      this.onCallEnd?.();
    });
    this.#last = result.catch(() => {});
    return result;
  }

  #passOnCancel(): void {
    if (!this.#running?.job.cancelled?.aborted) return;
    const { job, deadline } = this.#running;
    deadline.cancel(this.#open.values().some((other) => !other.cancelled?.aborted && !isSameCall(other, job)));
  }

  /** Cancels the calls that are left, and ends the browser. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const stop of this.#open.keys()) stop.abort();
    await this.session.connector.close();
    await until(this.#last, AbortSignal.timeout(CLOSING_MS)).catch(() => {});
    // One of those calls may have been starting a browser.
    await this.session.connector.close();
    this.session.recording?.[Symbol.dispose]();
  }

  async #run(job: Job, stopped: AbortSignal, events: Emitter<ActionEvents>): Promise<Result> {
    const { tool, acts, run, more, cancelled, progress, ask } = job;
    for (const signal of [stopped, cancelled]) signal?.throwIfAborted();
    const earlier = this.#cancelled;
    const isRepeat = earlier && isSameCall(earlier.request, job);
    if (isRepeat || acts) this.#cancelled = undefined;
    if (isRepeat && earlier.outcome) return earlier.outcome;
    using deadline = new Deadline(this.session.config.timeoutMs, stopped);
    this.#running = { job, deadline };
    const report = (message: string): void => progress?.(this.session.masker.text(message));
    const heartbeat = setInterval(() => report(`Waiting for ${deadline.waitingFor}`), HEARTBEAT_MS);
    const ended = new AbortController();
    this.session.approvals.ask = ask && ((question, ms) => {
      deadline.waitingFor = "a person's answer";
      return deadline.without(() => ask(question, AbortSignal.any([deadline.signal, ended.signal]), ms));
    });
    try {
      const call = new Call(this.session, deadline, events, report);
      const result = await call.run(async () => {
        this.audit?.requireLog();
        if (isRepeat) await earlier.takeUp(call);
        else earlier?.tell(call);
        return await run(call);
      }, { tool, acts, more });
      if (acts && cancelled?.aborted) this.#cancelled = new CancelledCall(job, call, result);
      return result;
    } finally {
      this.#running = undefined;
      clearInterval(heartbeat);
      this.session.approvals.ask = undefined;
      ended.abort();
    }
  }
}
