/** Odoo's own profiler, switched on for one login. */
import { ADDONS_ROUTE } from "../../../../profiles/addons.ts";
import { PROFILE_COLLECTORS, PROFILING_UNTIL, stampOf } from "../../../../profiles/trace.ts";
import { ROUTES } from "../../../../profiles/wire.ts";
import { Deadline } from "../../../core/deadline.ts";
import { Failure } from "../../../core/failure.ts";
import type { Data } from "../../../core/result.ts";
import type { Login } from "../../client/login.ts";
import { Orm } from "../../client/orm.ts";
import { isDenial } from "../../client/rpc.ts";
import type { Period } from "../../client/server_clock.ts";
import { type RequestProfile, summarize } from "./profile_summary.ts";
import { within } from "./writes.ts";

const [PROFILE, PARAMETER] = ["ir.profile", "ir.config_parameter"];
/** Odoo switches it off by itself after this long. */
const LASTS_MS = 3_600_000;
const STOPPING_MS = 5_000;

const setProfiling = (orm: Orm, kwargs: Record<string, unknown>): Promise<{ session?: string }> =>
  orm.call(PROFILE, "set_profiling", [], kwargs);

/** Runs `work` while Odoo allows profiling, and then puts its parameter back as it was. */
async function whileAllowed<T>(orm: Orm, work: () => Promise<T>): Promise<T> {
  const before = await orm.call<string | false>(PARAMETER, "get_param", [PROFILING_UNTIL]);
  orm.deadline.beginWrite();
  await orm.call(PARAMETER, "set_param", [PROFILING_UNTIL, stampOf(orm.login.rpc.clock.since(0).to + LASTS_MS)]);
  try {
    return await work();
  } finally {
    using deadline = new Deadline(orm.deadline.ms);
    await new Orm(orm.login, deadline).call(PARAMETER, "set_param", [PROFILING_UNTIL, before]);
  }
}

export class Profiler {
  readonly since = Date.now();

  /** `name` is the one that Odoo files this login's profiles under. */
  private constructor(readonly login: Login, readonly name: string) {}

  /** @throws `unsupported`, or `forbidden` under --read-only and for a user who is no administrator. */
  static async start(orm: Orm): Promise<Profiler> {
    const { login } = orm;
    if (!orm.capabilities.hasProfiler) {
      throw new Failure("unsupported", "Odoo has a profiler from 15 on. trace alone gives each request's time.");
    }
    if (login.rpc.config.readOnly) {
      throw new Failure("forbidden", "odoo-hands runs with --read-only, and Odoo's profiler writes to the database.");
    }
    const { session } = await whileAllowed(
      orm,
      () => setProfiling(orm, { profile: true, collectors: PROFILE_COLLECTORS }),
    )
      .catch((error) => {
        throw isDenial(error) ? new Failure("forbidden", "Profiling takes an administrator. connect as one.") : error;
      });
    if (!session) throw new Failure("odoo_error", "Odoo did not switch its profiler on.");
    return new Profiler(login, session);
  }

  /** Runs `work` with nothing collected, which would slow it down. */
  async paused<T>(orm: Orm, work: () => Promise<T>): Promise<T> {
    await setProfiling(orm, { collectors: [] });
    try {
      return await work();
    } finally {
      await setProfiling(orm, { collectors: PROFILE_COLLECTORS });
    }
  }

  /** Of the requests to these paths. With none, of our own calls of the ORM. */
  async summary(orm: Orm, period: Period, paths: string[]): Promise<Data> {
    const domain = [["session", "=", this.name], ...within("create_date", period)];
    const all = await orm.call<{ id: number; name: string }[]>(PROFILE, "search_read", [domain, ["name"]]);
    const wanted = all.filter(({ name }) => (paths.length ? paths : [ROUTES.call]).includes(name.split("?")[0]));
    const profiles: RequestProfile[] = [];
    for (const { id } of wanted) {
      const [{ sql, traces_async }] = await orm.read<Record<string, string>>(PROFILE, [id], PROFILE_COLLECTORS);
      profiles.push({ queries: JSON.parse(sql || "[]"), samples: JSON.parse(traces_async || "[]") });
      orm.deadline.renew();
    }
    return summarize(profiles, await orm.login.rpc.post(ADDONS_ROUTE, {}, orm.deadline.signal));
  }

  /** Also deletes its profiles, which hold the values of the queries. */
  async stop(ms = STOPPING_MS): Promise<void> {
    using deadline = new Deadline(ms);
    const orm = new Orm(this.login, deadline);
    await setProfiling(orm, { profile: false });
    await orm.call(PROFILE, "unlink", [await orm.call(PROFILE, "search", [[["session", "=", this.name]]])]);
  }
}
