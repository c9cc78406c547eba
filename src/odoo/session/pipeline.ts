/** Calls, one at a time and in the order in which they came. */
import { Deadline, until } from "../../core/deadline.ts";
import { Emitter } from "../../core/emitter.ts";
import type { Data, Result } from "../../core/result.ts";
import type { ActionEvents } from "../screen/events.ts";
import { Audit, type ToolRequest } from "./audit.ts";
import { Call } from "./call.ts";
import type { Session } from "./session.ts";

export interface Job extends ToolRequest {
  run(call: Call): Promise<Data | void>;
  /** How to get the rest of a result that had to be cut. */
  more: string;
  /** Whether its tool may change anything in Odoo. */
  acts?: boolean;
  cancelled?: AbortSignal;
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
  readonly #open = new Set<AbortController>();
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
    this.#open.add(stop);
    const cancelled = job.cancelled ? AbortSignal.any([job.cancelled, stop.signal]) : stop.signal;
    const events = new Emitter<ActionEvents>();
    const run = (): Promise<Result> => this.#run({ ...job, cancelled }, events);
    const result = this.#last.then(() => this.audit?.record(job, events, cancelled, run) ?? run()).finally(() => {
      this.#open.delete(stop);
      this.onCallEnd?.();
    });
    this.#last = result.catch(() => {});
    return result;
  }

  /** Cancels the calls that are left, and ends the browser. */
  async close(): Promise<void> {
    this.#isClosed = true;
    for (const stop of this.#open) stop.abort();
    await this.session.connector.close();
    await until(this.#last, AbortSignal.timeout(CLOSING_MS)).catch(() => {});
    // One of those calls may have been starting a browser.
    await this.session.connector.close();
    this.session.recording?.[Symbol.dispose]();
  }

  async #run({ tool, acts, run, more, cancelled, progress, ask }: Job, events: Emitter<ActionEvents>): Promise<Result> {
    cancelled?.throwIfAborted();
    using deadline = new Deadline(this.session.config.timeoutMs, cancelled);
    const report = (message: string): void => progress?.(this.session.masker.text(message));
    const heartbeat = setInterval(() => report(`Waiting for ${deadline.waitingFor}`), HEARTBEAT_MS);
    const ended = new AbortController();
    this.session.approvals.ask = ask && ((question, ms) => {
      deadline.waitingFor = "a person's answer";
      return deadline.without(() => ask(question, AbortSignal.any([deadline.signal, ended.signal]), ms));
    });
    try {
      const call = new Call(this.session, deadline, events, report);
      return await call.run(async () => {
        this.audit?.requireLog();
        return await run(call);
      }, { tool, acts, more });
    } finally {
      clearInterval(heartbeat);
      this.session.approvals.ask = undefined;
      ended.abort();
    }
  }
}
