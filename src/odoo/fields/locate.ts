/** From a name to a field, and from a field to its control on the screen. */
import type { Control, Field, FieldOwner, FieldRef, Table } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { allNamed, bestTier, byNameOrLabel, nameAndLabel, theOne } from "../../core/matching.ts";
import { capitalised } from "../../core/values.ts";
import type { Seen } from "../../page/protocol.ts";
import { asKnown } from "../screen/display.ts";
import { type Screen, stillThere } from "../screen/screen.ts";

/** The lines of an x2many field that is on the screen, or without `list` the rows of a view that is. */
export async function linesOf(screen: Screen, layer: number, list?: string): Promise<Seen<Table>> {
  return stillThere(await screen.profile.table(layer, list), list ?? "the list");
}

export async function fieldsOf(screen: Screen, owner: FieldOwner): Promise<Field[]> {
  return (await screen.profile.form(owner))?.fields ?? [];
}

async function nothingHere(screen: Screen, { layer, row }: FieldOwner): Promise<never> {
  const count = row && (await screen.profile.table(layer, row.list))?.rows.length;
  if (row && count !== undefined) {
    throw new Failure("not_found", `There is no line ${row.line}. There are ${count}, counted from 0.`);
  }
  const cure = row ? "For a form's lines give list_field." : `Open a record, or click_button "new".`;
  return screen.notFound(`There is no ${row ? "list" : "form"} here. ${cure}`);
}

/** Of several fields with one label, the one that a person would mean. */
function likeliest(fields: Field[]): Field[] {
  return bestTier(
    fields,
    (field) => !field.hidden && !field.readonly && !field.offscreen,
    (field) => !field.hidden && !field.readonly,
    (field) => !field.hidden,
    (field) => field.hidden === "optional",
    () => true,
  );
}

/** The inputs of the web client that belong to no field. On any other page all inputs are fields. */
export async function looseInputs(screen: Screen, layer: number): Promise<Field[]> {
  return screen.has("records") ? await fieldsOf(screen, { layer, loose: true }) : [];
}

/** `owner`, or the loose inputs of its layer if only they have that name. */
export async function ownerOfName(screen: Screen, owner: FieldOwner, name: string): Promise<FieldOwner> {
  const { layer, row } = owner;
  if (row || allNamed(name, await fieldsOf(screen, owner)).length) return owner;
  return allNamed(name, await looseInputs(screen, layer)).length ? { layer, loose: true } : owner;
}

/** @throws `not_found`, `ambiguous`, or `blocked_by_dialog` for a field that lies under a dialog. */
export async function findField(
  screen: Screen,
  owner: FieldOwner,
  name: string,
  eligible: (field: Field) => boolean = () => true,
): Promise<Field> {
  const all = await fieldsOf(screen, owner);
  if (!all.length) await nothingHere(screen, owner);
  const fields = all.filter(eligible);
  const matches = likeliest(allNamed(name, fields));
  for (let layer = 0; !matches.length && !owner.row && layer < owner.layer; layer++) {
    if (allNamed(name, await fieldsOf(screen, { layer })).length) screen.requireOnTop(layer);
  }
  const visible = fields.filter((field) => field.hidden !== "invisible");
  const show = (field: Field): string => nameAndLabel(asKnown(field));
  const field = theOne<Field>(name, matches, visible, { ...byNameOrLabel(owner.row ? "column" : "field"), show });
  if (field.hidden !== "invisible" || visible.some((other) => other.name === field.twin)) return field;
  throw new Failure("not_found", `${field.name} is in this view but hidden now, so a person could not use it.`);
}

/** The most clicks that stand between a field and its control: tabs, the columns menu, the row, a date's button. */
const MOST_STEPS = 8;

/** Opens whatever hides a field's control. */
export async function reachControl(screen: Screen, ref: FieldRef): Promise<Seen<Control>> {
  const taken: string[] = [];
  for (;;) {
    const control = await screen.profile.control(ref);
    if (control.kind !== "behind") return control;
    const { step } = control;
    if (taken.filter((before) => before === step).length > 1 || taken.push(step) > MOST_STEPS) {
      const cure = "If another line is in edition, complete or delete it first.";
      throw new Failure("readonly", `${ref.name} cannot be reached: Odoo does not ${step}. ${cure}`);
    }
    await screen.click(`The way to ${ref.name}`, async () => {
      const now = await screen.profile.control(ref);
      return now.kind === "behind" ? now.opener : undefined;
    }, capitalised(step));
    await screen.emit("uncovered");
    screen.requireOnTop(ref.layer);
  }
}
