/** The text that an action has brought onto the screen, or taken from it. */
import { headWithin } from "../../core/budget.ts";
import type { Change } from "../../core/change.ts";
import type { PageLine } from "../../page/reader/read.ts";
import { ALL_TEXT } from "./describe_general.ts";

const BUDGET = { shown: 260, gone: 40 };

/** The lines of `these` that `those` lack, or have less often. */
function beyond(these: PageLine[], those: PageLine[]): string[] {
  const stock = Map.groupBy(those, ({ text }) => text);
  return these.filter(({ text }) => !stock.get(text)?.pop()).map(({ text }) => text);
}

function joined(lines: string[], budget: number, rest: string): string {
  const head = headWithin(
    lines.map((line) => line.length > 300 ? `${line.slice(0, 300).toWellFormed()}…` : line),
    budget,
  );
  return [...head, ...head.length < lines.length ? [rest] : []].join(" | ");
}

/**
 * What has appeared where only the general reader sees it. With `isAllThereIs`, nothing else is known to have changed,
 * so the whole layer counts, and so does text that has gone. `said` are texts that the result has already.
 */
export function textChanges(before: PageLine[], after: PageLine[], said: string[], isAllThereIs: boolean): Change[] {
  const [from, to] = [before, after].map((lines) => lines.filter(({ place }) => isAllThereIs || place === "content"));
  const shown = beyond(to, from).filter((text) => !said.some((other) => other.includes(text.slice(0, 150))));
  if (shown.length) return [{ kind: "shown", text: joined(shown, BUDGET.shown, `… ${ALL_TEXT}`) }];
  const gone = isAllThereIs ? beyond(from, to) : [];
  return gone.length ? [{ kind: "note", text: `no longer shown: ${joined(gone, BUDGET.gone, "…")}` }] : [];
}
