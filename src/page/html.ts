/** What some markup, or an editor, holds beside its text. */
import { all, squeeze } from "./dom.ts";

/** Elements that show or do something without any text. */
const EMBEDDED = "img, hr, table, iframe, video, audio, object, embed, svg, canvas, input, select, textarea";

/** Elements that mean the same as another, to which an editor may change them. */
const SYNONYMS: Record<string, string> = { strong: "b", em: "i", strike: "s", del: "s", th: "td" };

/** Elements that only hold text together, which an editor adds and takes away as it likes. */
const STRUCTURE = "html, head, body, meta, p, div, span, font, br, thead, tbody, tfoot";

/** The kinds of element and of script in some markup, such as `<table>` and `onclick`. It is never part of the page. */
export function partsOfHtml(html: string): string[] {
  const parts = all(new DOMParser().parseFromString(html, "text/html"), "*").flatMap((el) => [
    ...el.matches(STRUCTURE) ? [] : [`<${SYNONYMS[el.localName] ?? el.localName}>`],
    ...el.getAttributeNames().filter((name) => /^(on.*|href|src)$/.test(name) && el.getAttribute(name)),
  ]);
  return [...new Set(parts)];
}

export const isBlank = (editable: Element): boolean =>
  !squeeze(editable.textContent) && !editable.querySelector(EMBEDDED);

/** An editor's markup, without the empty paragraphs and the attributes that it adds while it is worked in. */
export function markupOf(editable: Element): string {
  const copy = new DOMParser().parseFromString(editable.innerHTML, "text/html").body;
  for (const el of all(copy, "p, div")) if (isBlank(el)) el.remove();
  for (const el of all(copy, "*")) {
    for (const name of el.getAttributeNames()) if (!/^(on.*|href|src)$/.test(name)) el.removeAttribute(name);
  }
  return copy.innerHTML;
}

/** Selects from the first thing or cell that an editor shows to the last, as a drag of the mouse over them does. */
export function selectContents(editable: Element): void {
  const { ownerDocument } = editable;
  const shown = all(editable, "*").filter((el) => !isBlank(el) || el.matches(`${EMBEDDED}, td, th`));
  const [first, last] = [
    shown.find((el) => !el.matches("table, thead, tbody, tr")) ?? editable,
    shown.at(-1) ?? editable,
  ];
  const range = ownerDocument.createRange();
  range.selectNodeContents(first);
  if (last.childNodes.length) range.setEnd(last, last.childNodes.length);
  else range.setEndAfter(last);
  ownerDocument.getSelection()?.setBaseAndExtent(range.startContainer, 0, range.endContainer, range.endOffset);
}
