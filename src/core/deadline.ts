import { Failure } from "./failure.ts";

/** Starting a browser, loading the web client or rendering a report may take this much longer than any other action. */
export const LOADING_MS = 90_000;

class Cancelled extends Failure {
  constructor() {
    super("timeout", "The call was cancelled.");
  }
}

/** The time limit of one call. Its signal aborts with a `timeout` failure, when time is up or the call is cancelled. */
export class Deadline implements Disposable {
  /** Completes "… while waiting for", so that a timeout names its cause. */
  waitingFor = "Odoo";
  readonly #controller = new AbortController();
  #timer?: ReturnType<typeof setTimeout>;
  #isOver = false;
  #isCancelled = false;
  /**
   * What the client's cancel does. At "stop" the call ends at once. At "finish" it begins no more gestures, and waits on
   * for what is under way unless another call needs its turn. At "hold" other calls wait too.
   */
  onCancel: "stop" | "finish" | "hold" = "stop";
  /** Whether anything has been done that should not be done twice. */
  hasActed = false;

  constructor(public ms: number, stopped?: AbortSignal) {
    if (stopped?.aborted) this.#stop();
    stopped?.addEventListener("abort", () => this.#stop(), { once: true });
    this.renew();
  }

  #stop(): void {
    this.#controller.abort(new Cancelled());
  }

  get isStopped(): boolean {
    return this.signal.reason instanceof Cancelled;
  }

  /** The client has given up. `isInTheWay` says that another call is waiting. */
  cancel(isInTheWay: boolean): void {
    this.#isCancelled = true;
    if (this.onCancel === "stop" || (this.onCancel === "finish" && isInTheWay)) this.#stop();
  }

  /** @throws once the client has given up. */
  stopIfCancelled(): void {
    if (this.#isCancelled) this.#stop();
    this.signal.throwIfAborted();
  }

  /** Comes before each click, key or write. @throws once the client has given up. */
  beginGesture(): void {
    this.stopIfCancelled();
    this.hasActed = true;
  }

  /** Comes before a write of our own, whose answer is then awaited whatever the client does. */
  beginWrite(): void {
    this.beginGesture();
    this.onCancel = "hold";
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Changes the time limit of this action and the later ones, and starts the clock again. */
  limit(ms: number): void {
    this.renew(this.ms = ms);
  }

  /** Starts the clock again, for the next action of a call that has several. */
  renew(ms: number = this.ms): void {
    clearTimeout(this.#timer);
    if (this.#isOver) return;
    this.#timer = setTimeout(() => {
      const message = `Gave up after ${ms} ms while waiting for ${this.waitingFor}. Odoo may still finish: ` +
        "check with where_am_i before repeating the action, or allow more time.";
      this.#controller.abort(new Failure("timeout", message));
    }, ms);
  }

  /** Starts the clock again with time for Odoo to build its assets, which it does on first use. */
  renewForLoading(): void {
    this.renew(this.ms + LOADING_MS);
  }

  /** Stops the clock for `work`, such as waiting for a person, and then starts it again. */
  async without<T>(work: () => Promise<T>): Promise<T> {
    clearTimeout(this.#timer);
    try {
      return await work();
    } finally {
      this.renew();
    }
  }

  [Symbol.dispose](): void {
    this.#isOver = true;
    clearTimeout(this.#timer);
  }
}

/** Settles as `work` does, or rejects with the reason of the first signal that aborts. */
export function until<T>(work: Promise<T>, ...signals: AbortSignal[]): Promise<T> {
  return new Promise((resolve, reject) => {
    const release = (): void => signals.forEach((signal) => signal.removeEventListener("abort", stop));
    const stop = (): void => {
      release();
      reject(signals.find((signal) => signal.aborted)?.reason);
    };
    signals.forEach((signal) => signal.addEventListener("abort", stop));
    work.then(resolve, reject).finally(release);
    if (signals.some((signal) => signal.aborted)) stop();
  });
}

/** A condition variable: `when` waits for a condition, and checks it again after each `notify`. */
export class Waiters {
  #next = Promise.withResolvers<void>();

  notify(): void {
    this.#next.resolve();
    this.#next = Promise.withResolvers();
  }

  async when(condition: () => boolean, ...signals: AbortSignal[]): Promise<void> {
    while (!condition()) await until(this.#next.promise, ...signals);
  }
}
