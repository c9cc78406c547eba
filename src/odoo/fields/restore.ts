/** Putting a field back as it was, after a write that failed. */
import type { Field, FormState, Link } from "../../../profiles/profile.ts";
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import type { Seen } from "../../page/protocol.ts";
import { shownField } from "../screen/display.ts";
import { Screen } from "../screen/screen.ts";
import { clearUnpickedText } from "./autocomplete.ts";
import { fieldsOf } from "./locate.ts";
import type { Kind, Write } from "./write.ts";

type Attempt = Omit<Write<Kind>, "control">;

/** Kinds whose values cannot be given again. Only an empty one is restored. */
const IRREPLACEABLE: Kind[] = ["file", "attachments", "richtext"];

/** A field's value as a tool would be given it. */
function asArgument({ value }: Field): unknown {
  const record = ({ id, model }: Link): object => model ? { model, id } : { id };
  return Array.isArray(value) ? value.map(record) : value && typeof value === "object" ? record(value) : value;
}

/**
 * `form` is the form as it was before the write, and `write` works the field once more. Discard is preferred where it
 * loses nothing, since it also takes back what the field's onchange did.
 * @returns a sentence for the failure's message, if the field had been touched.
 */
export async function restore(
  attempt: Attempt,
  kind: Kind,
  form: Seen<FormState> | undefined,
  write: (again: Attempt) => Promise<unknown>,
): Promise<string> {
  const { ref, field } = attempt;
  // A screen of its own, so that the failure does not stop it and the recording does not hear of it.
  const screen = new Screen(attempt.screen.connection, attempt.screen.deadline);
  const now = async (): Promise<Field | undefined> =>
    (await fieldsOf(screen, ref)).find(({ name }) => name === field.name);
  const differs = (other?: Field): boolean =>
    Boolean(
      other && (JSON.stringify(other.value) !== JSON.stringify(field.value) || (other.invalid && !field.invalid)),
    );
  const wasClean = !ref.layer && form?.id && !form.dirty && screen.scene.savesOnLeave;
  if (!differs(await now()) && !(wasClean && screen.scene.location.dirty)) return "";
  const discard = async () => (await screen.profile.buttons(0)).items.find(({ name }) => name === "discard")?.el;
  try {
    await clearUnpickedText(screen);
    if (wasClean && await discard()) {
      await screen.click("The Discard button", discard);
    } else if (field.value === null || !IRREPLACEABLE.includes(kind)) {
      await write({ screen, ref, field: await now() ?? field, value: asArgument(field) });
    }
  } catch (error) {
    if (!(error instanceof Failure) || screen.signal.aborted) throw error;
  }
  const left = await now();
  return left && JSON.stringify(left.value) !== JSON.stringify(field.value)
    ? ` ${field.name} could not be put back, and has ${inWords(shownField(left, Infinity))}: discard the changes.`
    : ` ${field.name} was put back as it was.`;
}
