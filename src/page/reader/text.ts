/** All the text that a person can read, line by line, in reading order. */
import { isElement, squeeze, TYPED } from "../dom.ts";
import { paintedOn } from "./canvas.ts";
import { type Place, type Regions, whole } from "./regions.ts";
import { childrenOf, isFrame } from "./tree.ts";

export interface Line {
  text: string;
  /** `content` as soon as one of its words is. */
  place: Place;
  /** The element that holds its first word of that place. */
  el: Element;
  /** The elements that hold its words. */
  parts: Element[];
}

export const HAS_WORD = /[\p{L}\p{N}]/u;

/** The lines of an element that shows something other than its children. */
function drawnBy(el: Element): string[] | undefined {
  const input = el as HTMLInputElement & HTMLSelectElement;
  switch (el.localName) {
    case "input":
    case "textarea":
      return (el.matches(TYPED) && input.value || input.placeholder).split("\n");
    case "select":
      return [...input.multiple || input.size > 1 ? input.options : input.selectedOptions].map(({ text }) => text);
    case "canvas":
      return paintedOn(el);
  }
  return isFrame(el) && !el.contentDocument ? ["(a frame that cannot be read: take a screenshot)"] : undefined;
}

/** An editor keeps a line break in an empty paragraph. */
const isEmpty = ({ firstChild, lastChild }: Element): boolean =>
  !firstChild || (firstChild === lastChild && firstChild.nodeName === "BR");

/** The words that a style sheet puts into an empty element. An icon's glyph is no word. */
function generatedIn(el: Element): string {
  const texts = ["::before", "::after"].map((part) => getComputedStyle(el, part).content.match(/^"(.*)"$/)?.[1] ?? "");
  return texts.filter((text) => HAS_WORD.test(text)).join(" ").replace(/\\(["\\])/g, "$1");
}

/** Text that is only there for a screen reader, or waits to fade or slide in. It is given, but not unasked. */
function isOutOfSight(el: Element, { opacity, position }: CSSStyleDeclaration): boolean {
  if (opacity === "0" || !["absolute", "fixed"].includes(position)) return opacity === "0";
  const { width, height, right, bottom, top, left } = el.getBoundingClientRect();
  const isOff = position === "fixed" && (bottom <= 0 || top >= innerHeight || left >= innerWidth);
  return (width === 1 && height === 1) || right < 0 || isOff;
}

export function linesOf({ roots, placeOf }: Regions): Line[] {
  const lines: Line[] = [];
  let open: Line | undefined;
  const endLine = (): void => {
    const text = squeeze(open?.text);
    if (open && text) lines.push({ ...open, text });
    open = undefined;
  };
  const write = (text: string, el: Element, place: Place): void => {
    if (!open && !/\S/.test(text)) return;
    open ??= { text: "", place, el, parts: [] };
    if (/\S/.test(text)) open.parts.push(el);
    if (place === "content" && open.place !== place && HAS_WORD.test(text)) Object.assign(open, { place, el });
    open.text += text;
  };
  const writeLines = (texts: string[], el: Element, place: Place): void =>
    texts.forEach((text, index) => {
      if (index) endLine();
      write(text, el, place);
    });
  const joinFrom = (start: number, separator: string): void => {
    const cells = lines.splice(start);
    const first = cells.find(({ place }) => place === "content") ?? cells[0];
    if (first) {
      const text = cells.map(({ text }) => text).join(separator);
      lines.push({ ...first, text, parts: cells.flatMap(({ parts }) => parts) });
    }
  };

  function visit(el: Element, around: Place, isInRow: boolean): void {
    const style = getComputedStyle(el);
    const { display } = style;
    if (display === "none" || (display !== "contents" && !el.checkVisibility())) return;
    const own = placeOf(el, around) ?? around;
    if (own === "outside") return;
    const place = own === "content" && isOutOfSight(el, style) ? "known" : own;
    const isVisible = style.visibility === "visible";
    if (isFrame(el) && !isVisible) return;
    const isInline = /^(inline|contents|ruby)/.test(display) && !["br", "canvas", "iframe"].includes(el.localName);
    const isSetApart = display.startsWith("inline-") || (el.localName === "a" && style.marginLeft !== "0px");
    const edge = (): void => isInline ? write(isSetApart ? " " : "", el, place) : endLine();
    edge();
    const start = lines.length;
    // A table that holds tables only lays the page out, and so does a block that is styled as a row of one cell.
    const isRow = display === "table-row" && !el.querySelector("tr") && el.matches("tr, :has(> * + *)");
    const drawn = drawnBy(el);
    if (drawn && isVisible) writeLines(drawn, el, place);
    if (!drawn && isVisible && isEmpty(el)) write(generatedIn(el), el, place);
    for (const child of drawn ? [] : childrenOf(el)) {
      if (isElement(child)) visit(child, place, isRow);
      else if (child.nodeType === Node.TEXT_NODE && isVisible) {
        const text = child.textContent ?? "";
        writeLines(text.includes("\n") && style.whiteSpace.startsWith("pre") ? text.split("\n") : [text], el, place);
      }
    }
    if (style.textDecorationLine.includes("line-through") && isVisible && open) write(" (struck out)", el, place);
    edge();
    if (isRow || isInRow) joinFrom(start, isRow ? " | " : " ");
  }

  for (const root of roots) {
    visit(root, "content", false);
    endLine();
  }
  return lines;
}

/** The lines of one element. */
export const textOf = (el: Element): string[] => linesOf(whole(el)).map(({ text }) => text);
