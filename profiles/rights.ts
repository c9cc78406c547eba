/** The fields of a user's rights, which Odoo makes from the groups of the database and names by their ids. */
import { fold } from "../src/core/matching.ts";
import type { Field } from "./profile.ts";

type Described = Pick<Field, "name" | "label" | "hidden" | "within">;

const isRight = ({ name, within }: Described): boolean =>
  /^(sel_groups|in_group)(_\d+)+$/.test(name) || Boolean(within && /^field_(group_)?\d+$/.test(name));

/** The `Field.knownAs` of one among the fields of a form. */
export function knownAs(field: Described, fields: Described[]): string | undefined {
  if (!isRight(field)) return undefined;
  const isShared = fields.some((other) => other !== field && !other.hidden && fold(other.label) === fold(field.label));
  return !isShared && field.label.trim() || field.name;
}
