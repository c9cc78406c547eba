/** The gestures of one call as steps of a tour, with a wait wherever Odoo had work to do between two of them. */
import { addressOfView } from "../../../profiles/tours/dialects.ts";
import type {
  Gesture,
  MenuGesture,
  TourRun,
  TourState,
  TourStep,
  Trigger,
  WaitCondition,
} from "../../../profiles/tours/gestures.ts";
import type { Listeners } from "../../core/emitter.ts";
import { messageOf } from "../../core/failure.ts";
import type { MenuEntry } from "../../core/menu_path.ts";
import { lowered } from "../../core/values.ts";
import type { PersonEvent } from "../../page/person/reports.ts";
import type { Handle } from "../../page/protocol.ts";
import type { ActionEvents, Finding } from "../screen/events.ts";
import type { Screen } from "../screen/screen.ts";
import { findingInWords } from "./checks.ts";

/** The page just before the last gesture, until it has been compared with the page after it. */
interface Before extends Pick<TourState, "waitConditions" | "field" | "view"> {
  step?: TourStep;
  requests: number;
  documents: number;
  layer: number;
}

const keyOf = ({ trigger }: WaitCondition): string => JSON.stringify(trigger);
const PAGE: Trigger = [{ css: "body" }];
const NOTHING: TourState = { waitConditions: [] };

/** Whether the view is the same, and none of the rows that it had is left. */
function hasReloaded(before: TourState["view"], after: TourState["view"]): boolean {
  if (!before?.rows.length || before.key !== after?.key) return false;
  return new Set(before.rows).isDisjointFrom(new Set(after.rows));
}

export class GestureLog {
  readonly gestures: Gesture[] = [];
  /** The clicks that later steps rely on even if this call fails, such as that on a tab. */
  readonly lasting: Gesture[] = [];
  #before?: Before;
  #aimed = NOTHING;
  #focused?: { what: string; state: TourState };
  /** How many gestures there were before the last click. */
  #beforeClick = 0;

  /**
   * `generated` are the names that Odoo made up in this run, which no trigger may rely on. While `isMuted`, gestures are
   * not logged.
   */
  constructor(readonly screen: Screen, readonly generated: string[], readonly isMuted: () => boolean) {}

  /** `isSecret` tells whether what is being typed is a password. */
  listeners(isSecret: () => boolean): Listeners<ActionEvents> {
    return {
      aim: async (el) => this.#aimed = await this.#read(el),
      click: (words) => {
        this.#beforeClick = this.gestures.length;
        this.#add(this.#aimed, words, { does: "click" });
      },
      clickMissed: () => {
        this.gestures.length = this.#beforeClick;
        this.#before = undefined;
      },
      uncovered: () => this.lasting.push(...this.gestures.filter(({ does }) => does === "click").slice(-1)),
      hover: (what) => this.#add(this.#aimed, `Point at ${lowered(what)}`, { does: "hover" }),
      focus: (what) => this.#focused = { what: lowered(what), state: this.#aimed },
      type: (text) => this.#type(text, isSecret()),
      commit: () => this.#commit(),
      press: async (key) => {
        if (!this.#focused || (key !== "Enter" && key !== "Escape")) return;
        const { trigger } = this.#focused.state;
        this.#add({ ...await this.#read(), trigger }, `Press ${key}`, { does: "press", text: key });
      },
      select: async (what, el, index) => {
        const state = await this.#read(el);
        this.#add(state, `Choose ${lowered(what)}`, { does: "select", text: state.options?.[index] ?? "" });
      },
      paste: async (what, el, text, hasMarkup) => {
        if (hasMarkup || !text) this.gap(`a tour's editor takes one paragraph of plain text (${lowered(what)})`);
        if (text) this.#add(await this.#read(el), `Write into ${lowered(what)}`, { does: "editor", text });
      },
      drag: async (words, el, to) => {
        const { trigger = PAGE } = await this.#read(to);
        this.#add(await this.#read(el), words, { does: "drag", to: trigger });
      },
      doubleClick: (what) => this.gap(`a double click is not written into a tour (${lowered(what)})`),
      pointAtCalendar: () => this.gap("a tour has no trigger for a time in a calendar"),
      upload: () => this.gap("a tour cannot hand Odoo a file from the disk"),
      replaceWords: (field) => this.gap(`a tour's editor cannot replace a part of the text of ${field}`),
      typeCode: (field) => this.gap(`a tour cannot type into the code editor of ${field}`),
      revealDomain: (field) => this.gap(`the text of the domain ${field} is only there in developer mode`),
      answerNativeDialog: () => this.gap("a tour cannot answer the browser's own dialog"),
      evaluate: () => this.gap("a script is not written into a tour"),
      reload: () => this.gap("the web client had to be loaded again"),
      openMenu: (menu, menus) => this.flush().then(() => this.openMenu(menu, menus)),
      navigate: () => this.flush(),
      viewOpened: (model, viewType) => this.openView(model, undefined, viewType),
      checked: (finding) => finding.holds && this.#assert(finding),
    };
  }

  /** Reads the page before a gesture on `el`. If the last gesture has changed it, a wait for that change is added. */
  async #read(el?: Handle, screen = this.screen): Promise<TourState> {
    const state = screen.tab.dialog ? NOTHING : await screen.profile.tourState(el ?? null, this.generated);
    return this.#compare(state, screen.layer, screen);
  }

  #compare(state: TourState, layer: number, screen = this.screen): TourState {
    const before = this.#before;
    this.#before = undefined;
    if (!before) return state;
    if (before.step && screen.tab.documents > before.documents) before.step.unloads = true;
    if (screen.requestCount === before.requests && layer === before.layer) return state;
    if (before.step && before.step.does !== "drag" && hasReloaded(before.view, state.view)) before.step.reloads = true;
    const known = new Set(before.waitConditions.map(keyOf));
    const fresh = state.waitConditions.filter((condition) =>
      !known.has(keyOf(condition)) && (!condition.field || condition.field !== before.field) &&
      !this.#isGenerated(condition.trigger)
    );
    const best = fresh.find(({ after }) => after && after === before.step?.trigger.at(-1)?.css) ??
      fresh.find(({ isOnlyAfter }) => !isOnlyAfter);
    if (best) this.gestures.push({ does: "wait", trigger: best.trigger, words: `Wait until ${best.words}` });
    return state;
  }

  #isGenerated(trigger: Trigger): boolean {
    return this.generated.some((name) => JSON.stringify(trigger).includes(name));
  }

  #remember({ waitConditions, field, view }: TourState, step?: TourStep, requests = this.screen.requestCount): void {
    const { tab: { documents }, layer } = this.screen;
    this.#before = { step, waitConditions, field, view, layer, documents, requests };
  }

  /** Has to be called before the gesture can have had any effect. */
  #add(state: TourState, words: string, run: TourRun): void {
    const { trigger } = state;
    if (!trigger) return this.gap(`no trigger reaches into a frame (${lowered(words)})`);
    if (this.isMuted()) return;
    const step = { ...run, words, trigger };
    this.gestures.push(step);
    this.#remember(state, step);
  }

  #type(text: string, isSecret: boolean): void {
    if (!this.#focused) return;
    const { what, state } = this.#focused;
    if (isSecret && text) return this.gap(`a password is not written into a tour (${what})`);
    this.#add(state, text ? `Type "${text}" into ${what}` : `Clear ${what}`, { does: "edit", text });
  }

  async #assert(finding: Finding): Promise<void> {
    await this.flush();
    const { assertion, secret } = finding;
    const { tab, profile } = this.screen;
    const trigger = assertion && !secret && !tab.dialog ? await profile.triggerOfAssertion(assertion) : undefined;
    const words = findingInWords(finding);
    if (trigger && !this.#isGenerated(trigger)) this.gestures.push({ does: "wait", trigger, words: `Check ${words}` });
    else this.gap(`${trigger ? "another run has another name" : "no trigger shows it"} (${words})`);
  }

  /** For a person's gesture, with the page as it was just before. */
  hear(input: NonNullable<PersonEvent["input"]>, layer: number): void {
    const last = this.gestures.at(-1);
    if (input.does === "commit") return this.#commit();
    if (input.does === "retypes") {
      if (last?.does !== "edit" && last?.does !== "editor" && last?.does !== "select") return;
      return void Object.assign(last, { text: input.text, words: `Type "${input.text}" into ${this.#focused?.what}` });
    }
    const { does, what, text = "", isSecret = false } = input;
    const state = this.#compare(input.state, layer);
    if (does === "click") this.#add(state, `Click ${what}`, { does });
    else if (does === "press") this.#add(state, `Press ${text}`, { does, text });
    else {
      this.#focused = { what, state };
      if (does === "edit") this.#type(isSecret ? "secret" : text, isSecret);
      else this.#add(state, `Set ${what}`, { does, text });
    }
    if (this.#before) this.#before.layer = layer;
  }

  #commit(): void {
    const last = this.gestures.at(-1);
    if (last?.does === "edit") last.away = this.#focused?.state.away;
  }

  /** Marks a place where the call did something that a tour cannot. */
  gap(why: string): void {
    const last = this.gestures.at(-1);
    if (last?.does !== "gap" || last.why !== why) this.gestures.push({ does: "gap", why });
  }

  /** A tour may come from another screen than the call did, so it always waits, and for anything on the new one. */
  #navigate(gesture: MenuGesture | TourStep): void {
    this.gestures.push(gesture);
    this.#remember(NOTHING, gesture.does === "menu" ? undefined : gesture, -1);
  }

  openMenu(menu: MenuEntry, menus: MenuEntry[]): void {
    const above = (depth: number): MenuEntry =>
      menus.find(({ path }) => path.length === depth && path.every((name, level) => name === menu.path[level])) ?? menu;
    const app = above(1);
    const isHome = menu === app || (menu.actionId !== undefined && app.actionId === menu.actionId);
    // The levels between a section and its entry are only headings, as is a section with no id.
    const entries = isHome ? [] : [...new Set([above(2), menu])].filter(({ id }) => id);
    const [first, ...rest] = [app, ...entries].map(({ xmlid = "", path }) => ({ xmlid, name: path[path.length - 1] }));
    if ([first, ...rest].some(({ xmlid }) => !xmlid)) return this.gap("the menu has no xmlid");
    this.#navigate({ does: "menu", app: first, entries: rest });
  }

  openUrl(words: string, url: string): void {
    this.#navigate({ does: "visit", text: url, words, trigger: PAGE, unloads: true });
  }

  openView(model: string, id: number | undefined, viewType: string): void {
    this.openUrl(`Open ${id ? `${model} ${id}` : `the ${viewType} of ${model}`}`, addressOfView(model, id, viewType));
  }

  /** Adds the wait for the last gesture, if it needs one. `screen` is for when the call's own has run out of time. */
  async flush(screen = this.screen): Promise<void> {
    if (!this.#before) return;
    await this.#read(undefined, screen)
      .catch((error) => this.gap(`the screen could not be read afterwards: ${messageOf(error)}`));
  }
}
