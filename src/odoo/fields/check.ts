/** Reading written values back from the record of the web client. */
import type { Field, FieldRef } from "../../../profiles/profile.ts";
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import { MASK } from "../../core/masking.ts";
import { shownField } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import { fieldsOf, reachControl } from "./locate.ts";
import type { Written } from "./write.ts";

export const nameOfField = ({ row, name }: FieldRef): string =>
  row ? `${row.list ?? "row"}[${row.line}].${name}` : name;

/** @throws `invalid` when Odoo's model does not hold what was written, as after a later onchange. */
export async function checkWrites(screen: Screen, writes: Written[], preface = ""): Promise<void> {
  const owners = new Map<string, Field[]>();
  for (const { ref, within, holds, inWords: wanted } of writes) {
    const key = JSON.stringify([ref.layer, ref.row, ref.loose, within]);
    if (within) await reachControl(screen, { ...ref, name: within });
    const fields = owners.get(key) ?? await fieldsOf(screen, ref);
    owners.set(key, fields);
    const field = fields.find(({ name }) => name === ref.name);
    if (field && holds(field.value)) continue;
    const name = field?.knownAs ?? nameOfField(ref);
    const has = field ? inWords(shownField(field, Infinity)) : "nothing";
    const mayHaveMoved = writes.length > 1 && !preface;
    const cure = mayHaveMoved ? "If a later field's onchange moved it, set it after that field." : "";
    const fault = `${preface}Odoo has ${has} in ${name}, not ${field?.secret ? MASK : wanted}.`;
    throw new Failure("invalid", `${fault} ${cure}`.trim());
  }
}
