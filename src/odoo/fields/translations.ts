/** A text in other languages. Odoo stores these at once, apart from the form. */
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import { pickNamed } from "../../core/matching.ts";
import { isRecord } from "../../core/result.ts";
import { asText, refuse } from "../../core/values.ts";
import { blockedBy } from "../screen/screen.ts";
import { clickThatSaves } from "./invalid.ts";
import { part, type Wanted, type Write } from "./write.ts";

export async function translate(write: Write<"text">, texts: unknown): Promise<Wanted> {
  const { screen, ref, field, control } = write;
  const { name } = field;
  if (!isRecord(texts)) return refuse(name, `{"translations": {"fr_FR": "text"}}`, write.value);
  const entries = Object.entries(texts).map(([language, text]) => [language, asText(name, text)]);
  if (!control.translate) {
    throw new Failure("unsupported", `${name} has no translations: it is not translatable, or one language is active.`);
  }
  const { model, id, dirty } = await screen.profile.form(ref) ?? {};
  if (!model || !id || dirty) throw new Failure("unsaved_changes", `Save the record before translating ${name}.`);
  await screen.focus(`The field ${name}`, part(write, ({ input }) => input));
  await clickThatSaves(screen, `The language button of ${name}`, part(write, ({ translate }) => translate));
  const dialog = await screen.profile.translations();
  if (!dialog) {
    const message = screen.scene.location.model === model
      ? "Odoo opened no translations."
      : "This Odoo has opened a list of the translations instead. Set the value of a language's row there, and save.";
    throw screen.dialog ? blockedBy(screen.dialog) : new Failure("unsupported", message);
  }
  const wanted = await Promise.try(() =>
    entries.map(([language, text]) => ({ term: pickNamed("language", language, dialog.terms), text }))
  ).catch(async (error) => {
    await screen.closeDialog();
    throw error;
  });
  for (const { term, text } of wanted) {
    await screen.commit(await screen.type(`The text in ${term.label}`, () => Promise.resolve(term.input), text));
  }
  await screen.click("The dialog's Save button", () => Promise.resolve(dialog.save));
  for (const { term, text } of wanted) {
    const [stored] = await screen.orm.read<Record<string, string>>(model, [id], [name], { lang: term.name });
    // An emptied translation gives way to the source text.
    if (text && stored[name] !== text) {
      throw new Failure("invalid", `Odoo has ${inWords(stored[name])} in ${name} for ${term.name}.`);
    }
    screen.journal.note(`saved ${name} in ${term.name}: ${inWords(stored[name])}`);
  }
  return { inWords: "its translations", holds: (stored) => stored !== null || field.value === null };
}
