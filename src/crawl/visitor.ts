/** Going to one place after another, and finding out which of them a fault belongs to. */
import { clip } from "../core/budget.ts";
import { failedWith, Failure, messageOf } from "../core/failure.ts";
import type { Screen } from "../odoo/screen/screen.ts";
import type { Entry } from "../odoo/tab/journal.ts";
import { makeWay, reload, within } from "./fresh_start.ts";
import type { Finding, Move, Place, Visit } from "./places.ts";

const MESSAGE_LENGTH = 300;
/** An error that comes this long after a place was opened may still be that place's. */
const LATE_MS = 5_000;
const MOST_SUSPECTS = 4;

/** Adds the evidence to a finding, while the screen shows it. */
export type Documenter = (finding: Finding, moves: Move[], title: string) => Promise<void>;

type Outcome = Pick<Visit, "ms" | "finding" | "reason" | "once">;

interface Visited {
  place: Place;
  visit: Visit;
  title: string;
  endedAt: number;
}

/** The server's words come before the script errors and dialogs that follow from them. */
function findingAmong(entries: Entry[]): Finding | undefined {
  const faults = entries.filter(({ kind, failure }) => failure ? failure.code !== "forbidden" : kind === "script");
  const fault = faults.find(({ kind }) => kind === "rpc") ?? faults.find(({ kind }) => kind === "script") ?? faults[0];
  return fault &&
    { error: clip(fault.message, MESSAGE_LENGTH) || "Odoo failed, and gave no reason.", traceback: fault.traceback };
}

function leadsOnTo(from: Place, to: Place): boolean {
  const shared = from.family && from.family === to.family ? from.moves.slice(0, -1) : from.moves;
  return shared.length === to.moves.length - 1 && shared.every((move, at) => move === to.moves[at]);
}

export class Visitor {
  /** Where the screen is. `fresh` is a client that was just loaded, and `spoilt` one that has to be. */
  #at: Place | "fresh" | "spoilt" = "spoilt";
  /** The journal's entries up to this number have been judged. */
  #mark = 0;
  /** The latest first. */
  #recent: Visited[] = [];

  constructor(readonly screen: Screen, readonly document: Documenter) {}

  /** The client keeps the menus and views that it has seen, which may have changed since. */
  async startAfresh(): Promise<void> {
    await reload(this.screen);
    [this.#at, this.#mark] = ["fresh", this.screen.journal.last];
  }

  /** Closes what the last place has left open. */
  async tidy(): Promise<void> {
    if (this.#at === "fresh") return;
    if (this.#at === "spoilt" || !await makeWay(this.screen)) await this.startAfresh();
  }

  /** @throws what is not the place's doing: a lost login or browser. */
  #takeEntries(thrown?: unknown): Entry[] {
    const { journal, signal } = this.screen;
    signal.throwIfAborted();
    const entries = journal.since(this.#mark);
    this.#mark = journal.last;
    for (const error of [thrown, ...entries.map(({ failure }) => failure)]) {
      if (failedWith(error, "login_failed", "browser_lost")) throw error;
    }
    return entries;
  }

  #make(move: Move): Promise<Outcome> {
    return within(this.screen, this.screen.deadline.ms, async (own) => {
      const began = performance.now();
      const came = await move.run(own).catch((error: unknown) => Object(error) as Error);
      const ms = Math.round(performance.now() - began);
      const entries = this.#takeEntries(came);
      const finding = findingAmong(entries);
      if (finding) return { ms, finding };
      if (failedWith(came, "timeout")) {
        const error = `It did not open within ${own.deadline.ms} ms: still waiting for ${own.deadline.waitingFor}.`;
        return { ms, finding: { error } };
      }
      const refusal = entries.find(({ failure }) => failure?.code === "forbidden")?.message;
      const reason = refusal ?? (came instanceof Error ? messageOf(came).split("\n")[0] : came);
      const isScriptError = came instanceof Error && !(came instanceof Failure) && move.step.tool === "open_menu";
      return isScriptError
        ? { ms, finding: { error: String(reason) } }
        : { ms, reason: reason ? clip(reason, MESSAGE_LENGTH) : undefined };
    });
  }

  async #goTo(place: Place): Promise<Outcome> {
    const isNext = typeof this.#at === "object" && leadsOnTo(this.#at, place);
    if (!isNext) await this.tidy();
    this.#at = "spoilt";
    let outcome: Outcome = { ms: 0 };
    for (const move of isNext ? place.moves.slice(-1) : place.moves) {
      outcome = await this.#make(move);
      if (outcome.finding || outcome.reason) return outcome;
    }
    this.#at = place;
    return outcome;
  }

  /** Stays where it is for at most that long. @returns the fault that came meanwhile. */
  async #awaitFault(ms: number): Promise<Finding | undefined> {
    const hasCome = (): boolean => Boolean(findingAmong(this.screen.journal.since(this.#mark)));
    await within(this.screen, ms, async (own) => {
      while (!hasCome()) await own.page.nextFrame();
      await own.waitForIdle();
    }).catch(() => {});
    return findingAmong(this.#takeEntries());
  }

  /** For a fault that `place` does not have by itself. @returns whether an earlier place has turned out to cause it. */
  async #blameEarlier(place: Place, cameAt: number): Promise<boolean> {
    const blame = async (
      { visit, title }: Visited,
      finding: Finding,
      moves: Move[],
      when: string,
    ): Promise<boolean> => {
      visit.finding ??= { ...finding, error: `${finding.error} (${when})` };
      await this.document(visit.finding, moves, title);
      this.#at = "spoilt";
      return true;
    };
    for (const suspect of this.#recent.filter(({ endedAt }) => cameAt - endedAt < LATE_MS)) {
      await this.startAfresh();
      const late = (await this.#goTo(suspect.place)).finding ?? await this.#awaitFault(2 * (cameAt - suspect.endedAt));
      if (late) return await blame(suspect, late, suspect.place.moves, "a moment after it has opened");
      const onLeaving = suspect === this.#recent[0] && (await this.#goTo(place)).finding;
      if (onLeaving) {
        return await blame(suspect, onLeaving, [...suspect.place.moves, ...place.moves], "when it is left");
      }
    }
    return false;
  }

  /** A fault counts only if it comes again in a client that has seen nothing else. `title` names the place. */
  async visit(place: Place, title: string): Promise<Visit> {
    this.screen.deadline.stopIfCancelled();
    let outcome = await this.#goTo(place);
    const [first, cameAt] = [outcome.finding, performance.now()];
    if (first) {
      outcome = await this.#goTo(place);
      if (outcome.finding) await this.document(outcome.finding, place.moves, title);
      else if (!await this.#blameEarlier(place, cameAt)) outcome.once = first.error;
      this.#recent = [];
      // Its own parts are looked for next.
      if (!outcome.finding && this.#at !== place) await this.#goTo(place);
    }
    const visit = { key: place.key, at: place.at, ...outcome };
    const visited = outcome.finding ? [] : [{ place, visit, title, endedAt: performance.now() }];
    this.#recent = [...visited, ...this.#recent].slice(0, MOST_SUSPECTS);
    return visit;
  }

  /** The time that a place takes now that Odoo has built its assets and filled its caches. */
  async timeAgain(place: Place): Promise<number> {
    return (await this.#goTo(place)).ms;
  }
}
