/** What a person would call a control: by its words, else its label or title, its icon, or its neighbours. */
import { isElement, isShown, squeeze, wordsOf } from "../dom.ts";
import { paintedUnder } from "./canvas.ts";
import { HAS_WORD, textOf } from "./text.ts";
import { childrenOf, lineage, parentOf, shadowOf } from "./tree.ts";

/** A longer text is no name. */
export const LONGEST_NAME = 80;

const DESCRIBING = ["aria-label", "title", "data-tooltip", "data-bs-original-title", "data-original-title", "alt"];
const DESCRIBED = DESCRIBING.map((name) => `[${name}]`).join();
export const HEADING = "h1, h2, h3, h4, h5, h6, legend, caption, [role=heading]";

/** The classes of the common icon fonts, but for those that only size, place or turn an icon. */
const ICON =
  /^(?:fa|oi|bi|icon|glyphicon)-(?!(?:fw|lg|sm|xs|\d+x|spin|large|small|solid|regular|stack|rotate|flip|pull)\b)(.+?)(?:-o)?$/;

export const shortened = (text: string): string =>
  text.length <= LONGEST_NAME ? text : text.slice(0, LONGEST_NAME).replace(/\s+\S*$/, "").toWellFormed();

/** What `el` tells a screen reader, or shows as a tooltip. */
export function descriptionsOf(el: Element | null | undefined): string[] {
  if (!el) return [];
  const labelling = el.ariaLabelledByElements?.map((label) => wordsOf(label)).join(" ");
  return [labelling, ...DESCRIBING.map((name) => el.getAttribute(name))].map(squeeze).filter(Boolean);
}

function innerDescriptions(el: Element): string[] {
  const inner = [...(shadowOf(el) ?? el).querySelectorAll(DESCRIBED)].slice(0, 3);
  return [...inner.flatMap(descriptionsOf), squeeze(el.querySelector("svg > title")?.textContent)].filter(Boolean);
}

function iconOf(el: Element): string | undefined {
  const classes = [el, ...el.querySelectorAll("[class]")].slice(0, 5).flatMap(({ classList }) => [...classList]);
  const named = (el.matches("[data-icon]") ? el : el.querySelector("[data-icon]"))?.getAttribute("data-icon");
  return classes.values().map((name) => name.match(ICON)?.[1].replaceAll("-", " ")).find(Boolean) ??
    named?.replace(/[-_]/g, " ");
}

function textOfNode(node: Node): string[] {
  return isElement(node) ? textOf(node) : node.nodeType === Node.TEXT_NODE ? [squeeze(node.textContent)] : [];
}

/** The first words that come after `el` among its siblings. */
function wordsAfter(el: Element): string | undefined {
  for (let node = el.nextSibling; node; node = node.nextSibling) {
    if (isElement(node) && node.matches("input, select, textarea, :has(input, select, textarea)")) return;
    const text = textOfNode(node).find((line) => HAS_WORD.test(line));
    if (text) return text;
  }
}

/** The header of the row and of the column that `el` lies in, as far as its table has them. */
export function headersOf(el: Element): { row?: string; column?: string } {
  const cell = el.closest<HTMLTableCellElement>("td, th");
  const [row, table] = [cell?.closest("tr"), cell?.closest("table")];
  if (!cell || !row || !table) return {};
  const before = [...row.cells].slice(0, cell.cellIndex);
  const position = before.reduce((sum, { colSpan }) => sum + colSpan, 0);
  const head = [...table.tHead?.rows ?? []].at(-1) ?? (table.rows[0].querySelector("td") ? undefined : table.rows[0]);
  let end = 0;
  const above = head === row ? undefined : [...head?.cells ?? []].find(({ colSpan }) => (end += colSpan) > position);
  const title = before.values().map((other) => wordsOf(other, "select, textarea")).find((text) => HAS_WORD.test(text));
  return { row: title && shortened(title), column: wordsOf(above) || undefined };
}

/** The text of a checkbox or a radio button. */
export function optionText(input: HTMLInputElement): string {
  const labels = [...input.labels ?? []];
  return labels.map((label) => wordsOf(label, "select, textarea")).find(Boolean) ??
    [...[input, ...labels].flatMap(descriptionsOf), ...labels.flatMap(innerDescriptions)][0] ??
    wordsAfter(input) ?? wordsAfter(labels[0] ?? input) ?? "";
}

/**
 * The text that sets `el` apart: the heading or first line of the smallest block around it that has any. `ignored` are
 * lines that do not count, such as its own. Nor does a bare figure.
 */
export function neighbourOf(el: Element, ignored: string[]): string {
  const counts = (text: string): boolean => /\p{L}/u.test(text) && !ignored.includes(text);
  const { row, column } = headersOf(el);
  const isAloneInCell = wordsOf(el.closest("td, th")) === wordsOf(el);
  if (row && counts(row) && isAloneInCell) return column ? `${row} / ${column}` : row;
  let inner = el;
  for (const outer of lineage(parentOf(el))) {
    const children = [...childrenOf(outer)];
    const at = children.indexOf(inner);
    // Only the nearest few, so that a long list is not read once for each of its items.
    const [before, after] = [children.slice(Math.max(0, at - 6), at), children.slice(at + 1, at + 4)];
    const heading = before.filter(isElement).findLast((node) => node.matches(HEADING) && isShown(node));
    const nodes = [...heading ? [heading] : [], ...children.length > 7 ? before.reverse() : before, ...after];
    const text = nodes.values().map((node) => textOfNode(node).find(counts)).find(Boolean);
    if (text) return shortened(text);
    inner = outer;
  }
  return "";
}

export interface Names {
  label: string;
  aliases: string[];
  /** Set where it has no name of its own, and goes by the text beside it. */
  isBorrowed: boolean;
}

/** `isInRow` is set where the number of its row will tell it from the like of it. */
export function namesOf(el: Element, isInRow: boolean): Names {
  const input = el as HTMLInputElement;
  const isOption = el.matches("input:is([type=checkbox], [type=radio])");
  // What shows only under the pointer has no lines yet.
  const lines = isOption ? [optionText(input)] : isShown(el) ? textOf(el) : [wordsOf(el)];
  const words = squeeze(lines.join(" ")) || (el.firstChild || iconOf(el) ? "" : paintedUnder(el));
  const described = [...descriptionsOf(el), ...innerDescriptions(el)];
  const icon = iconOf(el);
  const unworded = (): string => {
    const { row, column } = headersOf(el);
    const type = isOption ? input.type : el.getAttribute("name") ?? el.getAttribute("data-name") ?? "";
    const fallback = isInRow ? column ?? type : row && column ? `${row} / ${column}` : el.closest("th") ? type : "";
    return described[0] ?? icon ?? (words || descriptionsOf(parentOf(el))[0] || fallback) ?? "";
  };
  const heading = (): string =>
    wordsOf(el.querySelector(HEADING)) || (lines.find((line) => HAS_WORD.test(line)) ?? words);
  const own = !HAS_WORD.test(words)
    ? words && !described.length ? words : unworded()
    // A figure alone is a counter on an icon.
    : /^[\d\s+]+$/.test(words) && (described[0] ?? icon)
    ? `${described[0] ?? icon} ${words}`
    : words.length > LONGEST_NAME
    ? heading()
    : words;
  const label = own || (!isInRow && neighbourOf(el, lines)) || el.localName;
  // The count in "3 To Do" is another tomorrow.
  const uncounted = words.replace(/^\d+ (?=\p{L})|(?<=\p{L}) \(?\d+\)?$/u, "");
  const aliases = [label, words, uncounted, ...described, ...lines.slice(0, 6), icon ?? ""];
  return {
    label: shortened(label),
    isBorrowed: !own,
    aliases: [...new Set(aliases)].filter((alias) => alias && alias.length <= 4 * LONGEST_NAME),
  };
}
