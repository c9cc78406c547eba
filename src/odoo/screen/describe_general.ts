/** The text and the controls of a layer, as results show them. */
import { clip, headWithin, pageWithin } from "../../core/budget.ts";
import { type Data, terse } from "../../core/result.ts";
import type { Listed } from "./controls.ts";
import type { Screen } from "./screen.ts";

export const ALL_TEXT = 'get_elements {include:["text"]}';
export const ALL_BUTTONS = 'get_elements {include:["buttons"]}';

/** A longer line is given in pieces, so that each page can hold one. */
const PIECE = /.{1,600}(?= |$)|.{600}/gsu;

const next = (part: string, total: number, offset: number): string =>
  `${total} in all: get_elements {include:["${part}"],offset:${offset}}`;

export async function describeAllText(screen: Screen, layer: number, budget: number, offset: number): Promise<Data> {
  // An error dialog hides its cause among the details.
  const cause = screen.scene.dialogs.slice(layer - 1, layer).filter(({ kind }) => kind === "error");
  const lines = [...cause, ...await screen.page.lines(layer)]
    .flatMap(({ text }) => text.match(PIECE) ?? []).map((piece) => piece.trim());
  const [text, rest] = pageWithin(lines, offset, budget);
  return { text, ...terse({ text_cut: rest !== undefined && next("text", lines.length, rest) }) };
}

/** The profile's own texts, and as many of the lines that it has not read as there is room for. */
export function describeText(own: string[], unread: string[], budget: number): Data {
  const head = headWithin(unread.map((line) => clip(line, 600)), budget);
  const [inHead, inAll] = [new Set(head), new Set(unread)];
  const apart = headWithin(own.filter((text) => !inHead.has(text)), budget);
  const text = [...apart.filter((text) => !inAll.has(text)), ...head, ...apart.filter((text) => inAll.has(text))];
  return terse({ text, text_cut: head.length < unread.length && ALL_TEXT });
}

/** `isAll` tells that `listed` are all the controls, so that `offset` leads on through them. */
export async function describeButtons(
  screen: Screen,
  listed: Listed[],
  { budget, offset, isAll }: { budget: number; offset: number; isAll: boolean },
): Promise<Data> {
  const entryOf = ({ control: { name, label, kind, value, checked, disabled }, line, nth }: Listed): Data => ({
    ...terse({ name, label, kind, value, disabled }),
    ...checked !== undefined && { checked },
    ...line !== undefined && { line },
    ...nth !== undefined && { nth },
  });
  const [fitting] = pageWithin(listed.map(entryOf), offset, budget);
  const page = listed.slice(offset, offset + fitting.length);
  // A twin, or a bare figure, is only known by what it stands beside.
  const near = await screen.page.neighbours(
    page.map(({ control: { el, name, label }, nth }) =>
      nth === undefined && /\p{L}/u.test(name + label) ? { label } : { el, label }
    ),
  );
  const [buttons] = pageWithin(
    fitting.map((entry, index) => ({ ...entry, ...terse({ near: near[index] }) })),
    0,
    budget,
  );
  const end = offset + buttons.length;
  const more = isAll ? next("buttons", listed.length, end) : `${listed.length} in all: ${ALL_BUTTONS}`;
  return terse({ buttons, buttons_cut: end < listed.length && more });
}
