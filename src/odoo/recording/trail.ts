/** The gestures of one call as the moves of a tour, with a wait wherever Odoo had work to do in between. */
import type { Claim } from "../../../profiles/profile.ts";
import { addressOfView } from "../../../profiles/tours/dialects.ts";
import type { Gesture, Move, Sign, Target, TourStep, Trace } from "../../../profiles/tours/moves.ts";
import { messageOf } from "../../core/failure.ts";
import type { MenuEntry } from "../../core/menu_path.ts";
import { lowered } from "../../core/values.ts";
import type { Handle } from "../../page/protocol.ts";
import type { Screen } from "../screen.ts";

/** A gesture whose consequences have not been looked at yet. */
interface Pending {
  step?: TourStep;
  signs: Sign[];
  field?: string;
  requests: number;
  documents: number;
  layer: number;
}

const keyOf = ({ target }: Sign): string => JSON.stringify(target);
const PAGE: Target = [{ css: "body" }];

export class Trail {
  readonly moves: Move[] = [];
  /** The clicks that later steps rely on even if this call fails, such as that on a tab. */
  readonly lasting: Move[] = [];
  #pending?: Pending;
  #focus?: { what: string; trace: Trace };

  /** `avoided` are the names that Odoo made up in this run. `isMuted` tells of the dialog on top. */
  constructor(readonly avoided: string[], readonly isMuted: (screen: Screen) => boolean) {}

  /** The screen before a gesture on `el`. It is also what the gesture before has led to. */
  async trace(screen: Screen, el?: Handle): Promise<Trace> {
    const trace = screen.tab.dialog ? { signs: [] } : await screen.look.trace(el ?? null, this.avoided);
    const pending = this.#pending;
    this.#pending = undefined;
    if (!pending) return trace;
    if (pending.step && screen.tab.documents > pending.documents) pending.step.unloads = true;
    if (screen.connection.window.traffic.started === pending.requests && screen.layer === pending.layer) return trace;
    const known = new Set(pending.signs.map(keyOf));
    const isNews = (sign: Sign): boolean =>
      !known.has(keyOf(sign)) && (!sign.field || sign.field !== pending.field) &&
      !this.avoided.some((name) => keyOf(sign).includes(name));
    const news = trace.signs.filter(isNews);
    const sign = news.find(({ after }) => after && after === pending.step?.target.at(-1)?.css) ??
      news.find(({ isOnlyAfter }) => !isOnlyAfter);
    if (sign) this.moves.push({ does: "wait", target: sign.target, words: `Wait until ${sign.words}` });
    return trace;
  }

  /** Has to be called before the gesture can have had any effect. */
  #watch(screen: Screen, { signs, field }: Trace, step?: TourStep): void {
    const { tab, layer, connection } = screen;
    this.#pending = {
      step,
      signs,
      field,
      layer,
      documents: tab.documents,
      requests: connection.window.traffic.started,
    };
  }

  /** Notes a gesture that is about to be made. @returns a way to take it back, should it miss. */
  add(screen: Screen, trace: Trace, words: string, gesture: Gesture): () => void {
    const { length } = this.moves;
    const { target } = trace;
    if (!target) this.gap(`no trigger reaches into a frame (${lowered(words)})`);
    else if (!this.isMuted(screen)) {
      const step = { ...gesture, words, target };
      this.moves.push(step);
      this.#watch(screen, trace, step);
    }
    return () => {
      this.moves.length = length;
      this.#pending = undefined;
    };
  }

  /** A check that held, with what shows it. */
  async prove(screen: Screen, words: string, claim: Claim | undefined): Promise<void> {
    await this.rest(screen);
    const target = claim && !screen.tab.dialog ? await screen.look.proof(claim) : undefined;
    const isSteady = !this.avoided.some((name) => JSON.stringify(target ?? "").includes(name));
    if (target && isSteady) this.moves.push({ does: "wait", target, words: `Check ${words}` });
    else this.gap(`${target ? "another run has another name" : "no trigger shows it"} (${words})`);
  }

  /** Text that is put into a rich text editor, whose markup a tour cannot keep. */
  async paste(screen: Screen, what: string, el: Handle, text: string, hasMarkup: boolean): Promise<void> {
    if (hasMarkup || !text) this.gap(`a tour's editor takes one paragraph of plain text (${lowered(what)})`);
    if (text) this.add(screen, await this.trace(screen, el), `Write into ${lowered(what)}`, { does: "editor", text });
  }

  markLasting(): void {
    const click = this.moves.findLast(({ does }) => does === "click");
    if (click) this.lasting.push(click);
  }

  gap(why: string): void {
    const last = this.moves.at(-1);
    if (last?.does !== "gap" || last.why !== why) this.moves.push({ does: "gap", why });
  }

  focus(what: string, trace: Trace): void {
    this.#focus = { what: lowered(what), trace };
  }

  type(screen: Screen, text: string, isSecret: boolean): void {
    const { what, trace } = this.#focus!;
    if (isSecret && text) return this.gap(`a password is not written into a tour (${what})`);
    this.add(screen, trace, text ? `Type "${text}" into ${what}` : `Clear ${what}`, { does: "edit", text });
  }

  /** The text that was typed last is committed. */
  leave(): void {
    const last = this.moves.at(-1);
    if (last?.does === "edit") last.away = this.#focus?.trace.away;
  }

  async press(screen: Screen, key: string): Promise<void> {
    if (!this.#focus) return;
    const trace = { ...await this.trace(screen), target: this.#focus.trace.target };
    this.add(screen, trace, `Press ${key}`, { does: "press", text: key });
  }

  async choose(screen: Screen, what: string, el: Handle, index: number): Promise<void> {
    const trace = await this.trace(screen, el);
    this.add(screen, trace, `Choose ${lowered(what)}`, { does: "select", text: trace.options?.[index] ?? "" });
  }

  async drag(screen: Screen, words: string, el: Handle, to: Handle): Promise<void> {
    const { target = PAGE } = await this.trace(screen, to);
    this.add(screen, await this.trace(screen, el), words, { does: "drag", to: target });
  }

  /** After a navigation the tour waits for whatever tells the screen best, since it may have come from anywhere. */
  #arrive(screen: Screen, step?: TourStep): void {
    this.#watch(screen, { signs: [] }, step);
    this.#pending!.requests = -1;
  }

  menu(screen: Screen, menu: MenuEntry, menus: MenuEntry[]): void {
    const above = (depth: number): MenuEntry =>
      menus.find(({ path }) => path.length === depth && path.every((name, level) => name === menu.path[level]))!;
    const app = above(1);
    const isHome = menu === app || app.actionId === menu.actionId;
    // The levels between a section and its entry are only headings.
    const entries = isHome ? [] : [...new Set([above(2), menu])];
    const [first, ...rest] = [app, ...entries].map(({ xmlid = "", path }) => ({ xmlid, name: path.at(-1)! }));
    if ([first, ...rest].some(({ xmlid }) => !xmlid)) return this.gap("the menu has no xmlid");
    this.moves.push({ does: "menu", app: first, entries: rest });
    this.#arrive(screen);
  }

  visit(screen: Screen, words: string, url: string): void {
    const step: TourStep = { does: "visit", text: url, words, target: PAGE, unloads: true };
    this.moves.push(step);
    this.#arrive(screen, step);
  }

  view(screen: Screen, model: string, id: number | undefined, viewType: string): void {
    this.visit(
      screen,
      `Open ${id ? `${model} ${id}` : `the ${viewType} of ${model}`}`,
      addressOfView(model, id, viewType),
    );
  }

  /** Adds the wait for the last gesture, if it needs one. */
  async rest(screen: Screen): Promise<void> {
    if (this.#pending) {
      await this.trace(screen).catch((error) =>
        this.gap(`the screen could not be read afterwards: ${messageOf(error)}`)
      );
    }
  }
}
