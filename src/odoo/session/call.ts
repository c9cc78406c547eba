/** The course of one call: connect, observe, act, settle, compare, render. */
import { deletionInWords } from "../../../profiles/wire.ts";
import { clip, fit } from "../../core/budget.ts";
import { Deadline } from "../../core/deadline.ts";
import { failedWith, Failure, messageOf } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { type Data, type Result, terse } from "../../core/result.ts";
import { OdooError } from "../client/rpc.ts";
import { showsSecrets } from "../client/secrets.ts";
import { clearUnpickedText } from "../fields/autocomplete.ts";
import { ApprovalPending } from "../guards/approvals/wording.ts";
import type { Outcome } from "../recording/recording.ts";
import { StepRecorder } from "../recording/step_recorder.ts";
import { changesBetween, hasMoved } from "../screen/changes.ts";
import { describeBriefly } from "../screen/elements.ts";
import { Screen } from "../screen/screen.ts";
import { readSnapshot, type Snapshot } from "../screen/snapshot.ts";
import type { Connection, Session } from "./session.ts";

/** After the action, and after its deadline too, the last look at the screen gets this long. */
const LAST_LOOK_MS = 1_500;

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
  #acts = false;
  #take?: StepRecorder;
  #screen?: Screen;
  #before?: Snapshot;

  constructor(readonly session: Session, readonly deadline: Deadline, readonly progress: (message: string) => void) {}

  /** Makes this call a step of the recording, if there is one. It has to come before the first look. */
  record(tool: string, args: Record<string, unknown>): StepRecorder | undefined {
    const { recording } = this.session;
    return this.#take = recording && new StepRecorder(recording, tool, args);
  }

  /** Waits for a connection's page, and makes it this call's screen. */
  async loadedScreen(connecting: Promise<Connection>): Promise<Screen> {
    const { journal } = this.session;
    const mark = journal.last;
    const screen = this.#screen = new Screen(this.session, await connecting, this.deadline, this.progress, this.#take);
    await screen.waitForIdle();
    const errorPage = !screen.inClient && journal.since(mark).find(({ failure }) => failure);
    if (errorPage) throw errorPage.failure;
    this.deadline.renew();
    return screen;
  }

  /** The screen as it is, connecting first if need be. */
  async currentScreen(): Promise<Screen> {
    const { session } = this;
    session.checkLoss();
    if (!session.connection || session.connection.odooTab.isLost) {
      return await this.loadedScreen(session.reconnect(this.deadline));
    }
    this.#screen = new Screen(session, session.connection, this.deadline, this.progress, this.#take);
    await this.#screen.readScene();
    return this.#screen;
  }

  /** The screen at rest. */
  async settledScreen(): Promise<Screen> {
    const screen = await this.currentScreen();
    if (await screen.isBusy()) await screen.waitForIdle();
    screen.ignoreEarlierErrors();
    await this.#take?.recording.begin(this.#take, screen);
    return screen;
  }

  /** From here on, what checks find of the last action is of this call. */
  begin(): void {
    this.#acts = true;
    this.session.journal.notices.length = 0;
  }

  /** The screen at rest, observed so that the result can say what the action changed. */
  async beginAction(startsAnywhere = false): Promise<Screen> {
    const known = this.session.connection;
    const left = known?.scene;
    const screen = await this.settledScreen();
    this.begin();
    if (known === screen.connection && known.touches !== known.odooTab.touches) {
      screen.journal.note("a person has used the window since the last call");
      const isElsewhere = hasMoved(left!, screen.scene) || left!.dialogs.at(-1)?.el.$el !== screen.dialog?.el.$el;
      if (isElsewhere && !startsAnywhere) {
        const message =
          "A person has moved to another screen, so nothing was done. Repeat the call to act on this one.";
        throw new Failure("browser_lost", message);
      }
    }
    if (!screen.tab.dialog) await clearUnpickedText(screen);
    this.#before = await readSnapshot(screen);
    return screen;
  }

  /** One new login, and no second try of the action. */
  async #afterExpiry(): Promise<Failure> {
    const { location, dialogs } = this.#screen!.scene;
    const lost = location.dirty || dialogs.length > 1
      ? " The unsaved changes on the screen are lost: enter them again."
      : "";
    this.#before = undefined;
    this.deadline.renew();
    const outcome = await this.loadedScreen(this.session.reconnect(this.deadline))
      .then(() => "Logged in again.", (error) => `Logging in again failed: ${messageOf(error)}`);
    return new Failure(
      "login_failed",
      `The Odoo session had expired, so this was not done or saved. ${outcome}${lost}`,
    );
  }

  async #lastLook(failure: Failure | undefined): Promise<{ changes?: string[]; screen?: Data }> {
    const { connection } = this.session;
    const before = this.#before;
    if (!before || !connection || connection.odooTab.isLost) return {};
    using deadline = new Deadline(failure?.code === "timeout" ? LAST_LOOK_MS : this.deadline.ms);
    const screen = new Screen(this.session, connection, deadline);
    try {
      if (failure) await screen.readScene();
      else this.#take?.recording.photograph(this.#take, screen);
      const after = await readSnapshot(screen);
      const [top, topBefore] = [after, before].map(({ scene }) => scene.dialogs.at(-1)?.el.$el);
      const { model, res_id } = before.scene.location;
      // Nobody asked for the screen that Odoo falls back on once the open record is gone.
      const isGone = this.session.journal.hasNote(deletionInWords(model, res_id));
      const isNew = top ? top !== topBefore : hasMoved(before.scene, after.scene) && !isGone;
      const shows = failure ? isNew : (isNew || this.#screen!.worthShowing) && !this.#screen!.isDescribed;
      const changes = changesBetween(before, after);
      return { changes, screen: shows ? await describeBriefly(screen, failure?.message) : undefined };
    } catch (error) {
      return { changes: [`the screen could not be read afterwards: ${clip(messageOf(error), 100)}`] };
    }
  }

  async #keep(outcome: Outcome): Promise<void> {
    const { connection } = this.session;
    const take = this.#take;
    if (!take || !connection || connection.odooTab.isLost) return;
    using deadline = new Deadline(outcome.failure?.code === "timeout" ? LAST_LOOK_MS : this.deadline.ms);
    await take.recording.end(take, new Screen(this.session, connection, deadline), outcome);
  }

  #location(): Data | undefined {
    const { connection } = this.session;
    if (!connection || connection.odooTab.isLost) return undefined;
    const { location, dialogs, company } = connection.scene;
    const dialog = dialogs.length ? dialogs.at(-1)!.title || "(untitled)" : undefined;
    return terse({ ...location, dialog, company: this.showsCompany && company });
  }

  /** Runs a tool, and renders whatever comes of it. `more` says how to get the rest of a result that is cut. */
  async run(tool: () => Promise<Data | void>, more: string): Promise<Result> {
    const { session } = this;
    let failure: Failure | undefined;
    const given = await tool().catch((error) => void (failure = asFailure(error, session.masker)));
    const unfinished = failure instanceof ApprovalPending ? failure : undefined;
    const { png, card, ...data }: Data = unfinished?.data ?? given ?? {};
    if (failure instanceof OdooError && failedWith(failure, "login_failed") && this.#screen) {
      failure = await this.#afterExpiry();
    }
    const { changes = [], screen } = await this.#lastLook(failure);
    // The loss is told by this result, so the next call need not fail for it.
    if (failure?.code === "browser_lost" && session.connection?.odooTab.isLost) {
      session.connection.scene = { location: { profile: "" }, dialogs: [] };
    }
    if (session.connection) session.connection.touches = session.connection.odooTab.touches;
    const { notes, entries } = session.journal.drain();
    if (this.#acts) session.refusal = failure;
    const { invalid_cells, ...details } = failure?.details ?? {};
    const told = {
      changes: [...notes, ...changes],
      errors: entries.filter(({ failure }) => !(unfinished?.waits && failure === unfinished)).map((
        { kind, message },
      ) => ({ kind, message: clip(message, 500) })),
    };
    const models = [this.#before?.scene, session.connection?.scene].map((scene) => scene?.location.model);
    const isCutOff = failure?.code === "timeout" || failure?.code === "unreachable";
    await session.knowSecrets(!isCutOff && (this.maySeeSecrets || entries.length > 0 || models.some(showsSecrets)));
    await this.#keep({ ...told, failure });
    const refusal = unfinished?.waits ? undefined : failure;
    const body = {
      ok: !failure,
      ...refusal && { error: { code: refusal.code, message: refusal.message, ...terse(details) } },
      ...data,
      ...unfinished?.waits && { next: unfinished.message, ...terse(details) },
      ...terse({
        invalid_cells,
        ...told,
        downloads: session.connection?.odooTab.takeDownloads(),
        location: this.#location(),
        screen,
      }),
    };
    const { masker } = session;
    return {
      body: fit(masker.data(body, this.isTechnical), more),
      isError: Boolean(refusal),
      png,
      card: card && masker.data(card),
    };
  }
}
