/** The screen after a step, as named values that can be compared with another Odoo's. */
import type { Shown } from "../../core/change.ts";
import { shownField, shownValue } from "../../odoo/screen/display.ts";
import type { Screen } from "../../odoo/screen/screen.ts";
import { type FormSnapshot, readForm } from "../../odoo/screen/snapshot.ts";

export interface Snapshot {
  /** `ok`, or the refusal. */
  outcome: string;
  /** The step's other errors and warnings. */
  errors: string[];
  /** The model of the screen, and of the dialog over it. */
  screen: string;
  /** The name of the open record. */
  name?: string;
  /** By `state`, `partner_id` or `order_line[0].price_unit`. */
  values: Map<string, Shown>;
}

const isId = (name: string, value: unknown): boolean => typeof value === "number" && /(^|_)id$/.test(name);

function fieldValues(field: FormSnapshot["fields"][number]): [string, Shown][] {
  // Values such as totals are only known by what is drawn, and nothing is drawn on a closed tab.
  const isUndrawn = field.offscreen && ["binary", "json"].includes(field.type);
  if (field.hidden === "invisible" || isUndrawn || isId(field.name, field.value)) return [];
  return [[field.name, shownField(field, Infinity)]];
}

function cellValues({ lists }: FormSnapshot): [string, Shown][] {
  return [...lists].flatMap(([list, { rows, offset = 0 }]) =>
    rows.flatMap(({ cells }, index) =>
      Object.entries(cells).filter(([name, value]) => !isId(name, value))
        .map(([name, value]): [string, Shown] => [`${list}[${offset + index}].${name}`, shownValue(value, Infinity)])
    )
  );
}

/** The top form, with its lines. The rows of a list view are left out: they depend on the database's other records. */
export async function formSnapshot(screen: Screen): Promise<Pick<Snapshot, "screen" | "name" | "values">> {
  const { model, name, state } = screen.scene.location;
  const form = screen.tab.dialog ? undefined : await readForm(screen, screen.layer);
  const values = new Map<string, Shown>(form && [...form.fields.flatMap(fieldValues), ...cellValues(form)]);
  if (state && !screen.dialog) values.set("state", state);
  const dialog = screen.dialog ? `, under a dialog${form?.model ? ` of ${form.model}` : ""}` : "";
  return { screen: (model ?? "a page") + dialog, name, values };
}
