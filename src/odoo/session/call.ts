/** The course of one call: connect, read the screen, act, settle, read it again, compare, record, render. */
import { clip } from "../../core/budget.ts";
import { Deadline } from "../../core/deadline.ts";
import type { Emitter } from "../../core/emitter.ts";
import { failedWith, Failure, messageOf } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import type { Data, Result } from "../../core/result.ts";
import { OdooError } from "../client/rpc.ts";
import { learnFromForm, showsSecrets } from "../client/secrets.ts";
import { clearUnpickedText } from "../fields/autocomplete.ts";
import { reviewDrafts } from "../fields/drafts.ts";
import { SaveWitness } from "../fields/witness.ts";
import type { CallInfo } from "../recording/recording.ts";
import type { StepRecorder, ToolCall } from "../recording/step_recorder.ts";
import { textChanges } from "../screen/appeared.ts";
import { changesBetween, hasMoved, hasNewInputs, haveSameTop, joinChanges } from "../screen/changes.ts";
import { describeBriefly } from "../screen/elements.ts";
import type { ActionEvents } from "../screen/events.ts";
import { Screen } from "../screen/screen.ts";
import { readSnapshot, type Snapshot } from "../screen/snapshot.ts";
import type { Connection } from "../tab/connection.ts";
import { Timeline } from "../tab/timeline.ts";
import { type CallOutcome, renderResult, reportOf } from "./render.ts";
import type { Session } from "./session.ts";

/** How long reading the screen afterwards may take, once the call itself has timed out. */
const AFTER_TIMEOUT_MS = 1_500;

/** A call that takes longer names its slowest request. */
const SLOW_MS = 2_000;

type Comparison = Pick<CallOutcome, "changes" | "screen">;

/** A call as the recording is to know it. */
type StepRequest = Omit<ToolCall, "at">;

type RunInfo = Omit<CallInfo, "at"> & { more: string };

function asFailure(error: unknown, masker: Masker): Failure {
  if (error instanceof Failure) return error;
  console.error(masker.text(error instanceof Error && error.stack || String(error)));
  const cause = messageOf(error).split("\n")[0];
  return new Failure("unsupported", `odoo-hands could not handle this: ${cause}. Check where_am_i before going on.`);
}

export class Call {
  /** Whether `location` names the company. */
  showsCompany = false;
  /** Whether the result holds logs, configuration or the like, where a secret is known by the name before it. */
  isTechnical = false;
  /** Whether it reads past the screen, and so may come upon a secret that was stored since the login. */
  maySeeSecrets = false;
  /** What a tool has done so far, if it can go on from there when the same call follows a cancel. */
  reached?: unknown[];
  /** What its result has to hold even if the tool fails. */
  soFar?: Data;
  /** Set for a call whose work is other calls. They are the ones that are recorded. */
  hasSteps = false;
  /** Set for a step of such a call, which describes a new screen only if it fails. `hasNewScreen` then tells of it. */
  isBrief = false;
  hasNewScreen?: boolean;
  readonly #startedAt = Date.now();
  readonly #timeline = new Timeline();
  #isAction = false;
  /** Whether the agent has asked for the screen, and so learns of it what a person has done there. */
  #hasLooked = false;
  #recorder?: StepRecorder;
  #screen?: Screen;
  #before?: Snapshot;

  constructor(
    readonly session: Session,
    readonly deadline: Deadline,
    readonly events: Emitter<ActionEvents>,
    readonly progress: (message: string) => void,
    /** Aborts once the client has given up, whether or not the call is stopped for that. */
    readonly cancelled: AbortSignal,
  ) {
    events.on({ secret: (text) => session.masker.add(text) });
  }

  #screenOf(connection: Connection): Screen {
    const { session, deadline, events, progress } = this;
    connection.odooTab.timeline = this.#timeline;
    const resolveUploads = (paths: string[]): Promise<string[]> => session.resolveUploads(paths);
    return this.#screen = new Screen(connection, deadline, { events, progress, resolveUploads });
  }

  #outlastCancel(): void {
    if (this.deadline.onCancel === "stop") this.deadline.onCancel = "finish";
  }

  /** The screen of a connection that is being made, once its page has loaded. */
  async loadedScreen(connecting: Promise<Connection>): Promise<Screen> {
    const { journal } = this.session;
    this.#outlastCancel();
    const screen = this.#screenOf(await connecting);
    const mark = screen.connection.loggedInAt;
    this.#hasLooked = true;
    await screen.waitForIdle();
    const errorPage = !screen.has("menus") && journal.since(mark).find(({ failure }) => failure);
    if (errorPage) throw errorPage.failure;
    this.deadline.renew();
    return screen;
  }

  /** The screen as it is, busy or not. Connects first if need be. */
  async currentScreen(): Promise<Screen> {
    const screen = await this.pastScreen();
    this.#hasLooked = true;
    // A person may have typed a secret since.
    const { model, dirty } = screen.scene.location;
    if (dirty && showsSecrets(model)) await this.#readSnapshot(screen);
    return screen;
  }

  /** The same for a call that only works through the ORM. */
  async pastScreen(): Promise<Screen> {
    const { connector } = this.session;
    connector.checkLoss();
    if (!connector.live) return await this.loadedScreen(connector.reconnect(this.deadline));
    const screen = this.#screenOf(connector.live);
    await screen.readScene();
    return screen;
  }

  /** The screen once Odoo is idle. With `step`, the call is recorded from here on. */
  async settledScreen(step?: StepRequest): Promise<Screen> {
    await this.session.watcher.pause();
    const screen = await this.currentScreen();
    if (await screen.isBusy()) await screen.waitForIdle();
    screen.ignoreEarlierErrors();
    if (step) await this.record(step, screen);
    return screen;
  }

  /** Makes this call a step of the recording, if there is one. */
  async record(step: StepRequest, screen: Screen): Promise<void> {
    await this.session.watcher.pause();
    this.#recorder = await this.session.recording?.begin({ ...step, at: this.#startedAt }, screen, this.events);
  }

  /** Reads the forms on the screen, and has the secrets in them masked. */
  async #readSnapshot(screen: Screen): Promise<Snapshot> {
    const snapshot = await readSnapshot(screen);
    for (const form of snapshot.forms) if (form) learnFromForm(form, this.session.masker);
    return snapshot;
  }

  /** From here on, this call is the last action, whose refusal and notifications `expect` checks. */
  #becomeLastAction(): void {
    this.#isAction = true;
    this.#timeline.restart();
    this.session.journal.notices.length = 0;
  }

  /** The settled screen, with a snapshot taken so that the result can say what the action changed. */
  async beginAction(step?: StepRequest, startsAnywhere = false): Promise<Screen> {
    const screen = await this.settledScreen(step);
    this.deadline.stopIfCancelled();
    this.#outlastCancel();
    this.#becomeLastAction();
    const { lastLook: { scene: left, personInputs }, odooTab } = screen.connection;
    if (personInputs !== odooTab.personInputs) {
      screen.journal.note("a person has used the window since the last call");
      const isElsewhere = hasMoved(left, screen.scene) || left.dialogs.at(-1)?.el.$el !== screen.dialog?.el.$el;
      if (isElsewhere && !startsAnywhere) {
        const message =
          "A person has moved to another screen, so nothing was done. Repeat the call to act on this one.";
        throw new Failure("browser_lost", message);
      }
    }
    if (!screen.tab.dialog) await clearUnpickedText(screen);
    if (screen.scene.location.screen === "saver") await screen.wake();
    this.#before = await this.#readSnapshot(screen);
    await reviewDrafts(screen);
    screen.connection.odooTab.filter.witness = new SaveWitness(screen);
    return screen;
  }

  /** The same for an action that writes through the ORM, which neither waits for the screen nor changes it. */
  async beginActionPastScreen(step: StepRequest): Promise<Screen> {
    const screen = await this.pastScreen();
    this.#becomeLastAction();
    await this.record(step, screen);
    return screen;
  }

  /** Logs in again after Odoo's session has expired. The action is not repeated. */
  async #afterExpiry({ scene: { location, dialogs }, connection }: Screen): Promise<Failure> {
    if (connection.account.isVisitor) {
      return new Failure(
        "login_failed",
        "A visitor has only the pages of the site. Use connect with a login for this.",
      );
    }
    const lost = location.dirty || dialogs.length > 1
      ? " The unsaved changes on the screen are lost: enter them again."
      : "";
    this.#before = undefined;
    this.deadline.renew();
    const outcome = await this.loadedScreen(this.session.connector.reconnect(this.deadline))
      .then(() => "Logged in again.", (error) => `Logging in again failed: ${messageOf(error)}`);
    const message = `The Odoo session had expired, so this was not done or saved. ${outcome}${lost}`;
    return new Failure("login_failed", message);
  }

  /** Runs `work` on the screen under a deadline of its own, since the call's may have passed. */
  async #afterwards<T>(failure: Failure | undefined, work: (screen: Screen) => Promise<T>): Promise<T | undefined> {
    const { live } = this.session.connector;
    using deadline = new Deadline(failure?.code === "timeout" ? AFTER_TIMEOUT_MS : this.deadline.ms);
    return live && await work(new Screen(live, deadline));
  }

  async #compare(
    before: Snapshot,
    screen: Screen,
    failure?: Failure,
  ): Promise<Comparison> {
    try {
      if (failure) await screen.readScene();
      else if (this.#recorder) this.session.recording?.photograph(this.#recorder, screen);
      const after = await this.#readSnapshot(screen);
      const [top, topBefore] = [after, before].map(({ scene }) => scene.dialogs.at(-1)?.el.$el);
      const { model, res_id } = before.scene.location;
      // After deleting the open record Odoo shows the next one or the list. That is not worth describing.
      const isDeleted = model && res_id && screen.journal.willReport("deleted", model, res_id);
      const isNew = top ? top !== topBefore : hasMoved(before.scene, after.scene) && !isDeleted;
      const isWorthShowing = isNew || this.#screen?.worthShowing || hasNewInputs(before, after);
      const shows = failure ? isNew : isWorthShowing && !this.#screen?.isDescribed;
      const changes = changesBetween(before, after);
      if (!shows && !this.#screen?.isDescribed && haveSameTop(before, after)) {
        const isAllThereIs = Boolean(this.#screen?.isOpenEnded) && !failure && !changes.length &&
          !screen.journal.hasChanges;
        const said = changes.flatMap((change) => change.kind === "shown" ? change.text : []);
        changes.push(...textChanges(before.lines, after.lines, said, isAllThereIs));
      }
      this.hasNewScreen = shows || (this.#screen?.isDescribed ? false : undefined);
      return {
        changes,
        screen: shows && (failure || !this.isBrief) ? await describeBriefly(screen, failure?.message) : undefined,
      };
    } catch (error) {
      const text = `the screen could not be read afterwards: ${clip(messageOf(error), 100)}`;
      return { changes: [{ kind: "note", text }] };
    }
  }

  async #endRecording(info: Omit<CallInfo, "at">, outcome: CallOutcome): Promise<void> {
    const [{ recording, connector }, recorder] = [this.session, this.#recorder];
    const { changes, failure } = outcome;
    const report = { errors: reportOf(outcome).errors, changes, failure };
    const end = (screen?: Screen): unknown =>
      recorder
        ? recording?.end(recorder, screen, report)
        : recording?.endOther({ ...info, at: this.#startedAt }, screen, report);
    await (connector.live ? this.#afterwards(failure, async (screen) => await end(screen)) : end());
  }

  /** Runs a tool, and renders whatever comes of it. `more` says how to get the rest of a result that is cut. */
  async run(tool: () => Promise<Data | void>, { more, ...info }: RunInfo): Promise<Result> {
    const { session } = this;
    const { connector, journal, masker } = session;
    let failure: Failure | undefined;
    const data = await tool().catch((error) => void (failure = asFailure(error, masker))) ?? this.soFar;
    const timeline = this.#timeline;
    timeline.ended = Date.now();
    if (this.#screen && this.#isAction) this.#screen.connection.odooTab.filter.witness = undefined;
    if (failure instanceof OdooError && failedWith(failure, "login_failed") && this.#screen) {
      failure = await this.#afterExpiry(this.#screen);
    }
    if (failure && !this.deadline.isStopped) failure = connector.live?.odooTab.filter.withBlocked(failure) ?? failure;
    const before = this.#before;
    const seen = before && await this.#afterwards(failure, (screen) => this.#compare(before, screen, failure));
    // Reported here, so clear it: otherwise the next call would report it again.
    if (failure?.code === "browser_lost") connector.forgetLostScene();
    const { connection } = connector;
    if (connection && this.#hasLooked) {
      connection.lastLook = { scene: connection.scene, personInputs: connection.odooTab.personInputs };
    }
    if (this.#isAction) session.refusal = failure;
    const { changes: heard, entries } = journal.drain();
    const changes = joinChanges(heard, seen?.changes ?? []);
    const outcome = { data, failure, changes, entries, screen: seen?.screen, showsCompany: this.showsCompany };
    const models = [before?.scene, connection?.scene].map((scene) => scene?.location.model);
    if (this.#isAction && connection) {
      session.tracer.last = {
        tool: info.tool,
        login: connection,
        timeline,
        changes,
        models: models.flatMap((it) => it ?? []),
      };
    }
    const isCutOff = failure?.code === "timeout" || failure?.code === "unreachable";
    await connector.knowSecrets(!isCutOff && (this.maySeeSecrets || entries.length > 0 || models.some(showsSecrets)));
    if (!this.hasSteps) await this.#endRecording(info, outcome);
    if (!this.isBrief) await session.watcher.resume(connector.live, session.recording);
    const page = { downloads: connection?.odooTab.takeDownloads(), scene: connector.live?.scene };
    const slowest = timeline.ms > SLOW_MS && info.tool !== "trace" ? timeline.slowest : undefined;
    return renderResult({ ...outcome, ...page, slowest }, masker, more, this.isTechnical);
  }

  /** The same for a tool that may run beside another call, and so leaves the browser and the journal alone. */
  async runApart(tool: () => Promise<Data | void>, more: string): Promise<Result> {
    const { masker, connector } = this.session;
    let failure: Failure | undefined;
    const data = await tool().catch((error) => void (failure = asFailure(error, masker))) ?? undefined;
    await connector.knowSecrets(false);
    const outcome = { data, failure, changes: [], entries: [], scene: connector.live?.scene, showsCompany: false };
    return renderResult(outcome, masker, more, this.isTechnical);
  }
}
