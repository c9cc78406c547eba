/** All that happened, whether or not a call was running: errors by number, and changes not yet reported. */
import { clip } from "../../core/budget.ts";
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

const KEPT = 200;

export class Journal {
  #entries: Entry[] = [];
  #notes: string[] = [];
  #reported = 0;
  /** Entries from before a quiet stretch that no result has told yet. */
  #held: Entry[] = [];
  /** The number of the latest entry. */
  last = 0;
  /** Set from when the reply to a save is lost until the form is saved or discarded. */
  isSaveInDoubt = false;
  /** The notifications since the last action began. */
  readonly notices: string[] = [];

  log(entry: Omit<Entry, "n">): void {
    this.#entries.push({ n: ++this.last, ...entry, message: clip(entry.message, 4_000) });
    if (this.#entries.length > KEPT) this.#entries.shift();
  }

  fail(kind: Entry["kind"], failure: Failure, source?: string): void {
    const { exception, traceback } = failure instanceof OdooError ? failure : {} as Partial<OdooError>;
    this.log({ kind, message: failure.message, source, exception, traceback, failure });
  }

  /** A line for the next result's `changes`. */
  note(line: string): void {
    if (this.#notes.length < KEPT && this.#notes.at(-1) !== line) this.#notes.push(line);
  }

  /** Takes back a note that has turned out to be untrue. */
  retract(line: string): void {
    this.#notes = this.#notes.filter((note) => note !== line);
  }

  notice(text: string): void {
    if (this.notices.push(text) > KEPT) this.notices.shift();
  }

  hasNote(line: string): boolean {
    return this.#notes.includes(line);
  }

  since(n: number): Entry[] {
    return this.#entries.filter((entry) => entry.n > n);
  }

  /** Forgets the entries up to number `n`. */
  clear(n: number): void {
    this.#entries = this.since(n);
  }

  markReported(): void {
    this.#reported = this.last;
  }

  /** What no result has told yet. */
  drain(): { notes: string[]; entries: Entry[] } {
    const news = { notes: this.#notes, entries: [...this.#held.splice(0), ...this.since(this.#reported)] };
    this.#notes = [];
    this.markReported();
    return news;
  }

  /** Keeps what happens during `work` out of the next result. Its errors stay in the log. */
  async quietly<T>(work: () => Promise<T>): Promise<T> {
    const { notes, entries } = this.drain();
    try {
      return await work();
    } finally {
      this.drain();
      [this.#notes, this.#held] = [notes, entries];
    }
  }
}
