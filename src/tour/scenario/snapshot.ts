/** What a step left behind, as named values that can be held against another Odoo's. */
import type { Field, Table } from "../../../profiles/profile.ts";
import { type Shown, shownField, shownValue } from "../../odoo/display.ts";
import { observeForm } from "../../odoo/observation.ts";
import type { Screen } from "../../odoo/screen.ts";
import type { Seen } from "../../page/protocol.ts";

export interface Snapshot {
  /** `ok`, or the refusal. */
  outcome: string;
  /** The errors and warnings on the way, beside the refusal. */
  errors: string[];
  /** The model of the screen, and of the dialog over it. */
  screen: string;
  /** The name of the open record. */
  name?: string;
  /** By `state`, `partner_id` or `order_line[0].price_unit`. */
  values: Map<string, Shown>;
}

const isId = (name: string, value: unknown): boolean => typeof value === "number" && /(^|_)id$/.test(name);

function fieldValues(field: Field): [string, Shown][] {
  if (field.hidden === "invisible" || isId(field.name, field.value)) return [];
  return [[field.name, shownField(field, Infinity)]];
}

function cellValues(list: string, { rows, offset = 0 }: Seen<Table>): [string, Shown][] {
  return rows.flatMap(({ cells }, index) =>
    Object.entries(cells).filter(([name, value]) => !isId(name, value))
      .map(([name, value]): [string, Shown] => [`${list}[${offset + index}].${name}`, shownValue(value, Infinity)])
  );
}

/** The top form, with its lines. The rows of a list view are left out: they tell what else the database holds. */
export async function formSnapshot(screen: Screen): Promise<Pick<Snapshot, "screen" | "name" | "values">> {
  const { model, name, state } = screen.scene.location;
  const form = screen.tab.dialog ? undefined : await observeForm(screen, screen.layer);
  const values = new Map<string, Shown>([
    ...form?.fields.flatMap(fieldValues) ?? [],
    ...[...form?.lists ?? []].flatMap(([list, table]) => cellValues(list, table)),
  ]);
  if (state && !screen.dialog) values.set("state", state);
  const dialog = screen.dialog ? `, under a dialog${form?.model ? ` of ${form.model}` : ""}` : "";
  return { screen: (model ?? "a page") + dialog, name, values };
}
