/**
 * The one check after every save. It stands between the page and Odoo, so it sees a save whatever caused it, and reads
 * the database before the page hears the reply: before a button's method can run, or another screen can open.
 */
import { refusalReply } from "../../../profiles/reading.ts";
import { callIn, isButton, isQuickSave, isSave, type OrmCall, writeIn } from "../../../profiles/wire.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import type { Failure } from "../../core/failure.ts";
import type { Orm } from "../client/orm.ts";
import { parseReply } from "../client/rpc.ts";
import { shownValue } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import { type Draft, rootDrafts } from "./drafts.ts";
import { readEarlierLines, type Reading } from "./read_back.ts";
import { storedRecords, storedValue } from "./stored.ts";
import { AFTER_SAVE, clear, nameOfReading, type Verification, verify, verifyUnwritten } from "./verify.ts";

function resultOf(verdict: Verdict): unknown {
  if (typeof verdict !== "object") return undefined;
  if ("amended" in verdict) return undefined;
  return ("json" in verdict ? Object(verdict.json) : parseReply(new TextDecoder().decode(verdict.bytes)))?.result;
}

/** Watches the page's writes for the length of one action. */
export class SaveWitness {
  /** What the saves of this action were found to hold. */
  #readings: Reading[] = [];
  #failure?: Failure;

  constructor(readonly screen: Screen) {}

  /** The ORM in the context of the page's own call, since some fields depend on it. */
  #ormFor({ kwargs }: OrmCall): Orm {
    const { quiet } = this.screen.orm;
    return kwargs?.context ? quiet.withContext(kwargs.context) : quiet;
  }

  /** The drafts that a call saves. A new record is the one being edited, and not one that a field of it creates. */
  #draftsSavedBy(call: OrmCall): Draft[] {
    const write = isSave(call) || isQuickSave(call) ? writeIn(call, undefined) : undefined;
    const drafts = rootDrafts(this.screen).filter(({ model, isReported }) => model === call.model && !isReported);
    if (write?.kind === "saved") return drafts.filter(({ id }) => id && write.ids.includes(id));
    const top = this.screen.scene.dialogs.findLastIndex(({ kind }) => kind === "view") + 1;
    const isCreated = ({ id, layer, isQuickCreate }: Draft): boolean =>
      !id && layer === top && (!isQuickSave(call) || Boolean(isQuickCreate));
    return write ? drafts.filter(isCreated).slice(0, 1) : [];
  }

  /** Never throws, since the page must get its reply even after the call has ended. */
  async #hear(verifying: Promise<Verification>): Promise<void> {
    const { readings = [], failure } = await verifying.catch(() => undefined) ?? {};
    this.#readings.push(...readings);
    if (failure) this.screen.journal.fail("warning", this.#failure = failure);
  }

  async #save(call: OrmCall, drafts: Draft[], send: () => Promise<Verdict>): Promise<Verdict> {
    const { screen } = this;
    const orm = this.#ormFor(call);
    // Without them the new lines are taken for missing, and Odoo can hardly save if it cannot read.
    const earlier = await readEarlierLines(screen, orm, drafts).catch(() => undefined);
    const verdict = await send();
    const result = resultOf(verdict);
    const write = result === undefined ? undefined : writeIn(call, result);
    if (!write || !("ids" in write)) return verdict;
    for (const draft of drafts) Object.assign(draft, { id: draft.id ?? write.ids[0], saves: draft.saves + 1 });
    await this.#hear(verify(screen, orm, drafts, { preface: AFTER_SAVE, earlier }));
    for (const draft of drafts) clear(screen, draft);
    return verdict;
  }

  /** Says which of the values that were saved for a button its method has changed. */
  async #afterButton(call: OrmCall): Promise<void> {
    const own = this.#readings.splice(0).filter(({ draft, asked }) => draft.id && !asked.field.propertyOf);
    const orm = this.#ormFor(call);
    for (const [draft, readings] of Map.groupBy(own, ({ draft }) => draft)) {
      const names = readings.map(({ asked }) => asked.field.name);
      const { rows, descriptions } = await storedRecords(orm, draft.model, [Number(draft.id)], names);
      for (const row of rows.values()) {
        for (const reading of readings) {
          const { field } = reading.asked;
          if (JSON.stringify(row[field.name]) === JSON.stringify(reading.raw)) continue;
          const name = nameOfReading(reading);
          const now = await storedValue(this.screen, orm, descriptions[field.name] ?? field, row[field.name]);
          const [from, to] = [reading.value, now].map((value) => shownValue(value, Infinity));
          this.screen.journal.addChange({ kind: "value", name, from, to, labels: { fields: { [name]: field.label } } });
        }
      }
    }
  }

  /** Sends a request that may write. A button that follows a save which went wrong is not sent. */
  async send(request: InterceptedRequest, send: () => Promise<Verdict>): Promise<Verdict> {
    const call = callIn(request.body);
    const drafts = call ? this.#draftsSavedBy(call) : [];
    if (call && drafts.length) return await this.#save(call, drafts, send);
    if (!isButton(request.url)) return await send();
    const ids = [call?.args[0]].flat();
    const unwritten = rootDrafts(this.screen)
      .filter(({ model, id, isReported }) => model === call?.model && ids.includes(id) && !isReported);
    await this.#hear(verifyUnwritten(this.screen, unwritten, ""));
    if (this.#failure) {
      this.#failure.message += " So the button was not run. Click it again to go on with what Odoo holds.";
      return { json: refusalReply(this.#failure.message) };
    }
    const verdict = await send();
    // The method may well have deleted the record, or put it out of this user's reach.
    if (call) await this.#afterButton(call).catch(() => {});
    return verdict;
  }
}
