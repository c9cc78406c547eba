/** Setting a field: reach its control, drive it, and read the value back from Odoo's model. */
import type { Field, FieldOwner } from "../../../profiles/profile.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { MASK } from "../../core/masking.ts";
import { isRecord } from "../../core/result.ts";
import { refuse, unquoted } from "../../core/values.ts";
import { checkbox, choices, select } from "../fields/choice.ts";
import { code, domain } from "../fields/code.ts";
import { distribution } from "../fields/distribution.ts";
import { attachments, file } from "../fields/file.ts";
import { many2oneOrLineSource } from "../fields/line_source.ts";
import { fieldsOf, findField, reachControl } from "../fields/locate.ts";
import { reference } from "../fields/reference.ts";
import { noteWrite } from "../fields/stale.ts";
import { checklist, tags } from "../fields/tags.ts";
import { richtext, text } from "../fields/text.ts";
import type { Driver, Kind, Wanted, WriteOptions, Written } from "../fields/write.ts";
import { inWords, shownField } from "../screen/display.ts";
import { blockedBy, type Screen } from "../screen/screen.ts";
import { addLine } from "./lines.ts";
import { linkLines, namesRecord } from "./linked_lines.ts";

/** A driver gives nothing where the page has taken the value over, and no field holds it any more. */
const DRIVERS: { [K in Kind]?: Driver<K, Wanted | undefined> } = {
  text,
  richtext,
  checkbox,
  select,
  choices,
  autocomplete: many2oneOrLineSource,
  tags,
  checklist,
  reference,
  file,
  attachments,
  code,
  domain,
  distribution,
};

/** @throws `invalid` when Odoo's model does not hold what was written, as after a later onchange. */
export async function checkWrites(screen: Screen, writes: Written[], preface = ""): Promise<void> {
  const owners = new Map<string, Field[]>();
  for (const { ref, within, holds, inWords: wanted } of writes) {
    const key = JSON.stringify([ref.layer, ref.row, within]);
    if (within) await reachControl(screen, { ...ref, name: within });
    if (!owners.has(key)) owners.set(key, await fieldsOf(screen, ref));
    const field = owners.get(key)!.find(({ name }) => name === ref.name);
    if (field && holds(field.value)) continue;
    const name = ref.row ? `${ref.row.list ?? "row"}[${ref.row.line}].${ref.name}` : ref.name;
    const has = field ? inWords(shownField(field)) : "nothing";
    const cure = writes.length > 1 && !preface ? " If a later field's onchange moved it, set it after that field." : "";
    throw new Failure("invalid", `${preface}Odoo has ${has} in ${name}, not ${field?.secret ? MASK : wanted}.${cure}`);
  }
}

async function addLines(screen: Screen, field: Field, value: unknown, options: WriteOptions): Promise<Written[]> {
  const lines = [unquoted(value)].flat().map(unquoted);
  if (field.type === "many2many" && lines.every(namesRecord)) {
    return await linkLines(screen, field, lines).then(() => []);
  }
  if (!lines.every(isRecord)) return refuse(field.name, "a list of lines, each an object of values", value);
  const { layer } = screen;
  const writes: Written[] = [];
  for (const [index, values] of lines.entries()) {
    screen.step(`Adding line ${index + 1} of ${lines.length} to ${field.name}`);
    try {
      writes.push(
        ...(await addLine(screen, field.name, values, { ...options, stay: index < lines.length - 1 })).writes,
      );
      if (screen.layer > layer) throw blockedBy(screen.dialog!);
      screen.take?.addLine();
    } catch (error) {
      if (error instanceof Failure) error.details.lines_added = index;
      throw error;
    }
  }
  return writes;
}

async function drive(
  screen: Screen,
  owner: FieldOwner,
  field: Field,
  value: unknown,
  options: WriteOptions,
): Promise<Written[]> {
  if (field.readonly) throw new Failure("readonly", `${field.name} is read-only here.`);
  if (field.role === "lines") return await addLines(screen, field, value, options);
  const ref = { ...owner, name: field.name };
  const control = await reachControl(screen, ref);
  const driver = DRIVERS[control.kind] as Driver<Kind, Wanted | undefined> | undefined;
  if (!driver) {
    throw new Failure(
      "unsupported",
      `${field.name} is drawn by the widget "${field.widget ?? field.type}", which cannot be set. ${
        control.kind === "unknown" && control.why || ""
      }`.trim(),
    );
  }
  const wanted = await driver({ screen, ref, field, value, control, ...options });
  // Enter hands the text over to the page, which may well clear the input or move on.
  if (!wanted || options.enter) return [];
  const written = { ...wanted, ref, within: field.within };
  await checkWrites(screen, [written]).catch((error) => {
    throw screen.layer > owner.layer ? blockedBy(screen.dialog!) : error;
  });
  noteWrite(screen, field, written);
  return [written];
}

/** Sets one field of a form or row. @returns what was written, so that it can be checked again later. */
export async function setField(
  screen: Screen,
  owner: FieldOwner,
  name: string,
  value: unknown,
  options: WriteOptions = {},
): Promise<Written[]> {
  const field = await findField(screen, owner, name);
  screen.session.foundField(name, field);
  const twin = field.twin && (await fieldsOf(screen, owner)).find((other) => other.name === field.twin);
  // An id belongs to the model of the field that was named.
  const isId = isRecord(unquoted(value)) && "id" in Object(unquoted(value));
  const usable = (twin && !isId ? [field, twin] : [field]).filter(({ hidden }) => hidden !== "invisible");
  const [first, second] = usable.toSorted((a, b) => Number(Boolean(a.hidden)) - Number(Boolean(b.hidden)));
  if (!first) throw new Failure("not_found", `${field.name} is hidden here: give a name in place of the id.`);
  const note = screen.take?.beginField(name, field, first);
  const writes = await drive(screen, owner, first, value, options).catch((error) => {
    // What one twin finds only by a code of the other, such as a variant's, has to be picked in the other.
    if (!second || !failedWith(error, "not_found") || !error.details.indirect) throw error;
    if (note) note.driven = second.name;
    return drive(screen, owner, second, value, options);
  });
  if (note) note.isDone = true;
  return writes;
}

/** Sets several, in order. A dialog that one of them opens stops the rest. */
export async function setFields(
  screen: Screen,
  owner: FieldOwner,
  values: Record<string, unknown>,
  options: WriteOptions,
): Promise<Written[]> {
  const writes: Written[] = [];
  for (const [name, value] of Object.entries(values)) {
    writes.push(...await setField(screen, owner, name, value, options));
    if (screen.layer > owner.layer) throw blockedBy(screen.dialog!);
  }
  return writes;
}
