/** Fields as the database holds them, in the form that a profile gives them. */
import { SIZES_ONLY } from "../../../profiles/data.ts";
import type { Field, Link, Value } from "../../../profiles/profile.ts";
import { type StoredProperty, valueOfProperty } from "../../../profiles/stored.ts";
import type { Row } from "../../core/cards.ts";
import { clockTime, offsetsOf } from "../../core/clock.ts";
import { Failure } from "../../core/failure.ts";
import { type FieldInfo, isX2many, type Orm } from "../client/orm.ts";
import { OdooError } from "../client/rpc.ts";
import type { Screen } from "../screen/screen.ts";

export interface FieldDescription extends FieldInfo {
  related?: unknown;
  depends?: string[];
}

export interface StoredRecords {
  descriptions: Record<string, FieldDescription | undefined>;
  /** By id. A record that does not exist is missing. */
  rows: Map<number, Row>;
}

const linkOf = ([id, name]: [number, string | false]): Link => ({ id, name: (name || "").split("\n")[0] });

/** Converts a value from the form in which `read` gives it. */
export async function storedValue(
  screen: Screen,
  orm: Orm,
  { type, relation }: Pick<FieldInfo, "type" | "relation">,
  stored: unknown,
): Promise<Value> {
  if (type === "boolean") return Boolean(stored);
  if (stored === false || stored === null) return /^(integer|float|monetary)$/.test(type) ? 0 : null;
  if (type === "many2one") return linkOf(stored as [number, string]);
  if (relation && isX2many({ type })) {
    const ids = stored as number[];
    const records = ids.length
      ? await orm.read<{ id: number; display_name: string }>(relation, ids, ["display_name"])
      : [];
    return records.map(({ id, display_name }) => linkOf([id, display_name]));
  }
  if (type === "reference") {
    const [model, id] = String(stored).split(",");
    const [record] = await orm.read<{ display_name: string }>(model, [Number(id)], ["display_name"]);
    return { ...linkOf([Number(id), record?.display_name]), model };
  }
  if (type === "html") return await screen.page.textOfHtml(String(stored)) || null;
  if (type === "datetime") return clockTime(Date.parse(`${stored}Z`), offsetsOf(await screen.page.timeZone()));
  return typeof stored === "object" ? JSON.stringify(stored) : stored as Value;
}

/** One property among those that a properties field holds. */
export async function storedProperty(screen: Screen, orm: Orm, all: unknown, name: string): Promise<Value> {
  const property = (all as StoredProperty[] | false || []).find((property) => property.name === name);
  if (!property) return null;
  return valueOfProperty(property) ?? await storedValue(screen, orm, property, property.value ?? false);
}

/** Reads those of the records that exist. Odoo refuses the whole read for a missing one if a field is computed. */
export async function storedRecords(orm: Orm, model: string, ids: number[], names: string[]): Promise<StoredRecords> {
  const read = (ids: number[]): Promise<Row[]> =>
    orm.read(model, ids, names, SIZES_ONLY).catch(async (error) => {
      if (!(error instanceof OdooError && /Missing/.test(error.exception))) throw error;
      return ids.length > 1 ? (await Promise.all(ids.map((id) => read([id])))).flat() : [];
    });
  const [descriptions, rows] = await Promise.all([
    orm.call<StoredRecords["descriptions"]>(model, "fields_get", [names]),
    read(ids),
  ]);
  return { descriptions, rows: new Map(rows.map((row) => [row.id, row])) };
}

export async function storedField(screen: Screen, model: string, id: number, name: string): Promise<Field | undefined> {
  const description = (await screen.orm.call<Record<string, FieldInfo>>(model, "fields_get", [[name]]))[name];
  if (!description?.type) return undefined;
  const [record] = await screen.orm.read(model, [id], [name], SIZES_ONLY);
  if (!record) throw new Failure("not_found", `There is no ${model} with id ${id} any more.`);
  return {
    name,
    label: description.string,
    type: description.type,
    value: await storedValue(screen, screen.orm, description, record[name]),
    options: description.selection?.map(([key, label]) => ({ key, label })),
    hidden: "invisible",
  };
}
