/** The gestures of one call as the moves of a tour, with a wait wherever Odoo had work to do in between. */
import type { Assertion } from "../../../profiles/profile.ts";
import { addressOfView } from "../../../profiles/tours/dialects.ts";
import type {
  Gesture,
  TourRun,
  TourState,
  TourStep,
  Trigger,
  WaitCondition,
} from "../../../profiles/tours/gestures.ts";
import { messageOf } from "../../core/failure.ts";
import type { MenuEntry } from "../../core/menu_path.ts";
import { lowered } from "../../core/values.ts";
import type { Handle } from "../../page/protocol.ts";
import type { Screen } from "../screen/screen.ts";

/** A gesture whose consequences have not been looked at yet. */
interface Pending {
  step?: TourStep;
  waitConditions: WaitCondition[];
  field?: string;
  requests: number;
  documents: number;
  layer: number;
}

const keyOf = ({ trigger }: WaitCondition): string => JSON.stringify(trigger);
const PAGE: Trigger = [{ css: "body" }];

export class GestureLog {
  readonly gestures: Gesture[] = [];
  /** The clicks that later steps rely on even if this call fails, such as that on a tab. */
  readonly lasting: Gesture[] = [];
  #pending?: Pending;
  #focus?: { what: string; trace: TourState };

  /** `avoided` are the names that Odoo made up in this run. `isMuted` tells of the dialog on top. */
  constructor(readonly avoided: string[], readonly isMuted: (screen: Screen) => boolean) {}

  /** The screen before a gesture on `el`. It is also what the gesture before has led to. */
  async trace(screen: Screen, el?: Handle): Promise<TourState> {
    const trace = screen.tab.dialog ? { waitConditions: [] } : await screen.profile.tourState(el ?? null, this.avoided);
    const pending = this.#pending;
    this.#pending = undefined;
    if (!pending) return trace;
    if (pending.step && screen.tab.documents > pending.documents) pending.step.unloads = true;
    if (screen.connection.odooTab.traffic.started === pending.requests && screen.layer === pending.layer) return trace;
    const known = new Set(pending.waitConditions.map(keyOf));
    const isNews = (condition: WaitCondition): boolean =>
      !known.has(keyOf(condition)) && (!condition.field || condition.field !== pending.field) &&
      !this.avoided.some((name) => keyOf(condition).includes(name));
    const news = trace.waitConditions.filter(isNews);
    const condition = news.find(({ after }) => after && after === pending.step?.trigger.at(-1)?.css) ??
      news.find(({ isOnlyAfter }) => !isOnlyAfter);
    if (condition) {
      this.gestures.push({ does: "wait", trigger: condition.trigger, words: `Wait until ${condition.words}` });
    }
    return trace;
  }

  /** Has to be called before the gesture can have had any effect. */
  #watch(screen: Screen, { waitConditions, field }: TourState, step?: TourStep): void {
    const { tab, layer, connection } = screen;
    this.#pending = {
      step,
      waitConditions,
      field,
      layer,
      documents: tab.documents,
      requests: connection.odooTab.traffic.started,
    };
  }

  /** Notes a gesture that is about to be made. @returns a way to take it back, should it miss. */
  add(screen: Screen, trace: TourState, words: string, gesture: TourRun): () => void {
    const { length } = this.gestures;
    const { trigger } = trace;
    if (!trigger) this.gap(`no trigger reaches into a frame (${lowered(words)})`);
    else if (!this.isMuted(screen)) {
      const step = { ...gesture, words, trigger };
      this.gestures.push(step);
      this.#watch(screen, trace, step);
    }
    return () => {
      this.gestures.length = length;
      this.#pending = undefined;
    };
  }

  /** A check that held, with what shows it. */
  async prove(screen: Screen, words: string, assertion: Assertion | undefined): Promise<void> {
    await this.rest(screen);
    const trigger = assertion && !screen.tab.dialog ? await screen.profile.triggerOfAssertion(assertion) : undefined;
    const isSteady = !this.avoided.some((name) => JSON.stringify(trigger ?? "").includes(name));
    if (trigger && isSteady) this.gestures.push({ does: "wait", trigger, words: `Check ${words}` });
    else this.gap(`${trigger ? "another run has another name" : "no trigger shows it"} (${words})`);
  }

  /** Text that is put into a rich text editor, whose markup a tour cannot keep. */
  async paste(screen: Screen, what: string, el: Handle, text: string, hasMarkup: boolean): Promise<void> {
    if (hasMarkup || !text) this.gap(`a tour's editor takes one paragraph of plain text (${lowered(what)})`);
    if (text) this.add(screen, await this.trace(screen, el), `Write into ${lowered(what)}`, { does: "editor", text });
  }

  markLasting(): void {
    const click = this.gestures.findLast(({ does }) => does === "click");
    if (click) this.lasting.push(click);
  }

  gap(why: string): void {
    const last = this.gestures.at(-1);
    if (last?.does !== "gap" || last.why !== why) this.gestures.push({ does: "gap", why });
  }

  focus(what: string, trace: TourState): void {
    this.#focus = { what: lowered(what), trace };
  }

  type(screen: Screen, text: string, isSecret: boolean): void {
    const { what, trace } = this.#focus!;
    if (isSecret && text) return this.gap(`a password is not written into a tour (${what})`);
    this.add(screen, trace, text ? `Type "${text}" into ${what}` : `Clear ${what}`, { does: "edit", text });
  }

  /** The text that was typed last is committed. */
  leave(): void {
    const last = this.gestures.at(-1);
    if (last?.does === "edit") last.away = this.#focus?.trace.away;
  }

  async press(screen: Screen, key: string): Promise<void> {
    if (!this.#focus) return;
    const trace = { ...await this.trace(screen), trigger: this.#focus.trace.trigger };
    this.add(screen, trace, `Press ${key}`, { does: "press", text: key });
  }

  async choose(screen: Screen, what: string, el: Handle, index: number): Promise<void> {
    const trace = await this.trace(screen, el);
    this.add(screen, trace, `Choose ${lowered(what)}`, { does: "select", text: trace.options?.[index] ?? "" });
  }

  async drag(screen: Screen, words: string, el: Handle, to: Handle): Promise<void> {
    const { trigger = PAGE } = await this.trace(screen, to);
    this.add(screen, await this.trace(screen, el), words, { does: "drag", to: trigger });
  }

  /** After a navigation the tour waits for whatever tells the screen best, since it may have come from anywhere. */
  #arrive(screen: Screen, step?: TourStep): void {
    this.#watch(screen, { waitConditions: [] }, step);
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
    this.gestures.push({ does: "menu", app: first, entries: rest });
    this.#arrive(screen);
  }

  visit(screen: Screen, words: string, url: string): void {
    const step: TourStep = { does: "visit", text: url, words, trigger: PAGE, unloads: true };
    this.gestures.push(step);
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
