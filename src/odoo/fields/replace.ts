/** Replacing some words in an editor, by selecting them and typing, so that all around them stays as it is. */
import * as input from "../../browser/input.ts";
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import type { Edit } from "../../core/replacements.ts";
import type { Handle } from "../../page/protocol.ts";
import type { Screen } from "../screen/screen.ts";

const graphemes = new Intl.Segmenter();

/** An editor treats some characters apart when they come alone: a slash opens its commands. Others are text. */
async function typeLines(screen: Screen, text: string): Promise<void> {
  for (const [index, line] of text.split("\n").entries()) {
    if (index) await screen.press("Enter");
    if (line) await input.type(screen.tab, line, screen.signal);
    await screen.settle();
  }
}

/**
 * Makes one edit of the editor's `text`. The new words are typed behind the first old character, which is deleted last:
 * typed over all of a link or of a bold word, they would replace its element too.
 * @throws `readonly` for text that the editor protects.
 */
export async function makeEdit(
  screen: Screen,
  editable: () => Promise<Handle>,
  text: string,
  { start, end, text: fresh }: Edit,
): Promise<void> {
  const old = text.slice(start, end);
  const select = async (from: number, to: number): Promise<void> => {
    if (!await screen.page.selectText(await editable(), from, to)) {
      throw new Failure("readonly", `The editor does not let "${inWords(old)}" be changed.`);
    }
    await screen.page.tellSelection(await editable());
  };
  const remove = async (from: number, to: number): Promise<void> => {
    await select(from, to);
    if (!screen.orm.capabilities.mishandlesBackspace) return await screen.press("Backspace");
    await screen.page.deleteSelection(await editable());
  };
  if (!fresh) return await remove(start, end);
  const second = start + (graphemes.segment(old).containing(0)?.segment.length ?? 1);
  // What is typed at the end of a link lands behind it, so there the other old characters stay until afterwards.
  const staysMeanwhile = await screen.page.isInLink(await editable(), start);
  if (second < end && !staysMeanwhile) await remove(second, end);
  const length = async (): Promise<number> => (await screen.page.editorText(await editable())).length;
  const before = await length();
  await select(second, second);
  await typeLines(screen, fresh);
  const added = await length() - before;
  if (second < end && staysMeanwhile) await remove(second + added, end + added);
  await remove(start, second);
}
