/** The general reader, which lies under every profile: the text and the controls of any page. */
import { all } from "../dom.ts";
import { controlsOf, type PageControl } from "./controls.ts";
import type { Regions } from "./regions.ts";
import { type Line, linesOf, textOf } from "./text.ts";
import { isFrame, lineage, shadowOf } from "./tree.ts";

export type PageLine = Omit<Line, "el">;

export interface Reading {
  controls: PageControl[];
  /** The lines of the content that are not the label of a control as well. */
  unread: string[];
}

export const readLines = (regions: Regions): PageLine[] => linesOf(regions).map(({ text, place }) => ({ text, place }));

/** The text that `innerText` leaves out: that of frames, shadow roots and canvases. */
export const embeddedText = (): string[] =>
  all(document, "*").filter((el) => isFrame(el) || shadowOf(el) || el.localName === "canvas").flatMap(textOf);

export function read(regions: Regions): Reading {
  const controls = controlsOf(regions);
  const labels = new Map(controls.filter(({ isWhole }) => isWhole).map(({ el, label }) => [el, label]));
  const isLabel = ({ text, el }: Line): boolean => lineage(el).some((outer) => labels.get(outer)?.includes(text));
  const unread = linesOf(regions).filter((line) => line.place === "content" && !isLabel(line));
  return { controls, unread: unread.map(({ text }) => text) };
}
