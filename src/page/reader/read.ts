/** The general reader, which lies under every profile: the text and the controls of any page. */
import { all, wordsOf } from "../dom.ts";
import { controlsOf, type PageControl } from "./controls.ts";
import type { Regions } from "./regions.ts";
import { type Line, linesOf, textOf } from "./text.ts";
import { isFrame, shadowOf } from "./tree.ts";

export type PageLine = Pick<Line, "text" | "place">;

export interface Reading {
  controls: PageControl[];
  /** The lines of the content but for the labels of buttons. */
  unread: string[];
}

export const readLines = (regions: Regions): PageLine[] => linesOf(regions).map(({ text, place }) => ({ text, place }));

/** The text that `innerText` leaves out: that of frames, shadow roots and canvases. */
export const embeddedText = (): string[] =>
  all(document, "*").filter((el) => isFrame(el) || shadowOf(el) || el.localName === "canvas").flatMap(textOf);

/** A link's words are often the subject of the text around it. A button's are not. */
function isOnlyButtons({ text, parts }: Line): boolean {
  const buttons = new Set(
    parts.map((el) => el.closest("button, .btn, .button, .dropdown-item, [role=tab], [role=menuitem]")),
  );
  return !buttons.has(null) && /\p{L}/u.test(text) && [...buttons].map((el) => wordsOf(el)).join(" ") === text;
}

export function read(regions: Regions): Reading {
  const unread = linesOf(regions).filter((line) => line.place === "content" && !isOnlyButtons(line));
  return { controls: controlsOf(regions), unread: unread.map(({ text }) => text) };
}
