/** The steps of a session: each action that succeeded, and each refusal that `expect` then asked for. */
import type { Location } from "../../../profiles/profile.ts";
import { CLOSE, SAVE } from "../../../profiles/tours/dialects.ts";
import type { Gesture } from "../../../profiles/tours/gestures.ts";
import type { Emitter } from "../../core/emitter.ts";
import type { EvidenceStep } from "../../core/evidence.ts";
import type { Failure } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import type { Step } from "../../core/step.ts";
import type { Login } from "../client/login.ts";
import type { ActionEvents } from "../screen/events.ts";
import type { Screen } from "../screen/screen.ts";
import { listen, notePastScreen } from "./listeners.ts";
import { meaningOf } from "./meaning.ts";
import { Names } from "./names.ts";
import { openingStep, placeOf } from "./opening.ts";
import { type Picture, Pictures } from "./pictures.ts";
import { type History, layerOf, StepRecorder, type ToolCall } from "./step_recorder.ts";
import { Variables } from "./variables.ts";

export interface RecordedStep extends Step, EvidenceStep {
  gestures: Gesture[];
  caveats: string[];
}

/** What the result of a call has reported. */
export type Outcome = Pick<EvidenceStep, "changes" | "errors"> & { failure?: Failure };

export const MOST_STEPS = 5_000;

const WRITES_PAST_SCREEN = ["orm_call", "odoo_apps"];
const PAST_SCREEN = ["connect", ...WRITES_PAST_SCREEN];
/** These do not depend on the screen that they start from. */
const FROM_ANYWHERE = ["open_menu", "open_record", "open_url", ...PAST_SCREEN];
/** These lead to records that were there before. */
const TO_OLD_RECORDS = [...FROM_ANYWHERE, "click_row", "list_view", "switch_company"];

export class Recording implements History, Disposable {
  readonly steps: RecordedStep[] = [];
  readonly names = new Names();
  readonly pictures = new Pictures();
  readonly variables: Variables;
  since = 0;
  keepsRefusal = false;
  /** The login that the first step was made with. */
  origin?: Pick<Login, "version" | "account"> & { url: string };
  /** The screen after the last step. */
  location?: Location;
  /** The last refused call. It replaces the `substitutes` steps at `index` if an `expect` asks for its refusal. */
  #refused?: { step: RecordedStep; index: number; substitutes: number };
  /** Clicks of dropped calls that have left a tab or row open. The next step's gestures begin with them. */
  #carried: Gesture[] = [];

  constructor(readonly masker: Masker) {
    this.variables = new Variables(masker);
  }

  get isFull(): boolean {
    return this.steps.length >= MOST_STEPS;
  }

  /** Starts to listen to a call. The screen has to be at rest, and the action not yet begun. */
  async begin(call: ToolCall, screen: Screen, events: Emitter<ActionEvents>): Promise<StepRecorder> {
    this.since ||= call.at;
    await this.pictures.taken;
    const isKnown = this.location && placeOf(this.location) === placeOf(screen.scene.location);
    if (!isKnown && !FROM_ANYWHERE.includes(call.tool) && !screen.tab.dialog) {
      const opening = await openingStep(this, screen);
      if (opening) await this.end(opening, screen, { changes: [], errors: [] });
    }
    const recorder = new StepRecorder(this, call, screen);
    listen(events, recorder);
    if (WRITES_PAST_SCREEN.includes(call.tool)) notePastScreen(recorder);
    if (call.tool === "connect" && this.steps.length) {
      recorder.log?.gap("a tour has one user: give the other a tour of their own");
    }
    return recorder;
  }

  /** With `onlyDone`, a `fill_form` that failed is taken as far as it came. */
  #stepOf(recorder: StepRecorder, screen: Screen, outcome: Outcome, onlyDone = false): RecordedStep {
    const { tool, at, caveats, gesturesDone = 0 } = recorder;
    const { changes, errors, failure } = outcome;
    const { value, words } = meaningOf(recorder, onlyDone);
    const all = recorder.log?.gestures ?? [];
    const cut = onlyDone ? gesturesDone + Number(all[gesturesDone]?.does === "wait") : undefined;
    const gestures = all.slice(0, cut).map((gesture): Gesture =>
      gesture.does === "edit" && this.names.hasGenerated(gesture.text)
        ? { does: "gap", why: `"${gesture.text}" is a name that Odoo made up, and is another in another run` }
        : gesture
    );
    return {
      tool,
      args: this.variables.written(value, this.names) as Step["args"],
      ...this.masker.data({ words, gestures, changes, errors, caveats }),
      ...failure && !onlyDone && { fails: failure.code, refusal: this.masker.text(failure.message) },
      at,
      ms: Date.now() - at,
      picture: this.#pictureOf(recorder, screen),
    };
  }

  #pictureOf(recorder: StepRecorder, { tab }: Screen): Picture | undefined {
    return recorder.picture ??= tab.dialog ? undefined : this.pictures.take(tab);
  }

  /** Starts the screenshot of an action that has succeeded, so that it is taken while the result is being made. */
  photograph(recorder: StepRecorder, screen: Screen): void {
    if (!recorder.isSkipped && !this.isFull) this.#pictureOf(recorder, screen);
  }

  /** A refused call is dropped. These steps take its place, and leave the screen as it has left it. */
  #substitutes(recorder: StepRecorder, screen: Screen, outcome: Outcome, refused: RecordedStep): RecordedStep[] {
    const { location, layer } = recorder.from;
    const plain = { ...refused, fails: undefined, refusal: undefined, errors: [], changes: [], picture: undefined };
    if (recorder.gesturesDone !== undefined) return [this.#stepOf(recorder, screen, { ...outcome, errors: [] }, true)];
    if (layerOf(screen) < layer) {
      const close = { tool: "click_button", args: { name: "close" }, words: "Close the dialog" };
      return [{ ...plain, ...close, gestures: [...CLOSE] }];
    }
    const now = screen.scene.location;
    const isSaved = (location.dirty || location.new) && now.res_id && !now.dirty;
    return isSaved ? [{ ...plain, tool: "save", args: {}, words: "Save", gestures: [...SAVE] }] : [];
  }

  #dropRefused(recorder: StepRecorder, screen: Screen, outcome: Outcome): void {
    const { gestures = [], lasting = [] } = recorder.log ?? {};
    const step = this.#stepOf(recorder, screen, outcome);
    const substitutes = this.#substitutes(recorder, screen, outcome, step);
    this.#refused = { step, index: this.steps.length, substitutes: substitutes.length };
    this.steps.push(...substitutes);
    step.gestures.unshift(...this.#carried);
    substitutes[0]?.gestures.unshift(...this.#carried);
    const isCut = (gesture: Gesture): boolean => gestures.indexOf(gesture) >= (recorder.gesturesDone ?? 0);
    this.#carried = [...substitutes.length ? [] : this.#carried, ...lasting.filter(isCut)];
    this.keepsRefusal = false;
  }

  /** Keeps what there is to keep of a call. */
  async end(recorder: StepRecorder, screen: Screen, outcome: Outcome): Promise<void> {
    const { failure } = outcome;
    const { tool, log } = recorder;
    if (this.isFull) return;
    if (failure && tool === "expect") return void this.#carried.push(...log?.lasting ?? []);
    await log?.flush(screen);
    const { account, version, rpc } = screen.connection;
    this.origin ??= { account, version, url: rpc.base };
    const count = this.steps.length;
    // A call that stopped at a dialog it opened, or at a line with missing cells, is kept: the next steps finish it.
    const leavesWork = (failure?.code === "blocked_by_dialog" && layerOf(screen) > recorder.from.layer) ||
      failure?.details.invalid_cells;
    if (failure && !leavesWork) this.#dropRefused(recorder, screen, outcome);
    else if (recorder.expectsRefusal && this.#refused) {
      const { step, index, substitutes } = this.#refused;
      this.steps.splice(index, substitutes, { ...step, as: substitutes ? this.steps[index].as : undefined });
      this.steps.push(this.#stepOf(recorder, screen, outcome));
      this.#carried = [];
      this.#refused = undefined;
      this.keepsRefusal = true;
    } else if (!recorder.isSkipped) {
      const step = this.#stepOf(recorder, screen, outcome);
      step.gestures.unshift(...this.#carried.splice(0));
      this.steps.push(step);
      if (tool !== "expect") this.#refused = undefined;
    }
    const { location } = screen.scene;
    if (this.steps.length > count) this.#nameOpenRecord(recorder, this.steps[this.steps.length - 1], location);
    if (!PAST_SCREEN.includes(tool)) this.location = location;
  }

  #nameOpenRecord({ tool, args, fields, from, opensNewRecord }: StepRecorder, step: Step, location: Location): void {
    if (fields.length) this.names.addTyped(args);
    const isOther = from.location.model !== location.model || from.location.res_id !== location.res_id;
    step.as ??= this.names.addOpenRecord(location, opensNewRecord || (isOther && !TO_OLD_RECORDS.includes(tool)));
  }

  /** Masks every step again, since a secret may have become known after the step that showed it. */
  maskAgain(): void {
    for (const step of this.steps) {
      const masked = this.masker.data(step);
      Object.assign(step, masked, { args: this.variables.inPlaceOfMasks(step.args, masked.args) });
    }
  }

  [Symbol.dispose](): void {
    this.pictures[Symbol.dispose]();
  }
}
