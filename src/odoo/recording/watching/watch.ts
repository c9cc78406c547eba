/** Makes steps of what a person does in the window. It only listens: the person's input reaches Odoo as it is. */
import type { Scene } from "../../../../profiles/profile.ts";
import type { Gesture } from "../../../../profiles/tours/gestures.ts";
import { clip } from "../../../core/budget.ts";
import type { Change } from "../../../core/change.ts";
import { Deadline } from "../../../core/deadline.ts";
import { Emitter } from "../../../core/emitter.ts";
import { Failure, messageOf } from "../../../core/failure.ts";
import type { MenuEntry } from "../../../core/menu_path.ts";
import type { Entered, PersonEvent } from "../../../page/person/reports.ts";
import type { Seen } from "../../../page/protocol.ts";
import { learnFromForm } from "../../client/secrets.ts";
import { invalidity } from "../../fields/invalid.ts";
import { changesBetween, joinChanges } from "../../screen/changes.ts";
import type { ActionEvents } from "../../screen/events.ts";
import { Screen } from "../../screen/screen.ts";
import { readSnapshot, type Snapshot } from "../../screen/snapshot.ts";
import type { Connection } from "../../tab/connection.ts";
import type { Entry } from "../../tab/journal.ts";
import { GestureLog } from "../gesture_log.ts";
import type { Recording } from "../recording.ts";
import { callOfAct, callsOfEntered, menuOf, type PersonCall } from "./calls.ts";

/** How far things had come when a gesture was heard. */
interface Mark {
  at: number;
  scene: Seen<Scene>;
  /** The journal's last entry, and the number of changes and of a tour's gestures. */
  entry: number;
  changes: number;
  gestures: number;
}

/** From one gesture to another, or to when Odoo had come to rest. */
interface Stretch {
  from: Mark;
  to: Mark;
}

const isMessage = ({ dialogs }: Seen<Scene>): boolean => ["warning", "error"].includes(dialogs.at(-1)?.kind ?? "");

export interface WatchOptions {
  timeoutMs: number;
  /** Hears of each step that a person has added. */
  onStep?(): void;
}

/** One stretch of watching, between two calls of the agent. */
export class Watch {
  readonly #log: GestureLog;
  readonly #changes: Change[] = [];
  #menus: MenuEntry[] = [];
  /** The first gesture since the last act, and what the page had of the entry at the latest one. */
  #first?: Mark;
  #soFar?: Entered;
  #next = Promise.withResolvers<Mark>();
  #queue: Promise<unknown> = Promise.resolve();
  #snapshot?: Snapshot;
  /** The gestures before this one belong to a step. */
  #gesturesTaken = 0;
  #wasRefused = false;

  constructor(readonly connection: Connection, readonly recording: Recording, readonly options: WatchOptions) {
    // The log is handed what the page has read, so it needs no time of its own.
    using deadline = new Deadline(options.timeoutMs);
    this.#log = new GestureLog(new Screen(connection, deadline), recording.names.generated, () => false);
  }

  async #withScreen<T>(work: (screen: Screen) => Promise<T>): Promise<T> {
    using deadline = new Deadline(this.options.timeoutMs);
    return await work(new Screen(this.connection, deadline));
  }

  #later(work: (screen: Screen) => Promise<unknown>): Promise<unknown> {
    const { journal } = this.connection.odooTab;
    const complain = (error: unknown): unknown =>
      this.connection.odooTab.isLost ||
      journal.log({ kind: "warning", message: `A person's step was not recorded: ${messageOf(error)}` });
    return this.#queue = this.#queue.then(() => this.#withScreen(work)).catch(complain);
  }

  /** Each new document has to be told again. */
  async #arm(screen: Screen): Promise<void> {
    await screen.page.watchPerson(this.recording.names.generated);
    if (screen.has("menus")) this.#menus = await screen.profile.menus().catch(() => this.#menus);
  }

  async start(): Promise<void> {
    const { odooTab } = this.connection;
    odooTab.journal.onChange = (change) => this.#changes.push(change);
    odooTab.onPerson = (event) => event.type === "person" ? this.#hear(event) : void this.#afterLoad();
    // By the time of a write the page has all that was typed, and nothing yet of what the write does.
    odooTab.filter.witness = {
      send: (_request, send) => this.#withScreen(({ page }) => page.freezeEntry()).then(send, send),
    };
    await this.#later(async (screen) => {
      await this.#arm(screen);
      this.#snapshot = await readSnapshot(screen);
    });
  }

  async #afterLoad(): Promise<void> {
    await this.#withScreen(async (screen) => {
      await this.#arm(screen);
      await screen.waitForIdle();
      await this.#arm(screen);
    }).catch(() => {});
  }

  #mark(scene: Seen<Scene>): Mark {
    const entry = this.connection.odooTab.journal.last;
    return { at: Date.now(), scene, entry, changes: this.#changes.length, gestures: this.#log.gestures.length };
  }

  #hear({ scene, input, act, entered }: Seen<PersonEvent>): void {
    const mark = this.#mark(scene);
    this.#next.resolve(mark);
    this.#next = Promise.withResolvers();
    const menu = menuOf(act, this.#menus);
    if (menu) this.#log.openMenu(menu, this.#menus);
    if (input) this.#log.hear(input, scene.dialogs.length);
    if (act?.does === "unknown") this.#log.gap(`the person ${act.what}`);
    if (act?.does === "move") this.#log.gap("a person's drag is not written into a tour");
    const first = this.#first ??= mark;
    this.#soFar = entered;
    if (!act) return;
    this.#first = this.#soFar = undefined;
    const [next, gestures] = [this.#next.promise, this.#log.gestures.length];
    this.#later(async (screen) => {
      const end = { ...await this.#rest(screen, next), gestures };
      const whole = entered && (await screen.page.entered(entered.number).catch(() => undefined) ?? entered);
      // The dialog of a line was opened by the act, though the person had moved on before that showed.
      const before = input ? mark : { ...mark, scene: { ...scene, dialogs: scene.dialogs.slice(0, whole?.layer) } };
      if (whole) await this.#recordEntered(screen, whole, { from: first, to: before });
      const call = callOfAct(act, this.#menus);
      // A replay closes the dialog of a refusal by itself.
      const closesRefusal = this.#wasRefused && isMessage(scene) && end.scene.dialogs.length < scene.dialogs.length;
      if (call && !closesRefusal) await this.#record(screen, call, { from: before, to: end }, true);
      await this.#arm(screen).catch(() => {});
    });
  }

  /** Waits until Odoo is idle, or the person goes on. */
  async #rest(screen: Screen, next: Promise<Mark>): Promise<Mark> {
    const over = new AbortController();
    using deadline = new Deadline(screen.deadline.ms, over.signal);
    const idle = new Screen(this.connection, deadline).waitForIdle().catch(() => {}).then(() =>
      this.#mark(this.connection.scene)
    );
    const mark = await Promise.race([next, idle]).finally(() => over.abort());
    screen.deadline.renew();
    return mark;
  }

  #entriesOf({ from, to }: Stretch): Entry[] {
    return this.connection.odooTab.journal.since(from.entry).filter(({ n }) => n <= to.entry);
  }

  async #recordEntered(screen: Screen, entered: Entered, stretch: Stretch): Promise<void> {
    const { from, to } = stretch;
    const changes = this.#changes.slice(from.changes, to.changes);
    const calls = callsOfEntered(entered, changes, this.#entriesOf(stretch).some(({ failure }) => failure));
    // Enter saves a row, and leaving one does too.
    const { model, view_type } = from.scene.location;
    const isSaved = changes.some((change) =>
      (change.kind === "saved" || change.kind === "created") && change.model === model
    );
    if (calls.length && isSaved && view_type === "list") calls.push({ tool: "save", args: {} });
    for (const call of calls) await this.#record(screen, call, call === calls[0] ? stretch : { from: to, to }, false);
  }

  /** The refusal as the tool would have given it. */
  async #failureOf(
    screen: Screen,
    { tool }: PersonCall,
    stretch: Stretch,
    isAct: boolean,
  ): Promise<Failure | undefined> {
    const entries = this.#entriesOf(stretch).filter(({ failure }) => failure);
    const refusal = entries.find(({ kind }) => kind !== "notification")?.failure;
    const layer = stretch.from.scene.dialogs.length;
    if (!isAct && !entries.length && stretch.to.scene.dialogs.length > layer) {
      return new Failure("blocked_by_dialog", `Odoo opened the dialog "${stretch.to.scene.dialogs.at(-1)?.title}".`);
    }
    const failure = refusal ??
      (entries.length ? await invalidity(screen, layer).catch(() => undefined) ?? entries[0].failure : undefined);
    const isKeptHere = tool === "open_menu" && stretch.from.scene.location.dirty && stretch.to.scene.location.dirty;
    return failure && isKeptHere ? new Failure("unsaved_changes", failure.message) : failure;
  }

  /** What has changed on the screen since the last act. */
  async #seenChanges(screen: Screen): Promise<Change[]> {
    const before = this.#snapshot;
    const after = this.#snapshot = await screen.readScene().then(() => readSnapshot(screen)).catch(() => undefined);
    for (const form of after?.forms ?? []) if (form) learnFromForm(form, this.recording.masker);
    return before && after ? changesBetween(before, after) : [];
  }

  async #record(screen: Screen, call: PersonCall, stretch: Stretch, isAct: boolean): Promise<void> {
    const { recording, connection } = this;
    const { from, to } = stretch;
    const at = ({ scene }: Mark): Screen => new Screen({ ...connection, scene }, screen.deadline);
    const events = new Emitter<ActionEvents>();
    events.on({ secret: (text) => recording.masker.add(text) });
    let gestures: Gesture[] = this.#log.gestures.slice(this.#gesturesTaken, to.gestures);
    this.#gesturesTaken = Math.max(this.#gesturesTaken, to.gestures);
    // An app is only the way to one of its menus.
    if (call.tool === "open_menu" && recording.dropPassedMenu()) {
      gestures = gestures.filter(({ does }) => does === "menu");
    }
    const recorder = await recording.begin(
      { tool: call.tool, args: call.args, at: from.at, isPersons: true },
      at(from),
      events,
    );
    if (!recorder) return;
    await Promise.resolve(call.announce?.(events, recorder)).catch((error) =>
      recorder.caveats.push(`it may name a record by its id: ${messageOf(error)}`)
    );
    recorder.isSkipped = false;
    if (call.unexpressed) recorder.markUnexpressed(call.unexpressed);
    recorder.log?.gestures.push(...gestures);
    const failure = await this.#failureOf(screen, call, stretch, isAct);
    this.#wasRefused = Boolean(failure) && failure?.code !== "blocked_by_dialog";
    const errors = this.#entriesOf(stretch).map(({ kind, message }) => ({ kind, message: clip(message, 500) }));
    const changes = joinChanges(
      this.#changes.slice(from.changes, to.changes),
      isAct ? await this.#seenChanges(screen) : [],
    );
    await recording.end(recorder, at(to), { changes, errors, failure });
    this.options.onStep?.();
  }

  /** Makes steps of all that is under way, and stops listening. */
  async end(): Promise<void> {
    const { odooTab } = this.connection;
    odooTab.onPerson = undefined;
    await this.#later(async (screen) => {
      await screen.page.watchPerson(null).catch(() => {});
      const from = this.#first;
      if (from) {
        // What was typed last reaches the record when its input is left.
        await screen.page.blurInput().then(() => screen.waitForIdle()).catch(() => {});
        const entered = await screen.page.entered(null).catch(() => undefined) ?? this.#soFar;
        if (entered) await this.#recordEntered(screen, entered, { from, to: this.#mark(this.connection.scene) });
      }
      if (!odooTab.isLost) await this.#log.flush(screen);
      if (this.#gesturesTaken) {
        this.recording.steps.at(-1)?.gestures.push(...this.#log.gestures.slice(this.#gesturesTaken));
      }
    });
    odooTab.journal.onChange = odooTab.filter.witness = undefined;
  }
}
