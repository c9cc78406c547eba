/** What a chat, a web page or a word processor adds to a scenario that is copied from it. YAML's own errors never say. */
import { Fault } from "./yaml.ts";

/** The spaces that look like the plain one, or like nothing. */
const ODD = String.raw`[^\S \t\r\n\ufeff]|[\u200b-\u200d\u2060]`;

const codeOf = (text: string): string => `U+${text.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

interface Artefact {
  pattern: RegExp;
  /** What was meant. It keeps the lines where they are. */
  mend(found: string): string;
  cause(found: string): string;
}

const ARTEFACTS: Artefact[] = [
  {
    pattern: new RegExp(ODD, "g"),
    mend: (found) => /\s/.test(found) ? " " : "",
    cause: (found) =>
      /\s/.test(found)
        ? `This line has a no-break or other special space (${codeOf(found)}). Type a plain space in its place.`
        : `This line has an invisible character (${codeOf(found)}). Remove it.`,
  },
  {
    pattern: /(?<=^ *)[\u2010-\u2015\u2212\u2022](?=\s)/gm,
    mend: () => "-",
    cause: (found) => `This line begins with "${found}" (${codeOf(found)}). An item of a list begins with a plain "-".`,
  },
  {
    pattern: /[\u201c-\u201e\u2018\u2019]/g,
    mend: (found) => found < "\u201c" ? "'" : '"',
    cause: (found) => `This line has the curly quote ${found}, which YAML takes for text. Use a straight one.`,
  },
  {
    pattern: /^[ \t]*\/\/.*/gm,
    mend: () => "",
    cause: () => "Neither JSON nor YAML has // comments. Remove this line, or in YAML begin it with #.",
  },
];

const FENCE = /^ {0,3}(```|~~~)/;

/**
 * The true cause of a file's first fault, if it is such a leftover. Each is fine inside a text, so it is to blame only if
 * the fault goes once it is mended. `firstFault` checks a text.
 */
export function pastingFault(text: string, firstFault: (text: string) => Fault | undefined): Fault | undefined {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const fault = firstFault(text);
  // Within a step a fence is indented, and is part of a text.
  const fence = lines.findIndex((line, index) =>
    FENCE.test(line) && (!line.startsWith(" ") || !lines.slice(0, index).join("").trim())
  );
  if (fence >= 0) {
    return new Fault(fence + 1, "This is a Markdown code fence. Keep only the lines between the two fences.");
  }
  const isCure = (mended: string[]): boolean => {
    const other = firstFault(mended.join("\n"));
    return other?.line !== fault?.line || other?.message !== fault?.message;
  };
  for (const { pattern, mend, cause } of ARTEFACTS) {
    const mendedUpTo = (end: number): string[] =>
      lines.map((line, index) => index < end ? line.replace(pattern, mend) : line);
    if (!text.match(pattern) || !isCure(mendedUpTo(lines.length))) continue;
    // Halving finds the line that matters among those that only have it in a text.
    let [from, to] = [0, lines.length];
    while (to - from > 1) {
      const middle = (from + to) >> 1;
      [from, to] = isCure(mendedUpTo(middle)) ? [from, middle] : [middle, to];
    }
    return new Fault(to, cause(lines[from].match(pattern)?.[0] ?? " "));
  }
}
