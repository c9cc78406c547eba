/** Odoo's ORM, called as one user and within one deadline. */
import type { Capabilities } from "../../../profiles/capabilities.ts";
import { SIZES_ONLY, type View, viewIn, WITH_ARCHIVED } from "../../../profiles/data.ts";
import { isUnknownModel, type OrmCall } from "../../../profiles/wire.ts";
import type { NamedRecord, Place, Row } from "../../core/cards.ts";
import type { Deadline } from "../../core/deadline.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import type { Login } from "./login.ts";
import { asAnswer, isDenial, OdooError } from "./rpc.ts";

/** A field as `fields_get` describes it. */
export interface FieldInfo {
  name: string;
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

export const isX2many = ({ type }: { type: string }): boolean => type === "one2many" || type === "many2many";

export interface OrmOptions {
  /** Gives the context of each call. A call's own context is laid over it. */
  context?(): object | Promise<object>;
  /** Hears of each exception of Odoo's that is thrown. */
  onError?(error: OdooError, call: OrmCall): void;
  /** Hears of each call as it ends. `began` is by `performance.now()`. */
  onEnd?(call: OrmCall, began: number): void;
}

export class Orm {
  #fields = new Map<string, Promise<Fields>>();

  constructor(readonly login: Login, readonly deadline: Deadline, readonly options: OrmOptions = {}) {}

  get capabilities(): Capabilities {
    return this.login.version.capabilities;
  }

  get place(): Place {
    const { rpc, account: { db, context: { lang, tz } } } = this.login;
    return { odoo_url: rpc.base, db, lang, tz: tz || undefined };
  }

  /** The same ORM without `onError`, for calls that are expected to be refused at times. */
  get quiet(): Orm {
    const quiet = new Orm(this.login, this.deadline, { ...this.options, onError: undefined });
    quiet.#fields = this.#fields;
    return quiet;
  }

  /** The same user in another context. */
  withContext(context: object): Orm {
    return new Orm(this.login, this.deadline, { ...this.options, context: () => context });
  }

  async context(): Promise<object> {
    return await this.options.context?.() ?? {};
  }

  urlOf(model: string, id: number): string {
    return this.login.rpc.base + this.capabilities.paths.record(model, id);
  }

  async send<T>(call: OrmCall): Promise<T> {
    const { model, method, args, kwargs = {} } = call;
    const context = { ...await this.context(), ...Object(kwargs.context) };
    this.deadline.waitingFor = `Odoo's answer to ${model}.${method}`;
    const began = performance.now();
    try {
      return await this.login.rpc.call<T>(model, method, args, { ...kwargs, context }, this.deadline.signal);
    } catch (error) {
      if (error instanceof OdooError) this.options.onError?.(error, call);
      throw error;
    } finally {
      this.options.onEnd?.(call, began);
    }
  }

  call<T>(model: string, method: string, args: unknown[], kwargs?: OrmCall["kwargs"]): Promise<T> {
    return this.send({ model, method, args, kwargs });
  }

  /** Sends a call quietly, and returns Odoo's exception instead of throwing it. */
  attempt<T>(call: OrmCall): Promise<T | OdooError> {
    return this.quiet.send<T>(call).catch(asAnswer);
  }

  read<T = Row>(model: string, ids: unknown, fields: string[], context?: object): Promise<T[]> {
    return this.call(model, "read", [ids, fields], { context });
  }

  /** @throws `not_found` for a model that Odoo does not have. */
  fields(model: string): Promise<Fields> {
    const read = async (): Promise<Fields> => {
      const all = await this.attempt<Record<string, FieldInfo>>({ model, method: "fields_get", args: [] });
      if (!(all instanceof OdooError)) {
        return new Map(Object.entries(all).map(([name, field]) => [name, { ...field, name }]));
      }
      if (!isUnknownModel(all.exception, all.message)) throw all;
      throw new Failure("not_found", `There is no model "${model}". Give its technical name, such as sale.order.`);
    };
    return this.#fields.getOrInsertComputed(model, read);
  }

  async view(model: string, type: "list" | "form", id?: number): Promise<View> {
    return viewIn(await this.send(this.capabilities.viewQuery(model, type, id)), type);
  }

  /** Those of the records that exist and that the user may see, archived or not, in the order of `ids`. */
  async rows(model: string, ids: number[], fields: string[]): Promise<Row[]> {
    const context = { ...WITH_ARCHIVED, ...SIZES_ONLY };
    const rows = await this.call<Row[]>(model, "search_read", [[["id", "in", ids]], fields], { context });
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.flatMap((id) => byId.get(id) ?? []);
  }

  /**
   * Searches for those of `fields` that the model has in this Odoo, oldest record first. Gives nothing if the user may
   * not read the model, or if Odoo lacks it or the field that it `needs`.
   */
  async searchPresent(
    model: string,
    domain: unknown[],
    fields: string[],
    { limit, needs = "id" }: { limit?: number; needs?: string } = {},
  ): Promise<Row[] | undefined> {
    const all = await this.fields(model).catch((error) =>
      failedWith(error, "not_found") || isDenial(error) ? undefined : Promise.reject(error)
    );
    if (!all?.has(needs)) return undefined;
    const args = [domain, fields.filter((name) => all.has(name))];
    return await unlessDenied(this.quiet.call<Row[]>(model, "search_read", args, { limit, order: "id" }));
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

  /** The model's name for people, or its technical name if this user may not read that. */
  async titleOf(model: string): Promise<string> {
    const args = [[["model", "=", model]], ["name"]];
    const rows = await unlessDenied(this.quiet.call<Row[]>("ir.model", "search_read", args));
    if (rows) return rows[0]?.name as string ?? model;
    // Most users may not read ir.model, but may ask it for the name of a model that they can read.
    const named = await this.attempt<Row[]>({ model: "ir.model", method: "display_name_for", args: [[model]] });
    return named instanceof OdooError ? model : nameOf(named[0]);
  }
}

export const nameOf = ({ id, display_name }: Row): string => String(display_name || `#${id}`);

/** The name in a many2one's value, or an empty text. */
export const nameIn = (link: unknown): string => Array.isArray(link) ? String(link[1]) : "";

/** The label of a selection's key. */
export const labelOf = (field: FieldInfo | undefined, key: unknown): string =>
  field?.selection?.find(([other]) => other === key)?.[1] ?? String(key);

/** Resolves with nothing where Odoo refuses `work` for a lack of rights. */
export function unlessDenied<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => isDenial(error) ? undefined : Promise.reject(error));
}
