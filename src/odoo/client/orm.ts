/** One user's ORM, for work that needs no screen. */
import { type Query, recordPath, type View, viewQuery } from "../../../profiles/data.ts";
import { isUnknownModel } from "../../../profiles/wire.ts";
import type { NamedRecord, Place, Row } from "../../core/cards.ts";
import type { Deadline } from "../../core/deadline.ts";
import { Failure } from "../../core/failure.ts";
import type { Screen } from "../screen/screen.ts";
import type { Connection } from "../session/session.ts";
import type { Journal } from "../tab/journal.ts";
import { asAnswer, isDenial, OdooError } from "./rpc.ts";

export type Login = Pick<Connection, "rpc" | "version" | "account">;

/** A field as `fields_get` describes it. */
export interface FieldInfo {
  string: string;
  type: string;
  relation?: string;
  selection?: [string | number, string][];
  currency_field?: string;
  digits?: [number, number];
  sortable?: boolean;
  store?: boolean;
  required?: boolean;
  readonly?: boolean;
}

export type Fields = Map<string, FieldInfo>;

export class Orm {
  #fields = new Map<string, Promise<Fields>>();

  /** With a `journal`, the refusals that are thrown go into its log. */
  constructor(
    readonly login: Login,
    readonly context: object,
    readonly deadline: Deadline,
    readonly journal?: Journal,
  ) {}

  static async of(screen: Screen): Promise<Orm> {
    return new Orm(screen.connection, await screen.context(), screen.deadline, screen.journal);
  }

  get place(): Place {
    const { rpc, account: { db, context: { lang, tz } } } = this.login;
    return { odoo_url: rpc.base, db, lang, tz: tz || undefined };
  }

  urlOf(model: string, id: number): string {
    return this.login.rpc.base + recordPath(this.login.version, model, id);
  }

  #send<T>(model: string, method: string, args: unknown[], kwargs: Record<string, unknown>): Promise<T> {
    this.deadline.waitingFor = `Odoo's answer to ${model}.${method}`;
    const context = { ...this.context, ...Object(kwargs.context) };
    return this.login.rpc.call<T>(model, method, args, { ...kwargs, context }, this.deadline.signal);
  }

  call<T>(model: string, method: string, args: unknown[], kwargs: Record<string, unknown> = {}): Promise<T> {
    return this.#send<T>(model, method, args, kwargs).catch((error) => {
      if (error instanceof OdooError) this.journal?.fail("rpc", error, `${model}.${method}`);
      throw error;
    });
  }

  ask<T>(model: string, { method, args, kwargs }: Query): Promise<T> {
    return this.call<T>(model, method, args, kwargs);
  }

  /** The same user, for calls whose refusal is an answer and is not logged. */
  get quiet(): Orm {
    const quiet = new Orm(this.login, this.context, this.deadline);
    quiet.#fields = this.#fields;
    return quiet;
  }

  /** @throws `not_found` for a model that Odoo does not have. */
  fields(model: string): Promise<Fields> {
    const read = async (): Promise<Fields> => {
      const all = await this.#send<Record<string, FieldInfo>>(model, "fields_get", [], {}).catch(asAnswer);
      if (!(all instanceof OdooError)) return new Map(Object.entries(all));
      if (!isUnknownModel(all.exception, all.message)) throw all;
      throw new Failure("not_found", `There is no model "${model}". Give its technical name, such as sale.order.`);
    };
    if (!this.#fields.has(model)) this.#fields.set(model, read());
    return this.#fields.get(model)!;
  }

  async view(model: string, type: "list" | "form"): Promise<View> {
    const query = viewQuery(this.login.version, type);
    return query.read(await this.ask(model, query));
  }

  /** Those of the records that exist and that the user may see, archived or not, in the order of `ids`. */
  async rows(model: string, ids: number[], fields: string[]): Promise<Row[]> {
    const context = { active_test: false, bin_size: true };
    const rows = await this.call<Row[]>(model, "search_read", [[["id", "in", ids]], fields], { context });
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }

  /** @throws `not_found` unless all of them exist. */
  async allRows(model: string, ids: number[], fields: string[]): Promise<Row[]> {
    const rows = await this.rows(model, ids, fields);
    if (rows.length === ids.length) return rows;
    const found = new Set(rows.map(({ id }) => id));
    const missing = ids.filter((id) => !found.has(id)).slice(0, 20).join(", ");
    throw new Failure("not_found", `There is no ${model} with id ${missing}, or this user may not see it.`);
  }

  /** @throws `not_found` unless all of them exist. */
  async named(model: string, ids: number[]): Promise<NamedRecord[]> {
    await this.fields(model);
    return (await this.allRows(model, ids, ["display_name"])).map((row) => ({ model, id: row.id, name: nameOf(row) }));
  }

  /** The model's name for people, if this user may read it. */
  async titleOf(model: string): Promise<string> {
    const args = [[["model", "=", model]], ["name"]];
    return (await unlessDenied(this.quiet.call<Row[]>("ir.model", "search_read", args)))?.[0]?.name as string ?? model;
  }
}

export const nameOf = ({ id, display_name }: Row): string => String(display_name || `#${id}`);

/** Nothing, where the user lacks the right. */
export function unlessDenied<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => isDenial(error) ? undefined : Promise.reject(error));
}
