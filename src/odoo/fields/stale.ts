/** A value that a form shows already is not written. Someone else may have changed it since the form was opened. */
import type { Field } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { inWords, shownField } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import { fieldsOf } from "./locate.ts";
import { storedField } from "./stored.ts";
import type { Written } from "./write.ts";

/** The values that were asked for and found in place, by field, and the record that they are of. */
export interface Unwritten {
  record: string;
  values: Map<string, Written>;
}

const COMPARABLE = /^(char|text|html|integer|float|monetary|boolean|selection|date|datetime|many2one|many2many)$/;

function unwrittenOf({ connection, scene: { screen, location } }: Screen): Map<string, Written> {
  const record = `${screen?.$el} ${location.res_id}`;
  if (connection.unwritten?.record !== record) connection.unwritten = { record, values: new Map() };
  return connection.unwritten.values;
}

/** `before` is the field as it was before the write. */
export function noteWrite(screen: Screen, before: Field, written: Written): void {
  const { ref, within } = written;
  if (ref.layer || ref.row || within || !screen.scene.location.res_id) return;
  const isComparable = COMPARABLE.test(before.type) && !before.unstored && !before.secret;
  if (isComparable && written.holds(before.value)) unwrittenOf(screen).set(ref.name, written);
  else unwrittenOf(screen).delete(ref.name);
}

/** Call it before a save. @returns the check for after it, which throws unless the database has those values. */
export async function watchUnwritten(screen: Screen): Promise<() => Promise<void>> {
  const { model, res_id } = screen.scene.location;
  const values = unwrittenOf(screen);
  const shown = values.size && !screen.layer ? await fieldsOf(screen, { layer: 0 }) : [];
  const standing = shown.filter(({ name, value }) => values.get(name)?.holds(value));
  return async () => {
    for (const { name } of standing) {
      const stored = await storedField(screen, model!, res_id!, name);
      if (!stored || values.get(name)!.holds(stored.value)) continue;
      throw new Failure(
        "invalid",
        `Odoo has ${inWords(shownField(stored))} in ${name}, not ${values.get(name)!.inWords}: it was changed after ` +
          "the form was opened. Open the record again, and set it once more.",
      );
    }
    if (standing.length) values.clear();
  };
}
