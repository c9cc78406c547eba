/** Where the pairs of a `{"replace": …}` apply in a text. */
import { inWords } from "./change.ts";
import { Failure } from "./failure.ts";
import { isRecord } from "./result.ts";
import { asText, refuse, unquoted } from "./values.ts";

export type Replacement = [old: string, replacement: string];

/** What is to stand in place of the characters from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** How many characters on each side tell one place of a text from another. */
const CONTEXT = 30;
const MOST_PLACES = 6;

/** The pairs of a value such as `{"replace": {"old": "new"}}`, or nothing for any other value. */
export function replacementsIn(name: string, value: unknown): Replacement[] | undefined {
  const given = unquoted(value);
  if (!isRecord(given) || !("replace" in given)) return undefined;
  const pairs = unquoted(given.replace);
  const entries = isRecord(pairs) && Object.keys(given).length === 1 ? Object.entries(pairs) : [];
  if (!entries.length || entries.some(([old]) => !old.trim())) {
    return refuse(name, `{"replace": {"old text": "new text"}}`, value);
  }
  return entries.map(([old, replacement]) => [old, asText(name, replacement)]);
}

/** The one place that has `old`, however its words are spaced. A whole word wins over a part of one. */
function placeOf(name: string, text: string, old: string): [start: number, end: number] {
  const words = old.trim().split(/\s+/).map((word) => RegExp.escape(word)).join("\\s+");
  const find = (pattern: string): RegExpExecArray[] => [...text.matchAll(new RegExp(pattern, "gu"))];
  const whole = find(`(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}])`);
  const places = (whole.length ? whole : find(words)).map(({ 0: found, index }): [number, number] => [
    index,
    index + found.length,
  ]);
  if (places.length === 1) return places[0];
  const quoted = `"${inWords(old)}"`;
  if (!places.length) {
    const cure = "Give it as the field shows it, without markup.";
    throw new Failure("not_found", `${name} does not have the text ${quoted}. ${cure}`);
  }
  const candidates = places.slice(0, MOST_PLACES)
    .map(([start, end]) => text.slice(Math.max(0, start - CONTEXT), end + CONTEXT).replace(/\s+/g, " ").trim());
  const cure = "Give the words around it too, in both texts.";
  throw new Failure("ambiguous", `${name} has ${quoted} ${places.length} times. ${cure}`, { candidates });
}

/**
 * Leaves out the words at either end that stay the same, so that they keep their markup. One old word is always left,
 * whose markup the new ones take.
 */
function narrowed(source: string, { start, end, text }: Edit): Edit[] {
  const [old, fresh] = [source.slice(start, end), text].map((each) => each.split(/(\s+)/).filter(Boolean));
  const same = (a = "", b = ""): boolean => a === b || /^\s+$/.test(a) && b === " ";
  if (old.length === fresh.length && old.every((word, index) => same(word, fresh[index]))) return [];
  while (old.length > 2 && same(old[0], fresh[0]) && same(old[1], fresh[1])) {
    start += old.splice(0, 2).join("").length;
    fresh.splice(0, 2);
  }
  while (old.length > 2 && same(old.at(-1), fresh.at(-1)) && same(old.at(-2), fresh.at(-2))) {
    end -= old.splice(-2).join("").length;
    fresh.splice(-2);
  }
  return [{ start, end, text: fresh.join("") }];
}

/** An edit for each line of the old text, if the new one has as many. */
function byLine(source: string, edit: Edit): Edit[] {
  const [lines, texts] = [[...source.slice(edit.start, edit.end).matchAll(/\S(?:.*\S)?/g)], edit.text.split("\n")];
  if (lines.length < 2 || lines.length !== texts.length) return [edit];
  return lines.map(({ 0: line, index }, number) => {
    const start = edit.start + index;
    return { start, end: start + line.length, text: texts[number].trim() };
  });
}

/**
 * The edits that make the replacements in `source`, the last first, so that each leaves the next one's place as it is.
 * Every old text is looked for in `source` as it is, and never in another's replacement.
 * @throws `not_found`, `ambiguous`, or `bad_argument` for old texts that overlap or lines that would have to be joined.
 */
export function editsFor(name: string, source: string, replacements: Replacement[]): Edit[] {
  const edits = replacements.flatMap(([old, replacement]) => {
    const [start, end] = placeOf(name, source, old);
    // The space around the old text is not part of its place, so it is not put back either.
    const headless = /^\s/.test(old) ? replacement.trimStart() : replacement;
    const text = /\s$/.test(old) ? headless.trimEnd() : headless;
    return byLine(source, { start, end, text }).flatMap((edit) => narrowed(source, edit));
  }).sort((a, b) => b.start - a.start);
  for (const [index, { start, end }] of edits.entries()) {
    const old = source.slice(start, end);
    const fault = old.includes("\n")
      ? "runs over several lines, or around an image. Give a pair for each part"
      : index > 0 && end > edits[index - 1].start && "overlaps another old text. Make one pair of them";
    if (fault) throw new Failure("bad_argument", `In ${name}, "${inWords(old)}" ${fault}.`);
  }
  return edits;
}

/** `source` after the edits that `editsFor` gave. */
export const edited = (source: string, edits: Edit[]): string =>
  edits.reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), source);
