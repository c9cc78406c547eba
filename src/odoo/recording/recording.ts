/**
 * The steps of a session: each action that succeeded, and each refusal that `expect` then asked for. Beside them it keeps
 * the evidence, which has the dead ends too.
 */
import type { Location } from "../../../profiles/profile.ts";
import type { Gesture } from "../../../profiles/tours/gestures.ts";
import type { Emitter } from "../../core/emitter.ts";
import { failedWith } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import type { Step } from "../../core/step.ts";
import type { Login } from "../client/login.ts";
import { NotStored } from "../fields/verify.ts";
import type { ActionEvents } from "../screen/events.ts";
import type { Screen } from "../screen/screen.ts";
import { nameSoughtRecord } from "./chosen_records.ts";
import { EvidenceLog, type Outcome } from "./evidence.ts";
import { referInPath } from "./ids.ts";
import { listen, notePastScreen } from "./listeners.ts";
import { MadeAliases } from "./made_aliases.ts";
import { meaningOf } from "./meaning.ts";
import { Names } from "./names.ts";
import { openingStep, placeOf } from "./opening.ts";
import { type Picture, Pictures } from "./pictures.ts";
import { type History, layerOf, StepRecorder, type ToolCall } from "./step_recorder.ts";
import { Variables } from "./variables.ts";
import { Vocabulary } from "./vocabulary.ts";

export interface RecordedStep extends Step {
  /** The step in plain words, such as `Click "Confirm"`. */
  words: string;
  gestures: Gesture[];
  caveats: string[];
}

/** A call as the pipeline knows it. `acts` is set unless its tool only reads. */
export interface CallInfo {
  tool: string;
  at: number;
  acts?: boolean;
}

export const MOST_STEPS = 5_000;

const WRITES_PAST_SCREEN = ["orm_call", "odoo_apps"];
const PAST_SCREEN = ["connect", ...WRITES_PAST_SCREEN];
/** These do not depend on the screen that they start from. */
const FROM_ANYWHERE = ["open_menu", "open_record", "open_url", ...PAST_SCREEN];
/** These lead to records that were there before. */
const TO_OLD_RECORDS = [...FROM_ANYWHERE, "click_row", "list_view", "switch_company"];

/** Whatever these do begins with aiming at an element. */
const STARTS_WITH_POINTER = ["click_button", "action_menu", "click_row", "search", "save"];

/** The calls that act without becoming a step, in a report's words. Their arguments are left out. */
const OTHER_CALLS = new Map(Object.entries({
  connect: "Log in",
  disconnect: "Close the browser",
  run_tour: "Run a tour",
  odoo_unlink: "Have a person approve a deletion",
  odoo_apps: "Have a person approve a change of modules",
  odoo_approval: "Ask what a person has decided",
}));

export class Recording implements History, Disposable {
  readonly steps: RecordedStep[] = [];
  readonly names = new Names();
  readonly pictures = new Pictures();
  readonly variables: Variables;
  readonly vocabulary = new Vocabulary();
  readonly made = new MadeAliases(this.steps, this.names);
  readonly evidence: EvidenceLog;
  keepsRefusal = false;
  /** The login that the first step was made with. */
  origin?: Pick<Login, "version" | "account"> & { url: string };
  /** The screen after the last step. */
  location?: Location;
  /** The last refused call. It replaces the `substitutes` steps at `index` if an `expect` asks for its refusal. */
  #refused?: { step: RecordedStep; index: number; substitutes: number };
  /** Clicks of dropped calls that have left a tab or row open. The next step's gestures begin with them. */
  #carried: Gesture[] = [];
  #passedMenu?: RecordedStep;

  /** By login, where each user's last step has left them. */
  readonly #screensLeft = new Map<string, Location>();

  /** `defaultLogin` is the user whose password a replay has from its configuration. */
  constructor(readonly masker: Masker, readonly defaultLogin?: string) {
    this.variables = new Variables(masker);
    this.evidence = new EvidenceLog(masker, this.vocabulary, MOST_STEPS);
  }

  get isFull(): boolean {
    return this.steps.length >= MOST_STEPS;
  }

  /** Starts to listen to a call. The screen has to be at rest, and the action not yet begun. A full recording only counts it. */
  async begin(call: ToolCall, screen: Screen, events: Emitter<ActionEvents>): Promise<StepRecorder | undefined> {
    if (this.isFull) return void this.evidence.omitted++;
    // The last picture has to be taken before the screen changes, but need not be before it is read.
    const taken = (): Promise<unknown> => this.pictures.taken;
    if (STARTS_WITH_POINTER.includes(call.tool)) events.on({ aim: taken, answerNativeDialog: taken });
    else await taken();
    const isKnown = this.location && placeOf(this.location) === placeOf(screen.scene.location);
    if (!isKnown && !FROM_ANYWHERE.includes(call.tool) && !screen.tab.dialog) {
      if (!call.isPersons) this.made.records.beginStep(screen);
      const opening = await openingStep(this, screen);
      if (opening) await this.end(opening, screen, { changes: [], errors: [] });
    }
    const recorder = new StepRecorder(this, call, screen);
    listen(events, recorder);
    if (WRITES_PAST_SCREEN.includes(call.tool)) await notePastScreen(recorder);
    if (!call.isPersons) this.made.records.beginStep(screen);
    if (call.tool === "connect") this.#changeUser(recorder, Boolean(call.isReturn));
    return recorder;
  }

  /** A replay has a screen to return to only if a step has left one. Otherwise it has to log in. */
  #changeUser(recorder: StepRecorder, isReturn: boolean): void {
    const { login, isVisitor } = recorder.screen.connection.account;
    const left = isReturn ? this.#screensLeft.get(login) : undefined;
    if (this.steps.length) recorder.log?.gap("a tour has one user: give the other a tour of their own");
    if (isReturn) this.location = left;
    if (isVisitor && !left) Object.assign(recorder.args, { login: undefined, anonymous: true });
    else if (recorder.args.password || (!left && login !== this.defaultLogin)) {
      recorder.setArgument("password", this.variables.passwordOf(login));
    }
  }

  /** With `onlyDone`, a `fill_form` that failed is taken as far as it came. */
  #stepOf(recorder: StepRecorder, { failure }: Outcome, onlyDone = false): RecordedStep {
    const { tool, caveats, gesturesDone = 0 } = recorder;
    const { value, words } = meaningOf(recorder, Boolean(failure), onlyDone);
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
      ...this.masker.data({ words: recorder.words ?? words, gestures, caveats }),
      ...failure && !onlyDone && { fails: failure.code },
    };
  }

  /** A call past the screen has none: the screen shows something else. */
  #pictureOf(recorder: StepRecorder, { tab }: Screen): Picture | undefined {
    const isShown = !tab.dialog && !WRITES_PAST_SCREEN.includes(recorder.tool);
    return recorder.picture ??= isShown ? this.pictures.take(tab) : undefined;
  }

  /** Starts the screenshot of an action that has succeeded, so that it is taken while the result is being made. */
  photograph(recorder: StepRecorder, screen: Screen): void {
    this.#pictureOf(recorder, screen);
  }

  /** A refused call is dropped. These steps take its place, and leave the screen as it has left it. */
  #substitutes(recorder: StepRecorder, screen: Screen, outcome: Outcome, refused: RecordedStep): RecordedStep[] {
    const { location, layer } = recorder.from;
    const plain = { ...refused, fails: undefined };
    if (recorder.gesturesDone !== undefined) return [this.#stepOf(recorder, outcome, true)];
    const steps = screen.connection.version.capabilities.tours?.steps;
    if (layerOf(screen) < layer) {
      const close = { tool: "click_button", args: { name: "close" }, words: "Close the dialog" };
      return [{ ...plain, ...close, gestures: [...steps?.close ?? []] }];
    }
    const now = screen.scene.location;
    const isSaved = (location.dirty || location.new) && now.res_id && !now.dirty;
    return isSaved ? [{ ...plain, tool: "save", args: {}, words: "Save", gestures: [...steps?.save ?? []] }] : [];
  }

  #dropRefused(recorder: StepRecorder, screen: Screen, outcome: Outcome, step: RecordedStep): void {
    const { gestures = [], lasting = [] } = recorder.log ?? {};
    const substitutes = this.#substitutes(recorder, screen, outcome, step);
    this.#refused = { step, index: this.steps.length, substitutes: substitutes.length };
    this.steps.push(...substitutes);
    step.gestures.unshift(...this.#carried);
    substitutes[0]?.gestures.unshift(...this.#carried);
    const isCut = (gesture: Gesture): boolean => gestures.indexOf(gesture) >= (recorder.gesturesDone ?? 0);
    this.#carried = [...substitutes.length ? [] : this.#carried, ...lasting.filter(isCut)];
    this.keepsRefusal = false;
  }

  /** Reads what is still needed to name things, now that the call is over. A page that fails at it costs only names. */
  async #completeNames(recorder: StepRecorder, screen: Screen, { changes, failure }: Outcome): Promise<void> {
    const { tool, args, from } = recorder;
    const { orm, scene: { location } } = screen;
    if (!failure && tool === "open_url") await referInPath(recorder);
    if (!failure && tool === "search") await nameSoughtRecord(recorder);
    const model = tool === "open_record" ? String(args.model) : args.new && from.location.model;
    if (typeof model === "string") await this.vocabulary.addModel(orm, model, args.new ? from.location : location);
    if (failedWith(failure, "not_found", "ambiguous")) await this.vocabulary.addMessage(orm, failure.message);
    const sorted = args.sort ? await screen.profile.table(screen.layer, args.list_field as string) : undefined;
    for (const column of sorted?.columns ?? []) this.vocabulary.addField(column);
    for (const change of changes) await this.vocabulary.addChange(orm, change, location);
  }

  /** Keeps what there is to keep of a call. There is no screen if the browser has gone. */
  async end(recorder: StepRecorder, screen: Screen | undefined, outcome: Outcome): Promise<void> {
    const { failure } = outcome;
    const { tool, at, log, findings } = recorder;
    const isCheck = tool === "expect";
    const isCutOff = failedWith(failure, "timeout", "unreachable");
    if (screen && !isCutOff) await this.#completeNames(recorder, screen, outcome).catch(() => {});
    if (screen && !(failure && isCheck)) await log?.flush(screen);
    const step = this.#stepOf(recorder, outcome);
    const picture = screen && this.#pictureOf(recorder, screen);
    const { connection: { account, version, rpc }, scene: { location } } = screen ?? recorder.screen;
    this.origin ??= { account, version, url: rpc.base };
    this.evidence.add({ ...outcome, words: step.words, at, picture, findings, location }, isCheck);
    if (recorder.expectsRefusal && !failure) this.evidence.expectRefusal();
    if (!screen || this.isFull) return;
    if (failure && isCheck) return void this.#carried.push(...log?.lasting ?? []);
    const count = this.steps.length;
    this.#keep(recorder, screen, outcome, step);
    if (this.steps.length > count) {
      this.#nameOpenRecord(recorder, this.steps[this.steps.length - 1], location);
      // What a person has entered is recorded after the click that ends it, whose writes are not its own.
      const isEntry = recorder.isPersons && recorder.fields.length > 0 &&
        !outcome.changes.some(({ kind }) => kind === "created");
      if (!isEntry) this.made.endStep(screen, recorder, outcome.changes);
    }
    if (!PAST_SCREEN.includes(tool)) this.#screensLeft.set(account.login, this.location = location);
  }

  #keep(recorder: StepRecorder, screen: Screen, outcome: Outcome, step: RecordedStep): void {
    const { failure } = outcome;
    // A call that stopped at a dialog it opened, or at a line with missing cells, is kept: the next steps finish it.
    const leavesWork = (failure?.code === "blocked_by_dialog" && layerOf(screen) > recorder.from.layer) ||
      failure?.details.invalid_cells;
    // So is a save that stored something else: the next steps rely on its record.
    const hasSaved = failure instanceof NotStored && outcome.changes.some(({ kind }) => /^(saved|created)$/.test(kind));
    this.#passedMenu = recorder.isPersons && recorder.tool === "open_menu" && !failure ? step : undefined;
    if (failure && !leavesWork && !hasSaved && !recorder.isPersons) this.#dropRefused(recorder, screen, outcome, step);
    else if (recorder.expectsRefusal && this.#refused) {
      const { step: refused, index, substitutes } = this.#refused;
      const { as, made } = substitutes ? this.steps[index] : {} as Partial<Step>;
      this.steps.splice(index, substitutes, { ...refused, as, made });
      this.steps.push(step);
      this.#carried = [];
      this.#refused = undefined;
      this.keepsRefusal = true;
    } else if (!recorder.isSkipped) {
      step.gestures.unshift(...this.#carried.splice(0));
      this.steps.push(step);
      if (recorder.tool !== "expect") this.#refused = undefined;
    }
  }

  /** Drops the last step if it is a menu that a person has opened and done nothing in. @returns whether it did. */
  dropPassedMenu(): boolean {
    const last = this.steps.at(-1);
    return Boolean(last && last === this.#passedMenu && !last.as && !last.made && this.steps.pop());
  }

  /** For a call that is no step. It is evidence if it was meant to act and failed, or if anything has come of it. */
  async endOther({ tool, at, acts }: CallInfo, screen: Screen | undefined, outcome: Outcome): Promise<void> {
    if (this.isFull) return;
    const { changes, errors, failure } = outcome;
    // Before the first step, a note is only about the login.
    const isNews = errors.length > 0 || changes.some(({ kind }) => kind !== "note" || this.origin);
    if (!isNews && !(failure && (acts || OTHER_CALLS.has(tool))) && tool !== "run_tour") return;
    if (screen) {
      const { orm, scene, connection: { account, version, rpc } } = screen;
      this.origin ??= { account, version, url: rpc.base };
      for (const change of changes) await this.vocabulary.addChange(orm, change, scene.location);
    }
    const words = OTHER_CALLS.get(tool) ?? (acts || failure ? `Call ${tool}` : "Between two steps");
    this.evidence.add({ ...outcome, words, at, location: screen?.scene.location }, true);
  }

  #nameOpenRecord({ tool, args, fields, from }: StepRecorder, step: Step, location: Location): void {
    if (fields.length || tool === "orm_call") this.names.addTyped(args);
    const isOther = from.location.model !== location.model || from.location.res_id !== location.res_id;
    step.as ??= this.names.addOpenRecord(location, isOther && !TO_OLD_RECORDS.includes(tool));
  }

  /** Masks every step again, since a secret may have become known after the step that showed it. */
  maskAgain(): void {
    this.evidence.maskAgain();
    for (const step of this.steps) {
      const masked = this.masker.data(step);
      Object.assign(step, masked, { args: this.variables.inPlaceOfMasks(step.args, masked.args) });
    }
  }

  [Symbol.dispose](): void {
    this.pictures[Symbol.dispose]();
  }
}
