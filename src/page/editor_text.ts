/** The text of a rich text editor as one string, and the selection of a part of it. */
import { isShown } from "./dom.ts";

/** What an editor pads links and empty elements with. */
const PADDING = /[\u200b\ufeff]/;
const BREAKS = "br, hr, img, svg, iframe, video";

/** A character, and where it stands. The line breaks between blocks stand nowhere. */
interface Letter {
  character: string;
  node?: Text;
  offset: number;
}

function lettersOf(editable: Element): Letter[] {
  const letters: Letter[] = [];
  const visit = (node: Node): void => {
    if (node.nodeType === Node.TEXT_NODE) {
      const { data, parentElement } = node as Text;
      const keepsLines = parentElement?.closest("pre");
      return data.split("").forEach((own, offset) => {
        const character = /\s/.test(own) && !keepsLines ? " " : own;
        if (!PADDING.test(own)) letters.push({ character, node: node as Text, offset });
      });
    }
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    const el = node as Element;
    const { display } = getComputedStyle(el);
    if (display !== "contents" && !isShown(el)) return;
    const isBreak = !/^(inline|contents)/.test(display) || el.matches(BREAKS);
    if (isBreak) letters.push({ character: "\n", offset: 0 });
    el.childNodes.forEach(visit);
    if (isBreak) letters.push({ character: "\n", offset: 0 });
  };
  editable.childNodes.forEach(visit);
  return letters;
}

/** A line break stands around each block and image. */
export const editorText = (editable: Element): string => lettersOf(editable).map(({ character }) => character).join("");

/** The element that holds the character at `index` of `editorText`. */
export const holderOfText = (editable: Element, index: number): Element | undefined =>
  lettersOf(editable)[index]?.node?.parentElement ?? undefined;

export const isInLink = (editable: Element, index: number): boolean =>
  Boolean(holderOfText(editable, index)?.closest("a"));

/**
 * Selects from `start` up to `end` of `editorText`, as a drag of the mouse does. Where they are equal, the caret goes
 * behind the character before them. @returns false, with nothing selected, if some of that text cannot be edited.
 */
export function selectText(editable: Element, start: number, end: number): boolean {
  const letters = lettersOf(editable).slice(Math.min(start, end - 1), end);
  const [first, last] = [letters[0], letters.at(-1)];
  if (!first?.node || !last?.node || !letters.every(({ node }) => node?.parentElement?.isContentEditable)) return false;
  let host = first.node.parentElement!;
  while (host.parentElement?.isContentEditable) host = host.parentElement;
  host.focus({ preventScroll: true });
  const from = first.offset + Number(start === end);
  editable.ownerDocument.getSelection()?.setBaseAndExtent(first.node, from, last.node, last.offset + 1);
  return true;
}
