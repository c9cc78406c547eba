/** Setting fields by name. A field that is shown as lines gets new lines, whose cells are set the same way. */
import type { Field, FieldOwner } from "../../../profiles/profile.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { isRecord } from "../../core/result.ts";
import { refuse, unquoted } from "../../core/values.ts";
import { drive } from "../fields/drive.ts";
import { fieldsOf, findField, ownerOfName } from "../fields/locate.ts";
import type { WriteOptions, Written } from "../fields/write.ts";
import type { Screen } from "../screen/screen.ts";
import { type AddedLine, appendLine, openLines } from "./lines.ts";
import { linkLines, namesRecord } from "./linked_lines.ts";
import { addOrderLine } from "./register/order_lines.ts";

export async function addLine(
  screen: Screen,
  name: string,
  values: Record<string, unknown>,
  { create, stay }: WriteOptions & { stay?: boolean },
): Promise<AddedLine> {
  if (screen.has("register")) {
    const { name: list, readonly } = await openLines(screen, name);
    if (readonly) throw new Failure("readonly", `No line can be added to ${list}: this order is not being worked on.`);
    const line = await addOrderLine(screen, list, values, (on, owner, cells) => setFields(on, owner, cells, {}));
    return { line, writes: [] };
  }
  return await appendLine(screen, name, values, (owner, cells) => setFields(screen, owner, cells, { create }), stay);
}

async function addLines(screen: Screen, field: Field, value: unknown, options: WriteOptions): Promise<Written[]> {
  const lines = [unquoted(value)].flat().map(unquoted);
  if (field.type === "many2many" && lines.every(namesRecord)) {
    return await linkLines(screen, field, lines).then(() => []);
  }
  if (!lines.every(isRecord)) return refuse(field.name, "a list of lines, each an object of values", value);
  const { layer } = screen;
  const writes: Written[] = [];
  const count = async (): Promise<number> => (await screen.profile.table(layer, field.name))?.total ?? 0;
  for (const [index, values] of lines.entries()) {
    screen.step(`Adding line ${index + 1} of ${lines.length} to ${field.name}`);
    const before = await count();
    try {
      const added = await addLine(screen, field.name, values, { ...options, stay: index < lines.length - 1 });
      writes.push(...added.writes);
      screen.requireOnTop(layer);
      await screen.emit("lineAdded");
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      // A line that lacks required cells is none yet, and its failure says so. The page may be past reading.
      const isThere = !error.details.invalid_cells && await count().catch(() => before) > before;
      error.details.lines_added = index + Number(isThere);
      if (isThere) error.message += ` The last line that was added to ${field.name} may lack some of its values.`;
      throw error;
    }
  }
  return writes;
}

/** Sets one field of a form or row. @returns what was written, so that it can be checked again later. */
export async function setField(
  screen: Screen,
  within: FieldOwner,
  name: string,
  value: unknown,
  options: WriteOptions = {},
): Promise<Written[]> {
  const owner = await ownerOfName(screen, within, name);
  const field = await findField(screen, owner, name);
  await screen.emit("fieldFound", name, field);
  const twin = field.twin && (await fieldsOf(screen, owner)).find((other) => other.name === field.twin);
  // An id belongs to the model of the field that was named.
  const isId = isRecord(unquoted(value)) && "id" in Object(unquoted(value));
  const usable = (twin && !isId ? [field, twin] : [field]).filter(({ hidden }) => hidden !== "invisible");
  const [first, second] = usable.toSorted((a, b) => Number(Boolean(a.hidden)) - Number(Boolean(b.hidden)));
  if (!first) throw new Failure("not_found", `${field.name} is hidden here: give a name in place of the id.`);
  await screen.emit("fieldBegun", name, field, first);
  const write = async (field: Field): Promise<Written[]> => {
    if (field.readonly) throw new Failure("readonly", `${field.name} is read-only here.`);
    if (field.role === "lines") return await addLines(screen, field, value, options);
    return await drive({ screen, ref: { ...owner, name: field.name }, field, value, ...options });
  };
  const writes = await write(first).catch(async (error) => {
    // The product column also finds a product by a variant's code, but only the variant column can pick that variant.
    if (!second || !failedWith(error, "not_found") || !error.details.indirect) throw error;
    await screen.emit("twinTried", second);
    return await write(second);
  });
  await screen.emit("fieldSet");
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
    screen.requireOnTop(owner.layer);
  }
  return writes;
}
