/** How the user's web client writes numbers, amounts and dates, and what its expressions know. */
import { CURRENCIES, globalsOf, LANGUAGES, WITH_ARCHIVED } from "../../../profiles/data.ts";
import type { Currency, Language, Place } from "../../core/cards.ts";
import type { Scope } from "../../core/python.ts";
import { type Orm, unlessDenied } from "../client/orm.ts";

export const todayOf = (orm: Orm): string => new Date().toLocaleDateString("sv", { timeZone: orm.place.tz ?? "UTC" });

export const scopeOf = async (orm: Orm): Promise<Scope> =>
  globalsOf(orm.login.account.uid, todayOf(orm), await orm.context());

export async function readPlace(orm: Orm): Promise<Place> {
  const { place } = orm;
  type Stored = Omit<Language, "grouping"> & { grouping: string };
  const args = [[["code", "=", place.lang ?? "en_US"]], LANGUAGES.fields];
  const [stored] = await unlessDenied(orm.quiet.call<Stored[]>(LANGUAGES.model, "search_read", args)) ?? [];
  if (!stored) return place;
  const { decimal_point, thousands_sep, grouping, date_format, time_format } = stored;
  const language = {
    decimal_point,
    thousands_sep: thousands_sep || "",
    grouping: grouping.match(/-?\d+/g)?.map(Number) ?? [],
    usesToFixed: orm.capabilities.usesToFixed,
    ...orm.capabilities.hasDateFormats && { date_format, time_format },
  };
  return { ...place, language };
}

/** The currencies that have one of `values` in `field`, by id. */
export async function readCurrencies(
  orm: Orm,
  field: "id" | "name",
  values: unknown[],
): Promise<Record<number, Currency>> {
  if (!values.length) return {};
  type Stored = Omit<Currency, "decimals"> & { id: number; rounding: number };
  const args = [[[field, "in", [...new Set(values)]]], CURRENCIES.fields];
  const reading = orm.quiet.call<Stored[]>(CURRENCIES.model, "search_read", args, { context: WITH_ARCHIVED });
  return Object.fromEntries((await unlessDenied(reading) ?? []).map(({ id, name, symbol, position, rounding }) => {
    const decimals = rounding > 0 && rounding < 1 ? Math.ceil(-Math.log10(rounding)) : 0;
    return [id, { name, symbol: symbol || name, position, decimals }];
  }));
}
