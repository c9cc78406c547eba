/** Calls, one at a time and in the order in which they came. */
import { Deadline } from "../core/deadline.ts";
import type { Result } from "../core/result.ts";
import { Call, type Data } from "./call.ts";
import type { Session } from "./session.ts";

export interface Job {
  run(call: Call): Promise<Data | void>;
  /** How to get the rest of a result that had to be cut. */
  more: string;
  cancelled?: AbortSignal;
  progress?(message: string): void;
}

/** A call that takes longer than this says what it is waiting for, this often. */
const HEARTBEAT_MS = 1_000;

export class Pipeline {
  #last: Promise<unknown> = Promise.resolve();

  constructor(readonly session: Session) {}

  submit(job: Job): Promise<Result> {
    const result = this.#last.then(() => this.#run(job));
    this.#last = result.catch(() => {});
    return result;
  }

  async #run({ run, more, cancelled, progress }: Job): Promise<Result> {
    cancelled?.throwIfAborted();
    using deadline = new Deadline(this.session.config.timeoutMs, cancelled);
    const report = (message: string): void => progress?.(this.session.masker.text(message));
    const heartbeat = setInterval(() => report(`Waiting for ${deadline.waitingFor}`), HEARTBEAT_MS);
    try {
      const call = new Call(this.session, deadline, report);
      return await call.run(() => run(call), more);
    } finally {
      clearInterval(heartbeat);
    }
  }
}
