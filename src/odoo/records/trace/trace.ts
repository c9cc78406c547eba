/** What the last action did, and where its time went. Nothing is asked of Odoo until `trace` is called. */
import { WITH_ARCHIVED } from "../../../../profiles/data.ts";
import { type Change, changeInWords } from "../../../core/change.ts";
import { Failure } from "../../../core/failure.ts";
import { type Data, terse } from "../../../core/result.ts";
import type { Login } from "../../client/login.ts";
import type { Orm } from "../../client/orm.ts";
import type { Timeline } from "../../tab/timeline.ts";
import { Profiler } from "./profiler.ts";
import { writesDuring } from "./writes.ts";

export interface PastAction {
  tool: string;
  login: Login;
  timeline: Timeline;
  /** Those of the screen before and after it. */
  models: string[];
  changes: Change[];
}

/** Of more requests than this, the slowest are listed. */
const MOST_REQUESTS = 25;

function timesOf({ ms, serverMs, drawingMs, requests: all }: Timeline): Data {
  const ofPage = all.filter(({ path }) => path);
  const requests = ofPage.length ? ofPage : all;
  const listed = requests.toSorted((a, b) => b.ms - a.ms).slice(0, MOST_REQUESTS).sort((a, b) => a.began - b.began);
  return {
    ms,
    server_ms: Math.round(serverMs),
    drawing_ms: Math.round(drawingMs),
    requests: listed.map(({ name, ms }) => ({ name, ms: Math.round(ms) })),
    ...terse({ requests_cut: listed.length < requests.length && `the slowest of ${requests.length}` }),
  };
}

export class Tracer {
  last?: PastAction;
  #profiler?: Profiler;

  async startProfiler(orm: Orm): Promise<void> {
    await this.stopProfiler(orm.deadline.ms).catch(() => {});
    this.#profiler = await Profiler.start(orm.quiet);
  }

  async stopProfiler(ms?: number): Promise<void> {
    const profiler = this.#profiler;
    this.#profiler = undefined;
    await profiler?.stop(ms);
  }

  /** @throws `not_found` unless this Odoo has had an action. */
  async trace(given: Orm): Promise<Data> {
    const { last } = this;
    const { rpc, account } = given.login;
    if (last?.login.rpc.base !== rpc.base || last.login.account.db !== account.db) {
      throw new Failure("not_found", "Nothing has been done in this Odoo yet. trace tells of the last action.");
    }
    const { tool, login, timeline, models, changes } = last;
    // With no companies in the context, a search covers all that the user has.
    const orm = given.quiet.withContext({ lang: account.context.lang, ...WITH_ARCHIVED });
    const period = () => rpc.clock.since(timeline.began, timeline.ended);
    const profiler = this.#profiler?.login === given.login ? this.#profiler : undefined;
    const paths = timeline.requests.flatMap(({ path }) => path ?? []);
    const read = async (): Promise<Data> => {
      const { unseen, ...writes } = await writesDuring(orm, { period, uid: login.account.uid, models });
      const deleted = changes.filter(({ kind }) => kind === "deleted").map(changeInWords);
      const isProfiled = profiler?.login === login && profiler.since <= timeline.began;
      const profile = isProfiled && await profiler.summary(orm, period(), paths);
      return { action: tool, ...writes, ...terse({ deleted }), unseen, ...timesOf(timeline), ...terse({ profile }) };
    };
    return await (profiler ? profiler.paused(orm, read) : read());
  }
}
