/**
 * Odoo does not write a value that the form shows already, though someone else may have changed it in the database
 * since the form was opened. Such values are remembered here, and checked against the database after the next save.
 */
import type { Field } from "../../../profiles/profile.ts";
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import { shownField } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import type { Connection } from "../tab/connection.ts";
import { fieldsOf } from "./locate.ts";
import { storedField } from "./stored.ts";
import type { Written } from "./write.ts";

/** The values that were asked for and found in place, by field, and the form and record that they are of. */
const unwritten = new WeakMap<Connection, { record: string; values: Map<string, Written> }>();

const COMPARABLE = /^(char|text|html|integer|float|monetary|boolean|selection|date|datetime|many2one|many2many)$/;

function unwrittenOf({ connection, scene: { screen, location } }: Screen): Map<string, Written> {
  const record = `${screen?.$el} ${location.res_id}`;
  const known = unwritten.get(connection);
  const entry = known?.record === record ? known : { record, values: new Map() };
  unwritten.set(connection, entry);
  return entry.values;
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
  const standing = shown.flatMap(({ name, value }) => {
    const written = values.get(name);
    return written?.holds(value) ? [written] : [];
  });
  return async () => {
    if (!model || !res_id || !standing.length) return;
    for (const { ref: { name }, holds, inWords: wanted } of standing) {
      const stored = await storedField(screen, model, res_id, name);
      if (!stored || holds(stored.value)) continue;
      throw new Failure(
        "invalid",
        `Odoo has ${inWords(shownField(stored))} in ${name}, not ${wanted}: it was changed after ` +
          "the form was opened. Open the record again, and set it once more.",
      );
    }
    values.clear();
  };
}
