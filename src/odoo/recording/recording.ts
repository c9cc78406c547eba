/** Each action that succeeded, by its meaning, and each refusal that was then expected. */
import type { Location } from "../../../profiles/profile.ts";
import { CLOSE, SAVE, TOUR_DIALECTS } from "../../../profiles/tours/dialects.ts";
import type { Gesture } from "../../../profiles/tours/gestures.ts";
import type { EvidenceStep } from "../../core/evidence.ts";
import type { Failure } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { isRecord } from "../../core/result.ts";
import type { Step } from "../../core/step.ts";
import type { Screen } from "../screen/screen.ts";
import type { Connection } from "../session/session.ts";
import { GestureLog } from "./gesture_log.ts";
import { meaningOf } from "./meaning.ts";
import { Names } from "./names.ts";
import { opening, placeOf } from "./opening.ts";
import { type Picture, Pictures } from "./pictures.ts";
import { Reference, StepRecorder } from "./step_recorder.ts";

export interface Recorded extends Step, EvidenceStep {
  gestures: Gesture[];
  caveats: string[];
}

/** What the result of a call told. */
export type Outcome = Pick<EvidenceStep, "changes" | "errors"> & { failure?: Failure };

export const MOST_STEPS = 5_000;

const PAST_SCREEN = ["connect", "orm_call", "odoo_apps"];
/** These do not depend on the screen that they start from. */
const FROM_ANYWHERE = ["open_menu", "open_record", "open_url", ...PAST_SCREEN];
/** These lead to records that were there before. */
const TO_OLD_RECORDS = [...FROM_ANYWHERE, "click_row", "list_view", "switch_company"];

/** The number of open dialogs, without those of refusals. */
const layerOf = ({ scene, connection }: Screen): number =>
  scene.dialogs.filter(({ el }) => !connection.refusalDialogs?.includes(el.$el)).length;

export class Recording implements Disposable {
  readonly steps: Recorded[] = [];
  readonly names = new Names();
  readonly pictures = new Pictures();
  /** The variables that stand for passwords. */
  readonly variables = new Set<string>();
  /** The login that the first step was made with. */
  origin?: Pick<Connection, "version" | "account"> & { url: string };
  /** When the first call began. */
  since = 0;
  /** The screen after the last step. */
  location?: Location;
  /** Whether the refusal whose dialog may be open is a step. */
  keepsRefusal = false;
  /** The last refusal, and how many steps stand in for what it did before it failed. */
  #refused?: { step: Recorded; index: number; standIns: number };
  /** What calls that were not kept have opened, for the next step to begin with. */
  #carried: Gesture[] = [];
  readonly #typed = new Set<string>();

  constructor(readonly masker: Masker) {}

  get isFull(): boolean {
    return this.steps.length >= MOST_STEPS;
  }

  wasTyped(name: string): boolean {
    return this.#typed.has(name) || name.split(", ").some((part) => this.#typed.has(part));
  }

  #equip(take: StepRecorder, screen: Screen): StepRecorder {
    take.from = { location: screen.scene.location, layer: layerOf(screen) };
    if (TOUR_DIALECTS[screen.connection.version.profile]) {
      take.trail = new GestureLog(this.names.generated, (screen) => take.isOnDroppedRefusal(screen));
    }
    return take;
  }

  /** Called with the screen at rest, before the action. */
  async begin(take: StepRecorder, screen: Screen): Promise<void> {
    this.since ||= take.at;
    await this.pictures.taken;
    const isKnown = this.location && placeOf(this.location) === placeOf(screen.scene.location);
    if (!isKnown && !FROM_ANYWHERE.includes(take.tool) && !screen.tab.dialog) {
      const lead = await opening(screen, (tool, args) => this.#equip(new StepRecorder(this, tool, args), screen));
      if (lead) await this.end(lead, screen, { changes: [], errors: [] });
    }
    this.#equip(take, screen);
  }

  /** A new variable, to stand for a password. */
  secret(name: string): Reference {
    const base = name.replace(/\W/g, "_").replace(/^(?=\d)/, "_");
    let variable = base;
    for (let n = 2; this.variables.has(variable); n++) variable = `${base}_${n}`;
    this.variables.add(variable);
    return new Reference(`\${${variable}}`);
  }

  #written(value: unknown, key = ""): unknown {
    if (value instanceof Reference) return value.text;
    if (Array.isArray(value)) return value.map((item) => this.#written(item, key));
    if (isRecord(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.#written(item, key)]));
    }
    if (typeof value !== "string") return value;
    if (value && /passw(or)?d/i.test(key)) return this.secret(key).text;
    if (this.masker.text(value) !== value) return this.secret("password").text;
    return this.names.written(value);
  }

  #stepOf(take: StepRecorder, screen: Screen, { changes, errors, failure }: Outcome, onlyDone = false): Recorded {
    const { value, words } = meaningOf(take, onlyDone, (name) => this.secret(name));
    const all = take.trail?.gestures ?? [];
    const cut = onlyDone ? take.reached! + Number(all[take.reached!]?.does === "wait") : undefined;
    const gestures = all.slice(0, cut).map((gesture): Gesture =>
      gesture.does === "edit" && this.names.isIn(gesture.text)
        ? { does: "gap", why: `"${gesture.text}" is a name that Odoo made up, and is another in another run` }
        : gesture
    );
    return {
      tool: take.tool,
      args: this.#written(value) as Step["args"],
      ...this.masker.data({ words, gestures, changes, errors, caveats: take.caveats }),
      ...failure && !onlyDone && { fails: failure.code, refusal: this.masker.text(failure.message) },
      at: take.at,
      ms: Date.now() - take.at,
      picture: this.#pictureOf(take, screen),
    };
  }

  #pictureOf(take: StepRecorder, { tab }: Screen): Picture | undefined {
    return take.picture ??= tab.dialog ? undefined : this.pictures.take(tab);
  }

  /** Called once an action has succeeded, so that its picture is made while its result is. */
  photograph(take: StepRecorder, screen: Screen): void {
    if (take.from && !take.isVoid && !this.isFull) this.#pictureOf(take, screen);
  }

  /** The steps that leave the screen as a refused call has left it. */
  #standIns(take: StepRecorder, screen: Screen, outcome: Outcome, refused: Recorded): Recorded[] {
    const { location, layer } = take.from!;
    const plain = { ...refused, fails: undefined, refusal: undefined, errors: [], changes: [], picture: undefined };
    if (take.reached !== undefined) return [this.#stepOf(take, screen, { ...outcome, errors: [] }, true)];
    if (layerOf(screen) < layer) {
      return [{
        ...plain,
        tool: "click_button",
        args: { name: "close" },
        words: "Close the dialog",
        gestures: [...CLOSE],
      }];
    }
    const now = screen.scene.location;
    const isSaved = (location.dirty || location.new) && now.res_id && !now.dirty;
    return isSaved ? [{ ...plain, tool: "save", args: {}, words: "Save", gestures: [...SAVE] }] : [];
  }

  /** Keeps what there is to keep of a call. */
  async end(take: StepRecorder, screen: Screen, outcome: Outcome): Promise<void> {
    const { failure } = outcome;
    if (!take.from || this.isFull) return;
    const lasting = take.trail?.lasting ?? [];
    if (failure && take.tool === "expect") return void this.#carried.push(...lasting);
    await take.trail?.rest(screen);
    const { account, version, odooTab } = screen.connection;
    this.origin ??= { account, version, url: odooTab.origin };
    const count = this.steps.length;
    const carried = this.#carried;
    // What waits for an answer, or for its missing cells, is what the next steps go on from.
    const leavesWork = (failure?.code === "blocked_by_dialog" && layerOf(screen) > take.from.layer) ||
      failure?.details.invalid_cells;
    if (failure && !leavesWork) {
      const step = this.#stepOf(take, screen, outcome);
      const standIns = this.#standIns(take, screen, outcome, step);
      this.steps.push(...standIns);
      step.gestures.unshift(...carried);
      standIns[0]?.gestures.unshift(...carried);
      const isCut = (gesture: Gesture): boolean => take.trail!.gestures.indexOf(gesture) >= (take.reached ?? 0);
      this.#carried = [...standIns.length ? [] : carried, ...lasting.filter(isCut)];
      this.#refused = { step, index: count, standIns: standIns.length };
      this.keepsRefusal = false;
    } else if (take.expectsRefusal && this.#refused) {
      const { step, index, standIns } = this.#refused;
      this.steps.splice(index, standIns, { ...step, as: standIns ? this.steps[index].as : undefined });
      this.steps.push(this.#stepOf(take, screen, outcome));
      this.#carried = [];
      this.#refused = undefined;
      this.keepsRefusal = true;
    } else if (!take.isVoid) {
      this.steps.push(this.#stepOf(take, screen, outcome));
      this.steps.at(-1)!.gestures.unshift(...this.#carried.splice(0));
      if (take.tool !== "expect") this.#refused = undefined;
    }
    if (this.steps.length > count) this.#meet(take, screen.scene.location);
    if (!PAST_SCREEN.includes(take.tool)) this.location = screen.scene.location;
  }

  /** A secret may have become known after the step that showed it. */
  maskAgain(): void {
    for (const step of this.steps) {
      const masked = this.masker.data(step);
      Object.assign(step, masked, { args: this.#withVariables(step.args, masked.args) });
    }
  }

  /** A scenario asks for what is masked, where a mask would be typed as it is. */
  #withVariables(given: unknown, masked: unknown, key = ""): unknown {
    if (typeof given === "string") return given === masked || /^\$\{\w+\}$/.test(given) ? given : this.secret(key).text;
    if (Array.isArray(given)) return given.map((item, index) => this.#withVariables(item, Object(masked)[index], key));
    if (!isRecord(given)) return given;
    return Object.fromEntries(
      Object.entries(given).map(([key, item]) => [key, this.#withVariables(item, Object(masked)[key], key)]),
    );
  }

  #meet(take: StepRecorder, location: Location): void {
    const remember = (_key: string, value: unknown): unknown => {
      if (typeof value === "string" && value.length < 300) this.#typed.add(value.trim());
      return value;
    };
    if (take.fields.length) JSON.stringify(take.args, remember);
    const from = take.from!.location;
    const isOther = from.model !== location.model || from.res_id !== location.res_id;
    const isMade = take.isFresh || (isOther && !TO_OLD_RECORDS.includes(take.tool));
    this.steps.at(-1)!.as ??= this.names.meet(location, isMade, (name) => this.wasTyped(name));
  }

  [Symbol.dispose](): void {
    this.pictures[Symbol.dispose]();
  }
}
