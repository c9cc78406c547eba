/** A many2one such as a bill's Auto-Complete is only a way to fetch lines: Odoo adds them, and empties it again. */
import type { Field } from "../../../profiles/profile.ts";
import { fieldsOf } from "./locate.ts";
import { many2one } from "./many2one.ts";
import type { Driver, Wanted } from "./write.ts";

const linesIn = (fields: Field[]): number =>
  fields.reduce((sum, { role, value }) => sum + (role === "lines" ? Number(value) : 0), 0);

export const many2oneOrLineSource: Driver<"autocomplete", Wanted | undefined> = async (write) => {
  const { screen, ref, field } = write;
  if (!field.unstored || ref.row) return await many2one(write);
  const before = await fieldsOf(screen, ref);
  const wanted = await many2one(write);
  const after = await fieldsOf(screen, ref);
  if (after.find(({ name }) => name === field.name)?.value || linesIn(after) <= linesIn(before)) return wanted;
  screen.journal.note(`${field.name}: Odoo added its lines, and emptied the field again`);
};
