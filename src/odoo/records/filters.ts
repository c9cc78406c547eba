/** The records that an action and the filters of its search view give. */
import { dictionaryOf, filtersIn, parseArch, type XmlElement } from "../../../profiles/arch.ts";
import type { Selection } from "../../../profiles/dashboard.ts";
import { type Action, viewIn } from "../../../profiles/data.ts";
import { ROUTES } from "../../../profiles/wire.ts";
import { unlessThrows } from "../../core/failure.ts";
import { evaluate, type Scope } from "../../core/python.ts";
import type { Orm } from "../client/orm.ts";
import { asAnswer, OdooError } from "../client/rpc.ts";
import { scopeOf } from "./locale.ts";

export interface Search {
  domain: unknown[];
  context: object;
  /** Odoo's name for the filter. */
  label?: string;
}

interface ActionView {
  action: Action;
  filters: Map<string, XmlElement>;
}

/** Anybody may load an action, by its id or xmlid. Only an administrator may search them. */
export async function loadAction(orm: Orm, id: number | string): Promise<Action | undefined> {
  const action = await orm.login.rpc.post<Action>(ROUTES.action, { action_id: id }, orm.deadline.signal).catch(
    asAnswer,
  );
  return action && !(action instanceof OdooError) ? action : undefined;
}

/** A domain with each implied "&" written out, so that it can stand after a "|". */
function asOneTerm(domain: unknown[]): unknown[] {
  const terms = domain.filter(Array.isArray).length - domain.filter((item) => item === "&" || item === "|").length;
  return terms ? [...Array(terms - 1).fill("&"), ...domain] : [[1, "=", 1]];
}

const anyOf = (domains: unknown[][]): unknown[] => [...domains.slice(1).map(() => "|"), ...domains.flatMap(asOneTerm)];

export class Filters {
  readonly #views = new Map<string, Promise<ActionView | undefined>>();
  /** One view at a time: on Python 3.11 two at once can make Odoo fail (see `isParserRace`). */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(readonly orm: Orm) {}

  async #load(model: string, xmlid: string): Promise<ActionView | undefined> {
    const action = await loadAction(this.orm, xmlid);
    if (!action) return undefined;
    const query = this.orm.capabilities.viewQuery(model, "search", (action.search_view_id || undefined)?.[0]);
    const reading = this.#queue.then(() => this.orm.send<Parameters<typeof viewIn>[0]>(query));
    this.#queue = reading.catch(() => {});
    return { action, filters: filtersIn(parseArch(viewIn(await reading, "search").arch)) };
  }

  /** Nothing where this Odoo lacks the action or the filter, or has a domain that cannot be evaluated here. */
  async search(
    model: string,
    { action, filter, within = [], flag, domain = [] }: Selection,
  ): Promise<Search | undefined> {
    if (!action) return { domain, context: {} };
    const view = await this.#views.getOrInsertComputed(action, () => this.#load(model, action));
    if (!view) return undefined;
    const named = (names: string[]): XmlElement[] => names.flatMap((name) => view.filters.get(name) ?? []);
    const chosen = filter?.map((names) => named(names.split("|"))).find(({ length }) => length) ?? [];
    if (filter && !chosen.length) return undefined;
    const flagged = flag && (await this.orm.fields(model)).has(flag) ? [[flag, "=", true]] : [];
    const scope: Scope = await scopeOf(this.orm);
    const domainOf = (given: Action["domain"]): unknown[] =>
      typeof given === "string" && given.trim()
        ? evaluate(given, scope) as unknown[]
        : Array.isArray(given)
        ? given
        : [];
    const ofFilters = (filters: XmlElement[]): unknown[] =>
      anyOf(filters.map(({ attributes }) => domainOf(attributes.domain)));
    return unlessThrows(() => ({
      domain: [
        ...domainOf(view.action.domain),
        ...ofFilters(named(within)),
        ...ofFilters(chosen),
        ...flagged,
        ...domain,
      ],
      context: Object.assign({}, ...chosen.map((filter) => dictionaryOf(filter, "context", scope))),
      label: chosen.map(({ attributes }) => attributes.string ?? attributes.help).join(" / ") || undefined,
    }));
  }
}
