/** Which variant a product's name and attributes mean. The Point of Sale has a card for each, or one for them all. */
import { PRODUCTS, type Variant } from "../../../../profiles/register.ts";
import { Failure } from "../../../core/failure.ts";
import { distinctBy, pickNamed } from "../../../core/matching.ts";
import { findRecord, recordQueryOf } from "../../client/find_record.ts";
import type { Screen } from "../../screen/screen.ts";

export interface ChosenVariant extends Variant {
  /** That of its template, which is what the search box finds. */
  name: string;
  /** The names of its values by attribute, with those that were asked for and make no variant. */
  attributes: Record<string, string[]>;
}

interface ProductRow {
  id: number;
  name: string;
  product_tmpl_id: [number, string];
  product_variant_ids: number[];
  product_template_attribute_value_ids: number[];
}

interface AttributeValue {
  id: number;
  name: string;
  attribute_id: [number, string];
}

const FIELDS = ["name", "product_tmpl_id", "product_variant_ids", "product_template_attribute_value_ids"];

function valuesNamed(all: AttributeValue[], attributes: Record<string, unknown>): AttributeValue[] {
  const named = all.map((value) => ({ ...value, label: value.name, attribute: value.attribute_id[1] }));
  const offered = distinctBy(named, ({ attribute }) => attribute).map(({ attribute }) => ({
    name: "",
    label: attribute,
  }));
  return Object.entries(attributes).flatMap(([given, names]) => {
    const { label } = pickNamed("attribute", given, offered);
    const own = named.filter(({ attribute }) => attribute === label);
    return [names].flat().map((name) => pickNamed(`value of ${label}`, String(name), own));
  });
}

/** @throws `not_found` or `ambiguous`, before anything on the screen is touched. */
export async function findVariant(screen: Screen, value: unknown): Promise<ChosenVariant> {
  const { orm } = screen;
  const query = recordQueryOf("product_id", value);
  if (query.create) throw new Failure("unsupported", "A product is made in the back end, with open_record.");
  const source = { model: query.attributes ? "product.template" : "product.product", domain: PRODUCTS, context: {} };
  const record = await findRecord(orm, source, query);
  await screen.emit("recordFound", source, query, record);
  const domain = [[query.attributes ? "product_tmpl_id" : "id", "=", record.id]];
  const rows = await orm.call<ProductRow[]>("product.product", "search_read", [domain, FIELDS]);
  const templateId = rows[0]?.product_tmpl_id[0];
  const values = query.attributes || rows[0].product_template_attribute_value_ids.length
    ? await orm.call<AttributeValue[]>("product.template.attribute.value", "search_read", [
      [["product_tmpl_id", "=", templateId ?? 0], ["ptav_active", "=", true]],
      ["name", "attribute_id"],
    ])
    : [];
  const asked = valuesNamed(values, query.attributes ?? {});
  const has = (row: ProductRow, { id }: AttributeValue): boolean =>
    row.product_template_attribute_value_ids.includes(id);
  const makesVariants = ({ attribute_id: [id] }: AttributeValue): boolean =>
    values.some((value) => value.attribute_id[0] === id && rows.some((row) => has(row, value)));
  const row = rows.find((row) => asked.filter(makesVariants).every((value) => has(row, value)));
  if (!row) {
    throw new Failure(
      "not_found",
      `${record.name} has no variant with ${asked.map(({ name }) => name).join(", ")}.`,
    );
  }
  const chosen = distinctBy([...values.filter((value) => has(row, value)), ...asked], ({ id }) => id);
  const attributes = [...Map.groupBy(chosen, ({ attribute_id }) => attribute_id[1])]
    .map(([attribute, values]) => [attribute, values.map(({ name }) => name)]);
  const { id, name, product_variant_ids: siblings } = row;
  return { id, name, templateId, siblings, attributes: Object.fromEntries(attributes) };
}
