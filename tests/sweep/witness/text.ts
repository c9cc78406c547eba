// Which of the visible pieces of text a reading lacks.
import { isReadable, plain } from "./words.ts";

/** Each stretch of it answers for one piece only, so a word that is shown three times has to be there three times. */
class Stock {
  constructor(strings) {
    this.text = plain(strings.join(" "));
    this.taken = new Uint8Array(this.text.length);
  }

  take(piece, { whole }) {
    const { text, taken } = this;
    for (let at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
      const end = at + piece.length;
      const isCut = (edge) => isReadable(text[edge - 1] ?? "") && isReadable(text[edge] ?? "");
      if (whole && (isCut(at) || isCut(end)) || taken.subarray(at, end).includes(1)) continue;
      taken.fill(1, at, end);
      return true;
    }
    return false;
  }
}

/** The labels and values of a reading's other parts, without the technical names and row numbers. */
function otherStrings({ fields, inputs, buttons, tables, tabs, facets, pager }) {
  const named = [...fields, ...inputs, ...buttons, ...tables];
  return [
    named.map(({ label, value, options = {} }) => [label, value, Object.values(options)]),
    tables.map(({ rows, groups, columns }) => [
      rows.map((row) => row.filter((_, index) => !["#", "id"].includes(columns[index]))),
      groups.map(({ name, count }) => [name, count]),
    ]),
    [tabs, facets, pager],
  ].flat(Infinity).filter((value) => ["string", "number"].includes(typeof value));
}

export function missedTexts(texts, reading) {
  const [prose, others] = [new Stock(reading.text), new Stock(otherStrings(reading))];
  // The longest choose first, so that a short piece does not take its letters out of a long one.
  const pieces = texts.map((seen) => ({ seen, piece: plain(seen.text) }))
    .sort((a, b) => b.piece.length - a.piece.length);
  const missed = pieces
    // Markup may split a word, which the reading then has in one.
    .filter(({ piece }) => !prose.take(piece, { whole: true }) && !prose.take(piece, { whole: false }))
    .filter(({ piece }) => !others.take(piece, { whole: true }));
  return missed.map(({ seen }) => seen);
}
