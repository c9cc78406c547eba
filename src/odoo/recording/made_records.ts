/**
 * The records that a series of steps has made, whether or not the screen has shown them. A recording and its replay
 * both count them here, so that the n-th of one is the n-th of the other.
 */
import { WITH_ARCHIVED } from "../../../profiles/data.ts";
import { stampOf, SUPERUSER } from "../../../profiles/trace.ts";
import type { Change } from "../../core/change.ts";
import type { Orm } from "../client/orm.ts";
import type { Period } from "../client/server_clock.ts";
import type { Screen } from "../screen/screen.ts";

/** These only look, unless they save the form that they leave. The client's housekeeping meanwhile makes nothing of ours. */
const LOOKING = ["open_menu", "open_record", "search", "expect", "connect"];

export class MadeRecords {
  /** By model, those whose ids Odoo gave in its reply to a save, a copy or a `create`. */
  readonly #reported = new Map<string, number[]>();
  /** When the server worked on the steps' writes, and for whom. */
  readonly #writes: Period[] = [];
  readonly #users = new Set([SUPERUSER]);
  /** By model, an id that was taken before the first step. */
  readonly #lastOld = new Map<string, number>();

  /** Call it before a step: what was written until now is not its doing. */
  beginStep({ connection }: Screen): void {
    connection.rpc.clock.takeWrites();
  }

  /** Call it after a step that began `at` that time. @returns whether it may have made a record. */
  endStep(screen: Screen, { tool, at }: { tool: string; at: number }, changes: Change[]): boolean {
    const { rpc: { clock }, account } = screen.connection;
    const heard = clock.takeWrites();
    const saves = changes.filter(({ kind }) => kind === "created" || kind === "saved");
    if (LOOKING.includes(tool) && !saves.length) return false;
    for (const change of saves) {
      if (change.kind === "created") this.#reported.getOrInsert(change.model, []).push(...change.ids);
    }
    // The browser itself sends an upload and the form of a plain page, so their times are not known.
    const isUnheard = tool === "chatter" || (tool === "click_button" && !screen.has("records"));
    const periods = isUnheard ? [clock.since(at)] : heard;
    this.#writes.push(...periods);
    this.#users.add(account.uid);
    return periods.length + saves.length > 0;
  }

  /** Rules out every record that the model has now. */
  async ignoreExisting(orm: Orm, model: string): Promise<void> {
    const kwargs = { limit: 1, order: "id desc", context: WITH_ARCHIVED };
    const last = await orm.attempt<number[]>({ model, method: "search", args: [[]], kwargs });
    if (Array.isArray(last)) this.#lastOld.set(model, last[0] ?? 0);
  }

  /** The ids that Odoo reported, oldest first. They are certain, but lack what a method made on the side. */
  reported(model: string): number[] {
    return this.#reported.get(model) ?? [];
  }

  /** The models of which Odoo reported a record with this id. */
  modelsWith(id: number): string[] {
    return [...this.#reported].filter(([, ids]) => ids.includes(id)).map(([model]) => model);
  }

  /** Those that were created in a second in which a step was writing, by that step's user or by Odoo's own. */
  async #createdMeanwhile(orm: Orm, model: string, domain: unknown[]): Promise<number[]> {
    if (!this.#writes.length) return [];
    const meanwhile = [
      ["create_date", ">=", stampOf(this.#writes[0].from)],
      ["create_uid", "in", [...this.#users]],
      ["id", ">", this.#lastOld.get(model) ?? 0],
    ];
    const [args, kwargs] = [[[...domain, ...meanwhile], ["create_date"]], { context: WITH_ARCHIVED }];
    const rows = await orm.attempt<{ id: number; create_date: string }[]>({
      model,
      method: "search_read",
      args,
      kwargs,
    });
    return (Array.isArray(rows) ? rows : []).filter(({ create_date }) => {
      const second = Date.parse(`${create_date}Z`);
      return this.#writes.some(({ from, to }) => second + 999 >= from && second <= to);
    }).map(({ id }) => id);
  }

  /** All of a model, oldest first. */
  async all(orm: Orm, model: string): Promise<number[]> {
    return [...new Set([...this.reported(model), ...await this.#createdMeanwhile(orm, model, [])])]
      .sort((a, b) => a - b);
  }

  /** The records among which a replay finds this one by its place. Nothing for one that the steps did not make. */
  async listWith(orm: Orm, model: string, id: number): Promise<number[] | undefined> {
    if (this.reported(model).includes(id)) return [...this.reported(model)];
    const isMade = (await this.#createdMeanwhile(orm, model, [["id", "=", id]])).length > 0;
    return isMade ? await this.all(orm, model) : undefined;
  }

  /** In a replay, the list that `listWith` gave with that length in the recording. Its length may be another. */
  async listOf(orm: Orm, model: string, length: number): Promise<number[]> {
    return this.reported(model).length === length ? this.reported(model) : await this.all(orm, model);
  }
}
