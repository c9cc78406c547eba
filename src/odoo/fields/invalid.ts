/** The fields that keep Odoo from saving. */
import type { Field, FieldOwner } from "../../../profiles/profile.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { nameAndLabel } from "../../core/matching.ts";
import { isEmpty } from "../screen/display.ts";
import type { Finder, Screen } from "../screen/screen.ts";
import { NotStored } from "./verify.ts";

/** The fields of a form or row that keep it from being saved. */
export async function faultyFields(screen: Screen, owner: FieldOwner): Promise<Field[]> {
  const fields = (await screen.profile.form(owner))?.fields ?? [];
  const faulty = fields.filter((field) => field.invalid || (field.required && !field.hidden && isEmpty(field.value)));
  return faulty.filter((field) => !field.hidden || !faulty.some((twin) => twin.name === field.twin && !twin.hidden));
}

async function faultyCells(screen: Screen, layer: number, list?: string): Promise<Field[]> {
  const line = (await screen.profile.table(layer, list))?.rows.findIndex((row) => row.editing) ?? -1;
  if (line < 0) return [];
  const cells = await faultyFields(screen, { layer, row: { list, line } });
  return cells.map((cell) => ({ ...cell, name: `${list ?? "row"}[${line}].${cell.name}` }));
}

/** The `invalid` failure for a layer, if Odoo has marked anything on it. */
export async function invalidity(screen: Screen, layer: number): Promise<Failure | undefined> {
  const marked = (await faultyFields(screen, { layer })).filter((field) => field.invalid);
  const inRows = await Promise.all(
    marked.map((field) => field.role === "lines" ? faultyCells(screen, layer, field.name) : []),
  );
  const fields = [
    ...marked.flatMap((field, index) => inRows[index].length ? inRows[index] : [field]),
    ...(await faultyCells(screen, layer)).filter((cell) => cell.invalid),
  ];
  return refusalOver(fields);
}

function refusalOver(fields: Field[]): Failure | undefined {
  if (!fields.length) return undefined;
  const listed = fields.map(nameAndLabel).join(", ");
  const message = `Odoo did not go on: these fields are empty or invalid: ${listed}. Set them first.`;
  return new Failure("invalid", message, { fields: fields.map(({ name }) => name) });
}

/** As `invalidity`, for a line in edition that Odoo has not marked yet. */
async function incompleteLine(screen: Screen, layer: number): Promise<Failure | undefined> {
  const lists = (await screen.profile.form({ layer }))?.fields.filter(({ role }) => role === "lines") ?? [];
  const names = [undefined, ...lists.map(({ name }) => name)];
  return refusalOver((await Promise.all(names.map((list) => faultyCells(screen, layer, list)))).flat());
}

/** The refusal that a form gives as red text, where it hides or disables a button or does nothing at a click. */
export async function refusalShown(screen: Screen, layer: number): Promise<Failure | undefined> {
  const texts = await screen.profile.dangers(layer);
  return texts.length ? new Failure("odoo_error", `Odoo does not go on, and says: ${texts.join(" ")}`) : undefined;
}

/** Outside the web client, Odoo refuses a form by marking its inputs, in place or on the same page sent again. */
export async function withPageFormChecked(screen: Screen, click: () => Promise<void>): Promise<void> {
  if (screen.has("records")) return await click();
  const { layer, tab, requestCount } = screen;
  const marked = async (): Promise<Field[]> =>
    tab.dialog || screen.layer !== layer
      ? []
      : (await faultyFields(screen, { layer })).filter(({ invalid }) => invalid);
  const [documents, before] = [tab.documents, (await marked()).map(({ name }) => name)];
  await click();
  const isAnswer = tab.documents > documents || screen.requestCount > requestCount;
  const fields = (await marked()).filter(({ name }) => tab.documents > documents || !before.includes(name));
  if (!fields.length) return;
  const said = (await screen.profile.dangers(layer)).join(" ");
  const message = `${isAnswer ? "Odoo" : "The page"} did not take the form: correct ${
    fields.map(nameAndLabel).join(", ")
  }. ${said}`;
  throw new Failure("invalid", message.trim(), { fields: fields.map(({ name }) => name) });
}

/** Clicks something that makes Odoo save first, and tells empty required fields from other refusals. */
export async function clickThatSaves(screen: Screen, what: string, find: Finder, discards = false): Promise<void> {
  const { layer } = screen;
  const wouldDrop = !discards && screen.orm.capabilities.dropsIncompleteLines && await incompleteLine(screen, layer);
  if (wouldDrop) throw wouldDrop;
  try {
    await screen.click(what, find);
  } catch (error) {
    if (error instanceof NotStored) {
      // The dialog of a button that was held back only repeats the failure.
      screen.ignoreEarlierErrors();
      await screen.closeRefusal();
    }
    const mayBeInvalid = failedWith(error, "odoo_error", "readonly") && screen.layer === layer;
    const isDisabled = failedWith(error, "readonly");
    throw mayBeInvalid && (await invalidity(screen, layer) ?? (isDisabled && await refusalShown(screen, layer))) ||
      error;
  }
  // Some versions offer to discard a line that is not complete, and only then to go on.
  const mayOffer = !discards && screen.orm.capabilities.asksBeforeDiscard && screen.layer > layer &&
    screen.dialog?.kind === "question";
  const incomplete = mayOffer && !screen.tab.dialog &&
    (await invalidity(screen, layer) ?? await incompleteLine(screen, layer));
  if (!incomplete) return;
  await screen.closeDialog();
  throw incomplete;
}
