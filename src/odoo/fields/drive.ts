/** Writing one field: reach its control, work it with the driver of its kind, and read the value back. */
import type { Field, Link } from "../../../profiles/profile.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { blockedBy } from "../screen/screen.ts";
import { checkWrites, nameOfField } from "./check.ts";
import { checkbox, choices, select } from "./choice.ts";
import { code, domain } from "./code.ts";
import { distribution } from "./distribution.ts";
import { type Draft, draftOf, draftOfCell, noteMembership, rootOf } from "./drafts.ts";
import { attachments, file } from "./file.ts";
import { fieldsOf, reachControl } from "./locate.ts";
import { many2oneOrLineSource } from "./many2one.ts";
import { reference } from "./reference.ts";
import { numpad, scanner } from "./register/keys.ts";
import { customer, lots } from "./register/pickers.ts";
import { restore } from "./restore.ts";
import { richtext } from "./richtext.ts";
import { checklist, tags } from "./tags.ts";
import { text } from "./text.ts";
import { NotStored, verifySaved } from "./verify.ts";
import type { Driver, Kind, Wanted, Write, Written } from "./write.ts";

/** A driver returns nothing where there is no value to read back, as when an import screen has sent its file off. */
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
  numpad,
  scanner,
  customer,
  lots,
};

type Attempt = Omit<Write<Kind>, "control">;

/** After any other failure the page cannot be worked, or waits for an answer. */
const REFUSALS = ["invalid", "not_found", "ambiguous", "bad_argument", "readonly", "forbidden", "odoo_error"] as const;

/** A field under the name that the database has it by. */
const asStored = (field: Field): Field =>
  field.cellOf ? { ...field, name: field.cellOf.name, knownAs: undefined } : field;

/** Works a field's control. */
async function work(write: Attempt): Promise<Wanted | undefined> {
  const { screen, ref, field } = write;
  const control = await reachControl(screen, ref);
  const driver = DRIVERS[control.kind] as Driver<Kind, Wanted | undefined> | undefined;
  if (driver) return await driver({ ...write, control });
  const why = control.kind === "unknown" && control.why || "";
  const message = `${field.name} is drawn by the widget "${field.widget ?? field.type}", which cannot be set. ${why}`;
  throw new Failure("unsupported", message.trim());
}

/** A field of a widget's own form, such as a user's privilege, is stored as a change to that widget's records. */
async function noteWithin({ screen, ref, field }: Attempt, before: Field[], after: Field[]): Promise<void> {
  const [was, now] = [before, after].map((fields) => fields.find(({ name }) => name === field.within)?.value);
  if (!field.within || !Array.isArray(was) || !Array.isArray(now)) return;
  const isIn = (links: Link[], { id }: Link): boolean => links.some((link) => link.id === id);
  for (const record of [...was, ...now].filter((link) => isIn(was, link) !== isIn(now, link))) {
    await noteMembership(screen, ref.layer, { list: field.within, record, isMember: isIn(now, record) });
  }
}

/** Keeps a value for the check after the next save, and says what the screen has made of it. */
async function noteAsked(write: Attempt, draft: Draft | undefined, wanted: Wanted, before: Field[]): Promise<void> {
  const { screen, ref, field } = write;
  const after = await fieldsOf(screen, ref);
  const now = after.find(({ name }) => name === field.name);
  const text = now && wanted.holds(now.value) && await wanted.alteration?.(now.value);
  if (text) screen.journal.addChange({ kind: "altered", name: nameOfField(ref), label: field.label, text });
  if (field.within) return await noteWithin(write, before, after);
  const wasShown = Boolean(draft?.id) && JSON.stringify(now?.value) === JSON.stringify(field.value);
  // After Enter the page may well have cleared the input.
  const stands = !write.enter || !now || wanted.holds(now.value);
  if (!draft || field.secret || !stands) return;
  const stored = asStored(field);
  draft.asked.set(stored.name, { field: stored, wanted, wasShown });
  rootOf(draft).isReported = false;
}

export async function drive(write: Attempt): Promise<Written[]> {
  const { screen, ref, field } = write;
  const { kind } = await reachControl(screen, ref);
  const [form, before] = [await screen.profile.form({ layer: ref.layer }), await fieldsOf(screen, ref)];
  const draft = await (ref.loose ? draftOfCell(screen, ref.layer, field) : draftOf(screen, ref));
  const stored = asStored(field);
  const saves = draft && rootOf(draft).saves;
  // Some widgets save by themselves, and so may Enter.
  const hasSaved = (): boolean => Boolean(draft) && saves !== (draft && rootOf(draft).saves);
  const earlier = draft?.asked.get(stored.name);
  draft?.asked.delete(stored.name);
  try {
    const wanted = await work(write);
    if (!wanted) return [];
    const written = { ...wanted, ref, within: field.within };
    if (draft?.id && hasSaved() && !field.secret && !field.within) {
      draft.asked.set(stored.name, { field: stored, wanted });
      await verifySaved(screen, [draft]);
      return write.enter ? [] : [written];
    }
    // Enter hands the text over to the page, which may well clear the input or move on.
    await checkWrites(screen, write.enter ? [] : [written]).catch((error) => {
      throw screen.dialog && screen.layer > ref.layer
        ? Object.assign(blockedBy(screen.dialog), { cause: error })
        : error;
    });
    await noteAsked(write, draft, wanted, before);
    return write.enter ? [] : [written];
  } catch (error) {
    if (hasSaved() || error instanceof NotStored) throw error;
    if (earlier) draft?.asked.set(stored.name, earlier);
    if (failedWith(error, "odoo_error") && screen.orm.capabilities.keepsRefusedValues) {
      screen.ignoreEarlierErrors();
      await screen.closeRefusal();
    }
    if (failedWith(error, ...REFUSALS) && screen.layer === ref.layer) {
      error.message += await restore(write, kind, form, work);
    }
    throw error;
  }
}
