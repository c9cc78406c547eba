/** What has happened in Odoo, during calls and between them: the numbered error log, and the changes to report. */
import { isDeepStrictEqual } from "node:util";
import { clip } from "../../core/budget.ts";
import type { Change } from "../../core/change.ts";
import type { Failure } from "../../core/failure.ts";
import { OdooError } from "../client/rpc.ts";

export interface Entry {
  n: number;
  kind: "rpc" | "network" | "http" | "script" | "dialog" | "warning" | "notification" | "download";
  message: string;
  /** The request, or the model and method. */
  source?: string;
  exception?: string;
  traceback?: string;
  /** Set when the entry means that the action under way has failed. */
  failure?: Failure;
}

/** Writes something into the journal. */
export type Telling = (journal: Journal) => void;

const KEPT = 200;

export class Journal {
  #entries: Entry[] = [];
  #changes: Change[] = [];
  #reported = 0;
  readonly #blocked = new Set<string>();
  /** Unreported entries from before `quietly`, which the next result still has to list. */
  #held: Entry[] = [];
  /** The number of the latest entry. */
  last = 0;
  /** Set from when the reply to a save is lost until the form is saved or discarded. */
  isSaveInDoubt = false;
  /** The notifications since the last action began. */
  readonly notices: string[] = [];

  onChange?: (change: Change) => void;

  log(entry: Omit<Entry, "n">): void {
    this.#entries.push({ n: ++this.last, ...entry, message: clip(entry.message, 4_000) });
    if (this.#entries.length > KEPT) this.#entries.shift();
  }

  fail(kind: Entry["kind"], failure: Failure, source?: string): void {
    const { exception, traceback } = failure instanceof OdooError ? failure : {} as Partial<OdooError>;
    this.log({ kind, message: failure.message, source, exception, traceback, failure });
  }

  /** Adds to the next result's `changes`. */
  addChange(change: Change): void {
    this.onChange?.(change);
    // An alteration is found on the screen, and again in the database.
    const recent = change.kind === "altered" ? this.#changes : this.#changes.slice(-1);
    if (this.#changes.length < KEPT && !recent.some((other) => isDeepStrictEqual(other, change))) {
      this.#changes.push(change);
    }
  }

  get hasChanges(): boolean {
    return this.#changes.some(({ kind }) => kind !== "blocked");
  }

  note(text: string): void {
    this.addChange({ kind: "note", text });
  }

  /** Notes that a page asked for something of another origin. Each origin is named once. */
  noteBlocked(origin: string): void {
    if (this.#blocked.has(origin) || this.#blocked.size >= KEPT) return;
    this.#blocked.add(origin);
    this.addChange({ kind: "blocked", text: origin });
  }

  /** Takes back a change that has turned out not to have happened. */
  retract(change: Change): void {
    this.#changes = this.#changes.filter((other) => !isDeepStrictEqual(other, change));
  }

  /** Whether the next result will report that this record was saved, or deleted. */
  willReport(kind: "saved" | "deleted", model: string, id: number): boolean {
    return this.#changes.some((change) => change.kind === kind && change.model === model && change.ids.includes(id));
  }

  notice(text: string): void {
    if (this.notices.push(text) > KEPT) this.notices.shift();
  }

  since(n: number): Entry[] {
    return this.#entries.filter((entry) => entry.n > n);
  }

  /** Forgets the entries up to number `n`. */
  clear(n: number): void {
    this.#entries = this.since(n);
  }

  /** Forgets all that has happened. */
  reset(): void {
    this.drain();
    this.#blocked.clear();
    this.#entries.length =
      this.notices.length =
      this.#reported =
      this.last =
        0;
    this.isSaveInDoubt = false;
  }

  markReported(): void {
    this.#reported = this.last;
  }

  /** Gives what no result has reported yet, and counts it as reported. */
  drain(): { changes: Change[]; entries: Entry[] } {
    const news = { changes: this.#changes, entries: [...this.#held.splice(0), ...this.since(this.#reported)] };
    this.#changes = [];
    this.markReported();
    return news;
  }

  /** Keeps what happens during `work` out of the next result. Its errors stay in the log. */
  async quietly<T>(work: () => Promise<T>): Promise<T> {
    const { changes, entries } = this.drain();
    try {
      return await work();
    } finally {
      this.drain();
      [this.#changes, this.#held] = [changes, entries];
    }
  }
}
