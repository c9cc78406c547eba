/** The screen for the length of one call: looking at it, acting on it, and waiting until Odoo has settled. */
import type { Dialog, Profile, Scene } from "../../../profiles/profile.ts";
import type { TourState } from "../../../profiles/tours/gestures.ts";
import * as input from "../../browser/input.ts";
import { BlockedByNativeDialog, type Tab } from "../../browser/tab.ts";
import type { Config } from "../../core/config.ts";
import type { Deadline } from "../../core/deadline.ts";
import { Failure } from "../../core/failure.ts";
import { lowered } from "../../core/values.ts";
import type { Handle, Remote, Seen } from "../../page/protocol.ts";
import type { PageFunctions } from "../../page/runtime.ts";
import { Orm } from "../client/orm.ts";
import type { GestureLog } from "../recording/gesture_log.ts";
import type { StepRecorder } from "../recording/step_recorder.ts";
import type { Connection, Session } from "../session/session.ts";
import type { Journal } from "../tab/journal.ts";
import { outsideClient, remote } from "../tab/remote.ts";

/** Finds a target. It is asked again whenever the element it gave has gone or moved. */
export type Finder = () => Promise<Handle | undefined>;

const NATIVE_DIALOG = "native";

/** The screen has settled before we look for a target, so one that stays out of reach this long will not come. */
const PATIENCE_MS = 1_500;

export function blockedBy({ title, text }: Seen<Dialog>): Failure {
  const says = text ? ` It says: ${text.slice(0, 300)}` : "";
  return new Failure("blocked_by_dialog", `The dialog "${title}" is open: answer it with click_button first.${says}`);
}

export class Screen {
  readonly profile: Remote<Profile>;
  readonly page: Remote<PageFunctions>;
  /** Whether the result should describe the screen although it is the same one. */
  worthShowing = false;
  /** Whether the tool's own data describe the screen, so that the result need not. */
  isDescribed = false;
  /** Journal entries after this number belong to the action. */
  #mark: number;
  /** A person's touches after this many disturb it. */
  #touches: number;

  constructor(
    readonly session: Session,
    readonly connection: Connection,
    readonly deadline: Deadline,
    readonly progress: (message: string) => void = () => {},
    /** Set when the call is being recorded. */
    readonly take?: StepRecorder,
  ) {
    this.profile = remote(() => this.tab, connection.version.profile, "profile", deadline.signal);
    this.page = remote(() => this.tab, connection.version.profile, "page", deadline.signal);
    this.#mark = this.journal.last;
    this.#touches = this.connection.odooTab.touches;
  }

  get config(): Config {
    return this.session.config;
  }

  get journal(): Journal {
    return this.session.journal;
  }

  get trail(): GestureLog | undefined {
    return this.take?.trail;
  }

  get tab(): Tab {
    return this.connection.odooTab.tab;
  }

  get signal(): AbortSignal {
    return this.deadline.signal;
  }

  get scene(): Seen<Scene> {
    return this.connection.scene;
  }

  /** The top layer: 0, or the number of open dialogs. */
  get layer(): number {
    return this.scene.dialogs.length;
  }

  get dialog(): Seen<Dialog> | undefined {
    return this.scene.dialogs.at(-1);
  }

  get inClient(): boolean {
    return this.scene.location.profile === this.connection.version.profile;
  }

  /** @throws `unsupported` on a page outside the web client. */
  requireClient(): void {
    if (!this.inClient) throw outsideClient();
  }

  /** Begins the next action of a call that has several, with a full deadline of its own. */
  step(message: string): void {
    this.deadline.renew();
    this.progress(message);
  }

  /** What went wrong before now is no longer held against the action. */
  ignoreEarlierErrors(): void {
    this.#mark = this.journal.last;
    this.#touches = this.connection.odooTab.touches;
  }

  #frozenScene(): Seen<Scene> {
    const { type, message } = this.tab.dialog!;
    const native: Seen<Dialog> = { el: { $el: NATIVE_DIALOG }, kind: "question", title: type, text: message };
    return { ...this.scene, dialogs: [...this.scene.dialogs.filter(({ el }) => el.$el !== NATIVE_DIALOG), native] };
  }

  #adopt(scene: Seen<Scene>): void {
    const known = new Set(this.scene.dialogs.map(({ el }) => el.$el));
    const refusals = this.connection.refusalDialogs?.filter((id) => known.has(id)) ?? [];
    Object.assign(this.connection, { scene, refusalDialogs: refusals });
    if (!scene.location.dirty && !scene.location.new) this.journal.isSaveInDoubt = false;
    for (const { el, kind, text } of scene.dialogs) {
      if (known.has(el.$el) || (kind !== "error" && kind !== "warning")) continue;
      const isEcho = this.journal.since(this.#mark).some((entry) => entry.failure && entry.kind !== "notification");
      if (isEcho || kind === "error") refusals.push(el.$el);
      if (isEcho) continue;
      if (kind === "error") this.journal.fail("dialog", new Failure("odoo_error", text));
      else this.journal.log({ kind: "warning", message: text });
    }
  }

  /** Takes in the scene as it is, busy or not. */
  async readScene(): Promise<void> {
    this.#adopt(await this.profile.scene().catch((error) => this.#ifFrozen(error)));
  }

  #ifFrozen(error: unknown): Seen<Scene> {
    if (error instanceof BlockedByNativeDialog && this.tab.dialog) return this.#frozenScene();
    throw error;
  }

  async isBusy(): Promise<boolean> {
    return !this.tab.dialog && Boolean(this.connection.odooTab.waitingFor ?? await this.page.busy());
  }

  /** Waits until no request is out and the page is idle, with no request begun in between. */
  async waitForIdle(): Promise<void> {
    const { odooTab } = this.connection;
    for (;;) {
      await this.tab.when(() => {
        this.deadline.waitingFor = odooTab.waitingFor ?? this.deadline.waitingFor;
        return Boolean(this.tab.dialog) || !odooTab.waitingFor;
      }, this.signal);
      const { started } = odooTab.traffic;
      const answer = await this.page.settled().catch((error) => this.#ifFrozen(error));
      if (typeof answer === "string") this.deadline.waitingFor = answer;
      else if (this.tab.dialog || (started === odooTab.traffic.started && !odooTab.waitingFor)) {
        return this.#adopt(answer);
      }
    }
  }

  /** Waits, and then throws what Odoo refused meanwhile, or that a person has stepped in. */
  async settle(): Promise<void> {
    await this.waitForIdle();
    const entries = this.journal.since(this.#mark).filter(({ failure }) => failure);
    const cause = entries.find(({ kind }) => kind !== "notification") ?? entries[0];
    if (cause) throw cause.failure;
    if (this.connection.odooTab.touches === this.#touches) return;
    throw new Failure(
      "browser_lost",
      "A person used the window during this call, so it stopped. The changes may be theirs as well as yours: look " +
        "with get_elements before repeating anything.",
    );
  }

  /** Calls the ORM as the user. A refusal is logged, with its traceback. */
  async call<T>(model: string, method: string, args: unknown[], kwargs: Record<string, unknown> = {}): Promise<T> {
    return await (await Orm.of(this)).call<T>(model, method, args, kwargs);
  }

  /** The context of the web client's own calls. */
  async context(): Promise<object> {
    return { ...this.connection.account.context, ...await this.profile.context().catch(() => ({})) };
  }

  /** Waits until the target can be reached, and then gives `act` its point. `act` says whether it took place. */
  async #reach(
    what: string,
    find: Finder,
    guard: boolean,
    act: (point: input.Point, el: Handle, trace: TourState) => Promise<boolean>,
  ): Promise<void> {
    const { layer } = this;
    for (let giveUp = performance.now() + PATIENCE_MS;;) {
      this.deadline.waitingFor = `${what} to be reachable`;
      const el = await find();
      const [trace = { waitConditions: [] }, aim] = await Promise.all([
        el && this.trail?.trace(this, el),
        el ? this.page.aim(el, guard) : { obstacle: "gone" as const },
      ]);
      if ("x" in aim && await act(aim, el!, trace)) return;
      const dismisser = "cover" in aim ? await this.profile.dismisser(aim.cover) : undefined;
      const spot = dismisser && await this.page.aim(dismisser, false);
      if (spot && "x" in spot) await input.click(this.tab, spot, this.signal);
      const before = performance.now();
      const wasBusy = await this.isBusy();
      await this.settle();
      if (wasBusy) giveUp += performance.now() - before;
      if (this.layer > layer) throw blockedBy(this.dialog!);
      if (performance.now() < giveUp || !("obstacle" in aim)) continue;
      if (aim.obstacle === "disabled") throw new Failure("readonly", `${what} is disabled.`);
      const why = "by" in aim ? `is covered by "${aim.by}"` : "is not on the screen";
      throw new Failure("not_found", `${what} ${why}. A screenshot will show why.`);
    }
  }

  /**
   * Clicks once, and settles. A click that missed because the page moved reached nobody, and is aimed again.
   * `words` are for the comment of a tour's step.
   */
  async click(what: string, find: Finder, words = `Click ${lowered(what)}`): Promise<void> {
    await this.#reach(what, find, true, async (point, _el, trace) => {
      const takeBack = this.trail?.add(this, trace, words, { does: "click" });
      await input.click(this.tab, point, this.signal);
      const missed = await this.page.disarm();
      if (missed) takeBack?.();
      return !missed;
    });
    await this.settle();
  }

  async hover(what: string, find: Finder): Promise<void> {
    await this.#reach(what, find, false, (point, _el, trace) => {
      this.trail?.add(this, trace, `Point at ${lowered(what)}`, { does: "hover" });
      return input.hover(this.tab, point, this.signal).then(() => true);
    });
    await this.settle();
  }

  /** Gives the focus to an input that a person could click, with its text selected. */
  async focus(what: string, find: Finder): Promise<Handle> {
    let focused!: Handle;
    await this.#reach(what, find, false, (_point, el, trace) => {
      this.trail?.focus(what, trace);
      return this.page.focus(focused = el);
    });
    return focused;
  }

  /** Types over an input's text. The caller commits it, and settles. */
  async type(what: string, find: Finder, text: string): Promise<Handle> {
    const el = await this.focus(what, find);
    this.trail?.type(this, text, Boolean(this.take?.field?.isSecret));
    await input.type(this.tab, text, this.signal);
    return el;
  }

  /** Types into an autocomplete, and settles on its suggestions without waiting out its debounce. */
  async typeToSearch(what: string, find: Finder, text: string): Promise<void> {
    await this.type(what, find, text);
    await this.page.endTyping();
    await this.settle();
  }

  /** Ends the typing in an input, by leaving it or without, and settles. */
  async commit(el: Handle, how: "blur" | "commit" = "blur"): Promise<void> {
    this.trail?.leave();
    await this.page[how](el);
    await this.settle();
  }

  /** Picks an option of a native select, and settles. */
  async choose(what: string, el: Handle, index: number): Promise<void> {
    await this.trail?.choose(this, what, el, index);
    await this.page.choose(el, index);
    await this.settle();
  }

  async press(key: input.Key): Promise<void> {
    if (key === "Enter" || key === "Escape") await this.trail?.press(this, key);
    await input.press(this.tab, key, this.signal);
    await this.settle();
  }

  /** Clicks where nothing is, which closes a menu and ends the editing of a row. */
  async clickAway(): Promise<void> {
    const { layer } = this;
    if (await this.profile.neutral(layer)) {
      await this.click("The title", () => this.profile.neutral(layer), "Click outside");
    }
  }

  /** Closes the dialogs of refusals that a result has already told. @returns whether there was one. */
  async closeRefusal(): Promise<boolean> {
    const { dialog } = this;
    if (!dialog?.close || !this.connection.refusalDialogs?.includes(dialog.el.$el)) return false;
    await this.click("The dialog's close button", () => Promise.resolve(dialog.close));
    await this.closeRefusal();
    return true;
  }
}
