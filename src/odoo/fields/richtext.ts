/** Html fields, which are written through their editor. */
import type { Value } from "../../../profiles/profile.ts";
import { shortcut } from "../../browser/input.ts";
import { inWords } from "../../core/change.ts";
import { differenceOf } from "../../core/difference.ts";
import { badArgument, failedWith, Failure } from "../../core/failure.ts";
import { edited, editsFor, type Replacement, replacementsIn } from "../../core/replacements.ts";
import { asHtml, asText } from "../../core/values.ts";
import type { Handle } from "../../page/protocol.ts";
import { isEmpty } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import { fieldsOf } from "./locate.ts";
import { notePageEdit } from "./page_edits.ts";
import { makeEdit } from "./replace.ts";
import { type Driver, part, present, type Wanted, type Write } from "./write.ts";

type Editor = Write<"richtext">;

/** An editor deletes the text of a table or heading first, and the element at a later try. */
const MOST_DELETIONS = 6;
/** More than the steps that one write adds to an editor's history. */
const MOST_UNDOS = 3 * MOST_DELETIONS;

const editableOf = async (write: Editor): Promise<Handle> => (await present(write)).editable;

const flat = (text: Value): string => String(text ?? "").replace(/\s+/g, " ");

/** What html has to hold: its text, and something of what is no text. Whatever else is missing is said. */
export async function wantedHtml(screen: Screen, html: string): Promise<Wanted> {
  const [words, parts] = await Promise.all([screen.page.textOfHtml(html), screen.page.partsOfHtml(html)]);
  const missingIn = async (raw: unknown): Promise<string[]> => {
    const kept = await screen.page.partsOfHtml(String(raw || ""));
    return parts.filter((part) => !kept.includes(part));
  };
  return {
    inWords: inWords(words || parts),
    holds: (stored) => flat(stored) === flat(words),
    holdsStored: async (raw) => Boolean(words) || !parts.length || (await missingIn(raw)).length < parts.length,
    async alteration(_value, raw) {
      const missing = raw === undefined ? [] : await missingIn(raw);
      return missing.length > 0 && `left out ${missing.join(", ")}`;
    },
  };
}

/** @returns whether the editor is empty then. */
async function deleteAll(write: Editor): Promise<boolean> {
  const { screen } = write;
  // Each fails for some content: the keys, for one, where it begins or ends with a table.
  const selections = [
    () => shortcut(screen.tab, "selectAll", screen.signal),
    (editable: Handle) => screen.page.selectContents(editable),
    (editable: Handle) => screen.page.focus(editable),
  ];
  for (let tries = 0; tries < MOST_DELETIONS && await screen.page.markupOf(await editableOf(write)); tries++) {
    await selections[tries % selections.length](await editableOf(write));
    await screen.page.tellSelection(await editableOf(write));
    await screen.press("Backspace");
  }
  return await screen.page.isBlank(await editableOf(write));
}

/** Leaves the editor, and has it give its text to the record: what it kept to itself would be stored by a later save. */
async function leave(write: Editor): Promise<void> {
  const { screen, ref, control } = write;
  await screen.press("Process");
  await screen.page.blur(await editableOf(write));
  await screen.clickAway();
  if (control.holdsBack) await screen.profile.flush(ref);
  await screen.settle();
}

/** Takes the editor's steps back until it has `markup` again. */
async function undoTo(write: Editor, markup: string, most = MOST_UNDOS): Promise<void> {
  const { screen } = write;
  for (let undos = 0; undos < most && await screen.page.markupOf(await editableOf(write)) !== markup; undos++) {
    await screen.page.focus(await editableOf(write));
    await shortcut(screen.tab, "undo", screen.signal);
    await screen.settle();
  }
  await leave(write);
}

const imagesIn = (markup: unknown): number => String(markup || "").match(/<img\b/gi)?.length ?? 0;

/** Replaces some words. Each old text is looked up first, so a wrong one leaves the field untouched. */
async function replaceWords(write: Editor, replacements: Replacement[]): Promise<Wanted> {
  const { screen, ref, field } = write;
  const editable = (): Promise<Handle> => editableOf(write);
  const markup = async (): Promise<string> => await screen.page.markupOf(await editable());
  const held = async (): Promise<Value | undefined> =>
    (await fieldsOf(screen, ref)).find(({ name }) => name === field.name)?.value;
  const [old, text] = [String(await held() ?? ""), await screen.page.editorText(await editable())];
  const words = flat(edited(old, editsFor(field.name, old, replacements))).trim();
  const edits = editsFor(field.name, text, replacements);
  const before = await markup();
  const holds = (stored: Value): boolean => flat(stored) === words;
  const holdsStored = (raw: unknown): Promise<boolean> => Promise.resolve(imagesIn(raw) >= imagesIn(before));
  const what = replacements.map(([old, fresh]) => `"${inWords(fresh)}" for "${inWords(old)}"`).join(" and ");
  const wanted = { inWords: `its text with ${what}`, holds, holdsStored };
  if (!edits.length) return wanted;
  await screen.emit("replaceWords", field.name);
  try {
    // A click may be what makes the editor take input.
    await screen.click(
      `The field ${field.name}`,
      async () => screen.page.holderOfText(await editable(), edits[0].start),
    );
    for (const edit of edits) await makeEdit(screen, editable, text, edit);
    await leave(write);
    const now = await held();
    if (now === undefined || screen.layer > ref.layer) return wanted;
    if (holds(now) && await holdsStored(await markup())) return wanted;
    const fault = holds(now)
      ? "dropped an image"
      : `made ${differenceOf(flat(now), words)} of ${differenceOf(words, flat(now))}`;
    throw new Failure("invalid", `The editor of ${field.name} ${fault}.`);
  } catch (error) {
    const most = edits.reduce((sum, { text }) => sum + MOST_UNDOS + text.length, 0);
    if (failedWith(error, "invalid", "readonly")) await undoTo(write, before, most);
    throw error;
  }
}

/** In the website editor a text keeps its design, so a whole new one is a replacement too. */
async function editInPlace(write: Editor, given: Replacement[] | undefined): Promise<Wanted> {
  const { screen, field, value, control } = write;
  if (!given && control.inPlace === "page") badArgument('The page takes {"replace": {"old text": "new text"}}.');
  const [first, ...others] = String(field.value).split("\n");
  const replacements = given ?? [[first, asText(field.name, value)], ...others.map((line): Replacement => [line, ""])];
  const wanted = await replaceWords(write, replacements);
  for (const [, fresh] of replacements) notePageEdit(screen, fresh);
  return wanted;
}

export const richtext: Driver<"richtext"> = async (write) => {
  const { screen, ref, field, value } = write;
  const replacements = replacementsIn(field.name, value);
  if (write.control.inPlace) return await editInPlace(write, replacements);
  if (replacements) return await replaceWords(write, replacements);
  const html = asHtml(field.name, value);
  const [wanted, words] = [await wantedHtml(screen, html), await screen.page.textOfHtml(html)];
  // An editor without a sanitiser would take this, and the server then store nothing.
  const parts = await screen.page.partsOfHtml(html);
  if (!words && parts.length && parts.every((part) => part === "<script>")) {
    throw new Failure("invalid", `Odoo keeps no script in ${field.name}, and the html has nothing else.`);
  }
  await screen.click(`The field ${field.name}`, part(write, ({ editable }) => editable));
  const before = await screen.page.markupOf(await editableOf(write));
  const refuse = async (message: string): Promise<never> => {
    await undoTo(write, before);
    throw new Failure("invalid", message);
  };
  if (!await deleteAll(write)) {
    await refuse(
      `The editor of ${field.name} does not let all of its content be replaced, as in a designed mailing. ` +
        `{"replace": {"old": "new"}} changes its words.`,
    );
  }
  const hasMarkup = !/^(<p>[^<]*<\/p>)?$/.test(html);
  await screen.emit("paste", `The field ${field.name}`, await editableOf(write), words, hasMarkup);
  if (html) await screen.page.paste(await editableOf(write), html, words);
  // An editor may break on markup of which its sanitiser leaves nothing.
  await screen.settle().catch(async (error) => {
    if (!failedWith(error, "odoo_error")) throw error;
    screen.ignoreEarlierErrors();
    await screen.closeRefusal();
    await refuse(`The editor of ${field.name} does not take this html: ${error.message}.`);
  });
  await leave(write);
  const held = (await fieldsOf(screen, ref)).find(({ name }) => name === field.name)?.value;
  if (held === undefined || screen.layer > ref.layer) return wanted;
  if (wanted.holds(held) && await wanted.holdsStored?.(await screen.page.markupOf(await editableOf(write)))) {
    return wanted;
  }
  return await refuse(
    `Odoo has ${isEmpty(held) ? "nothing" : inWords(flat(held))} in ${field.name}, not ${wanted.inWords}.`,
  );
};
