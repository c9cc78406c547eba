/** The screen for the length of one call: reading it, clicking and typing on it, and waiting until Odoo has settled. */
import { type Feature, hasFeature } from "../../../profiles/capabilities.ts";
import type { Dialog, Profile, Scene } from "../../../profiles/profile.ts";
import * as input from "../../browser/input.ts";
import { BlockedByNativeDialog, type Tab } from "../../browser/tab.ts";
import type { Deadline } from "../../core/deadline.ts";
import { squeezed } from "../../core/difference.ts";
import type { Emitter } from "../../core/emitter.ts";
import { Failure } from "../../core/failure.ts";
import { lowered } from "../../core/values.ts";
import type { Handle, Remote, Seen } from "../../page/protocol.ts";
import type { PageFunctions } from "../../page/runtime.ts";
import { Orm } from "../client/orm.ts";
import type { Connection } from "../tab/connection.ts";
import type { Journal } from "../tab/journal.ts";
import { outsideClient, remote } from "../tab/remote.ts";
import type { ActionEvents } from "./events.ts";

/** Finds a target. It is asked again whenever the element it gave has gone or moved. */
export type Finder = () => Promise<Handle | undefined>;

const NATIVE_DIALOG = "native";

/** How long a target may stay out of reach on an idle page before the action fails. */
const PATIENCE_MS = 1_500;

export function blockedBy({ title, text }: Seen<Dialog>): Failure {
  const says = text ? ` It says: ${text.slice(0, 300)}` : "";
  return new Failure("blocked_by_dialog", `The dialog "${title}" is open: answer it with click_button first.${says}`);
}

/** For what was on the screen a moment ago. @throws if it has gone since, which Odoo only does unasked. */
export function stillThere<T>(found: T | undefined, what: string): T {
  if (found === undefined) throw new Error(`${what} went from the screen`);
  return found;
}

/** What the call that acts gives its screen. A screen that is only read needs none of it. */
export interface ScreenOptions {
  events?: Emitter<ActionEvents>;
  progress?(message: string): void;
  /** Gives the real paths of files to upload. @throws for one that may not be read. */
  resolveUploads?(paths: string[]): Promise<string[]>;
}

export class Screen {
  /** The profile that the page has chosen, and what can be asked of any page. */
  readonly profile: Remote<Profile>;
  readonly page: Remote<PageFunctions>;
  /** Calls Odoo in the context of the web client's own calls. A refusal goes into the journal. */
  readonly orm: Orm;
  /** Whether the result should describe the screen although it is the same one. */
  worthShowing = false;
  /** Whether the action is a click of unknown effect, so that any text that came or went is worth telling. */
  isOpenEnded = false;
  /** Whether the tool's own data describe the screen, so that the result need not. */
  isDescribed = false;
  /** The journal's last entry, and the count of a person's inputs, when the action began. */
  #mark: number;
  #personInputs: number;

  constructor(readonly connection: Connection, readonly deadline: Deadline, readonly options: ScreenOptions = {}) {
    this.profile = remote(this.tab, connection.version.profile, "profile", deadline.signal);
    this.page = remote(this.tab, connection.version.profile, "page", deadline.signal);
    this.orm = new Orm(connection, deadline, {
      context: async () => ({ ...connection.account.context, ...await this.profile.context().catch(() => ({})) }),
      onError: (error, { model, method }) => this.journal.fail("rpc", error, `${model}.${method}`),
      onEnd: ({ model, method }, began) =>
        connection.odooTab.timeline.addRequest({ name: `${model}.${method}`, began, ms: performance.now() - began }),
    });
    this.#mark = this.journal.last;
    this.#personInputs = connection.odooTab.personInputs;
  }

  get journal(): Journal {
    return this.connection.odooTab.journal;
  }

  /** How many requests the page has begun. */
  get requestCount(): number {
    return this.connection.odooTab.traffic.started;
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

  /** Whether the profile that reads the page has that feature. */
  has(feature: Feature): boolean {
    return hasFeature(this.scene.location.profile, feature);
  }

  /** @throws `unsupported` on a page that lacks it. */
  require(feature: Feature): void {
    if (!this.has(feature)) throw outsideClient();
  }

  /** @throws `blocked_by_dialog` if a dialog is open above that layer. */
  requireOnTop(layer: number): void {
    if (this.dialog && this.layer > layer) throw blockedBy(this.dialog);
  }

  /** For something that the top layer lacks. @throws `blocked_by_dialog` if that is a dialog, else `not_found`. */
  notFound(message: string): never {
    throw this.dialog ? blockedBy(this.dialog) : new Failure("not_found", message);
  }

  async emit<Name extends keyof ActionEvents>(name: Name, ...args: ActionEvents[Name]): Promise<void> {
    await this.options.events?.emit(name, ...args);
  }

  /** Begins the next action of a call that has several, with a full deadline of its own. */
  step(message: string): void {
    this.deadline.stopIfCancelled();
    this.deadline.renew();
    this.options.progress?.(message);
  }

  /** Errors and a person's inputs from before now no longer fail the action. */
  ignoreEarlierErrors(): void {
    this.#mark = this.journal.last;
    this.#personInputs = this.connection.odooTab.personInputs;
  }

  /** A page cannot be read while the browser shows its own dialog, so that dialog is laid over the last scene. */
  #underNativeDialog(error: unknown): Seen<Scene> {
    if (!(error instanceof BlockedByNativeDialog && this.tab.dialog)) throw error;
    const { type, message } = this.tab.dialog;
    const native: Seen<Dialog> = { el: { $el: NATIVE_DIALOG }, kind: "question", title: type, text: message };
    return { ...this.scene, dialogs: [...this.scene.dialogs.filter(({ el }) => el.$el !== NATIVE_DIALOG), native] };
  }

  /** Makes it the current scene, and logs the errors and warnings that its new dialogs show. */
  #adopt(scene: Seen<Scene>): void {
    const known = new Set(this.scene.dialogs.map(({ el }) => el.$el));
    const refusals = this.connection.refusalDialogs.filter((id) => known.has(id));
    Object.assign(this.connection, { scene, refusalDialogs: refusals });
    if (!scene.location.dirty && !scene.location.new) this.journal.isSaveInDoubt = false;
    for (const [index, { el, kind, text }] of scene.dialogs.entries()) {
      if (known.has(el.$el) || (kind !== "error" && kind !== "warning")) continue;
      // Odoo 14 may draw the dialog of a refusal only after the action has ended.
      const [last] = this.journal.since(this.journal.last - 1);
      const isLogged = this.journal.since(this.#mark).some((entry) => entry.failure && entry.kind !== "notification") ||
        (last?.kind === "rpc" && squeezed(text).includes(squeezed(last.message)));
      if (isLogged || kind === "error") refusals.push(el.$el);
      const under = scene.dialogs[index - 1];
      const isAnswered = under?.kind === "question" && this.connection.version.capabilities.keepsRefusedQuestions;
      if (isLogged && isAnswered) refusals.push(under.el.$el);
      if (isLogged) continue;
      if (kind === "error") this.journal.fail("dialog", new Failure("odoo_error", text));
      else this.journal.log({ kind: "warning", message: text });
    }
  }

  /** Reads the scene as it is, busy or not. */
  async readScene(): Promise<void> {
    this.#adopt(await this.profile.scene().catch((error) => this.#underNativeDialog(error)));
  }

  async isBusy(): Promise<boolean> {
    return !this.tab.dialog && Boolean(this.connection.odooTab.waitingFor ?? await this.page.busy());
  }

  /** Waits until no request is out and the page is idle, with no request begun in between. */
  async waitForIdle(): Promise<void> {
    const { odooTab } = this.connection;
    for (const began = performance.now();;) {
      await this.tab.when(() => {
        this.deadline.waitingFor = odooTab.waitingFor ?? this.deadline.waitingFor;
        return Boolean(this.tab.dialog) || !odooTab.waitingFor;
      }, this.signal);
      const requests = this.requestCount;
      const answer = await this.page.settled().catch((error) => this.#underNativeDialog(error));
      if (typeof answer === "string") this.deadline.waitingFor = answer;
      else if (this.tab.dialog || (requests === this.requestCount && !odooTab.waitingFor)) {
        odooTab.timeline.addWait(began);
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
    if (this.connection.odooTab.personInputs === this.#personInputs) return;
    throw new Failure(
      "browser_lost",
      "A person used the window during this call, so it stopped. The changes may be theirs as well as yours: look " +
        "with get_elements before repeating anything.",
    );
  }

  /**
   * Waits until the target can be reached, and then gives `act` its point. `act` says whether it took place. With
   * `guard`, a click that lands on any other element is swallowed.
   */
  async #reach(
    what: string,
    find: Finder,
    guard: boolean,
    act: (point: input.Point, el: Handle) => Promise<boolean>,
  ): Promise<Handle> {
    const { layer } = this;
    for (let giveUp = performance.now() + PATIENCE_MS;;) {
      this.deadline.waitingFor = `${what} to be reachable`;
      const el = await find();
      const [, aim] = await Promise.all([
        el && this.emit("aim", el),
        el ? this.page.aim(el, guard) : { obstacle: "gone" as const },
      ]);
      this.deadline.beginGesture();
      if (el && "x" in aim && await act(aim, el)) return el;
      if ("hover" in aim) await input.hover(this.tab, aim.hover, this.signal);
      const dismisser = "cover" in aim ? await this.profile.dismisser(aim.cover) : undefined;
      const spot = dismisser && await this.page.aim(dismisser, false);
      if (spot && "x" in spot) await input.click(this.tab, spot, this.signal);
      const before = performance.now();
      const wasBusy = await this.isBusy();
      await this.settle();
      if (wasBusy) giveUp += performance.now() - before;
      this.requireOnTop(layer);
      if (performance.now() < giveUp || !("obstacle" in aim)) continue;
      if (aim.obstacle === "disabled") throw new Failure("readonly", `${what} is disabled.`);
      const why = "by" in aim ? `is covered by "${aim.by}"` : "is not on the screen";
      throw new Failure("not_found", `${what} ${why}. A screenshot will show why.`);
    }
  }

  /**
   * Clicks once, and settles. If the page moved in between, the click was swallowed, and is aimed again.
   * `words` describe it to a reader.
   */
  async click(what: string, find: Finder, words = `Click ${lowered(what)}`): Promise<void> {
    await this.#reach(what, find, true, async (point) => {
      await this.emit("click", words);
      await input.click(this.tab, point, this.signal);
      const missed = await this.page.disarm();
      if (missed) await this.emit("clickMissed");
      return !missed;
    });
    await this.settle();
  }

  /** For what is drawn on a grid, and has no element of its own. */
  async clickAt(point: input.Point): Promise<void> {
    this.deadline.beginGesture();
    await input.hover(this.tab, point, this.signal);
    await input.click(this.tab, point, this.signal);
    await this.settle();
  }

  /** Settles again, once the timers that the last drawing has set have run. */
  async awaitShortTimers(): Promise<void> {
    await this.page.awaitShortTimers();
    await this.settle();
  }

  /** Settles again if the last click's effect was put off, as it is where a second click might follow. */
  async awaitDelayedEffect(): Promise<void> {
    if (!this.tab.dialog && await this.page.awaitInputTimers() !== false) await this.settle();
  }

  async doubleClick(what: string, find: Finder): Promise<void> {
    await this.#reach(what, find, true, async (point) => {
      await this.emit("doubleClick", what);
      await input.click(this.tab, point, this.signal, 2);
      return !await this.page.disarm();
    });
    await this.settle();
  }

  async hover(what: string, find: Finder): Promise<void> {
    await this.#reach(what, find, false, async (point) => {
      await this.emit("hover", what);
      await input.hover(this.tab, point, this.signal);
      return true;
    });
    await this.settle();
  }

  /** Moves the pointer, which ends the screen saver that the Point of Sale shows after some idle minutes. */
  async wake(): Promise<void> {
    for (const x of [1, 2]) await input.hover(this.tab, { x, y: 1 }, this.signal);
    await this.settle();
  }

  /** Gives the focus to an input that a person could click, with its text selected. */
  focus(what: string, find: Finder): Promise<Handle> {
    return this.#reach(what, find, false, async (_point, el) => {
      await this.emit("focus", what);
      return await this.page.focus(el);
    });
  }

  /** Types over an input's text. The caller commits it, and settles. */
  async type(what: string, find: Finder, text: string): Promise<Handle> {
    const el = await this.focus(what, find);
    await this.emit("type", text);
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
    this.deadline.beginGesture();
    await this.emit("commit");
    await this.page[how](el);
    await this.settle();
  }

  /** Picks an option of a native select, and settles. */
  async choose(what: string, el: Handle, index: number): Promise<void> {
    this.deadline.beginGesture();
    await this.emit("select", what, el, index);
    await this.page.choose(el, index);
    await this.settle();
  }

  async press(key: input.Key): Promise<void> {
    this.deadline.beginGesture();
    await this.emit("press", key);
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

  /** Closes the top dialog by its own close button. */
  closeDialog(): Promise<void> {
    return this.click("The dialog's close button", () => Promise.resolve(this.dialog?.close));
  }

  /** Closes the dialogs of refusals that a result has already reported. @returns whether there was one. */
  async closeRefusal(): Promise<boolean> {
    const { dialog } = this;
    if (!dialog?.close || !this.connection.refusalDialogs.includes(dialog.el.$el)) return false;
    await this.closeDialog();
    await this.closeRefusal();
    return true;
  }
}
