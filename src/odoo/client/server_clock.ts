/** The time on Odoo's server, which need not be this machine's. It is known from the `Date` header of the replies. */

/** In milliseconds since 1970, by the server's clock. */
export interface Period {
  from: number;
  to: number;
}

const MOST_WRITES = 200;

export class ServerClock {
  /** The server is ahead by at least `least` and at most `most`. A header has whole seconds, so each reply narrows it. */
  #ahead?: { least: number; most: number };
  #writes: Period[] = [];

  /** Takes note of a reply that has just come, to a request that was sent at `sent`. */
  observe(date: string | null, sent: number, mayHaveWritten: boolean): void {
    const second = Date.parse(date ?? "");
    if (second) {
      const reply = { least: second - Date.now(), most: second + 999 - sent };
      const known = this.#ahead ?? reply;
      const both = { least: Math.max(known.least, reply.least), most: Math.min(known.most, reply.most) };
      // The two contradict each other if one of the clocks has been set.
      this.#ahead = both.least <= both.most ? both : reply;
    }
    if (!mayHaveWritten) return;
    const { from, to } = this.since(sent);
    this.#writes = [...this.#writes.slice(1 - MOST_WRITES), { from, to: second ? second + 999 : to }];
  }

  /** A period that is sure to cover the time from `start`, by this machine's clock, until `end`. */
  since(start: number, end: number = Date.now()): Period {
    const { least = 0, most = 0 } = this.#ahead ?? {};
    return { from: start + least, to: end + most };
  }

  /** When the server worked on requests that may have written, since this was last asked. */
  takeWrites(): Period[] {
    return this.#writes.splice(0);
  }
}
