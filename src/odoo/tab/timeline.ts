/** Where the time of one call went: to which requests, and to waiting for the page in between. */

/** `began` is by `performance.now()`. */
interface Span {
  began: number;
  ms: number;
}

export interface TimedRequest extends Span {
  /** The model and method, or the route. */
  name: string;
  /** Left out for a request of our own, which the page did not make. */
  path?: string;
}

const MOST_KEPT = 2_000;

/** The time that at least one of the spans covers. */
function covered(spans: Span[]): number {
  let [total, reached] = [0, 0];
  for (const { began, ms } of spans.toSorted((a, b) => a.began - b.began)) {
    total += Math.max(0, began + ms - Math.max(began, reached));
    reached = Math.max(reached, began + ms);
  }
  return total;
}

export class Timeline {
  /** In milliseconds since 1970. */
  began = Date.now();
  ended?: number;
  requests: TimedRequest[] = [];
  #waits: Span[] = [];

  restart(): void {
    [this.began, this.requests, this.#waits] = [Date.now(), [], []];
  }

  addRequest(request: TimedRequest): void {
    if (!this.ended && this.requests.length < MOST_KEPT) this.requests.push(request);
  }

  /** For a wait until Odoo is idle, which ends now. */
  addWait(began: number): void {
    if (!this.ended && this.#waits.length < MOST_KEPT) this.#waits.push({ began, ms: performance.now() - began });
  }

  get ms(): number {
    return (this.ended ?? Date.now()) - this.began;
  }

  /** How long at least one request was out. */
  get serverMs(): number {
    return covered(this.requests);
  }

  /** How long the page was waited for while no request was out. */
  get drawingMs(): number {
    return covered([...this.requests, ...this.#waits]) - this.serverMs;
  }

  get slowest(): TimedRequest | undefined {
    return this.requests.toSorted((a, b) => b.ms - a.ms)[0];
  }
}
