/** What Odoo makes up anew in each run, and so is no difference between two: ids, times, tokens and counters. */
import type { Numbering } from "../../../profiles/sequences.ts";
import type { Shown } from "../../core/change.ts";
import { squeezed } from "../../core/difference.ts";
import type { Trace } from "./snapshot.ts";

/** Two servers' clocks may be this far apart. */
const CLOCK_SLACK_MS = 120_000;

/** A time, or any other run of digits. */
const FIGURE = /(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?|\d+)/;

/** Texts that can be nothing but a token or an id, and what they are compared as. */
const UNMISTAKABLE: [RegExp, string][] = [
  [/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/g, "<token>"],
  [/([?&;]\w*(?:token|hash)=)[\w%.-]+/g, "$1<token>"],
  // sale.order(24,), and id=24 in a message or an address.
  [/\b([a-z_]+(?:\.[a-z_]+)+)\([\d, ]+\)/g, "$1(<id>)"],
  [/([(?&;#](?:\w+_)?id=)\d+/g, "$1<id>"],
];

/** What an id follows in a text: `#24`, `/my/orders/24`, `(* 24)`, `sale.order,24` and `sale.order 24`. */
const BEFORE_ID = /(?:[#/]|\(\* |[a-z_]\.[a-z_]+[,:]? ?)$/;

function withoutCounters({ prefix, suffix, padding, last }: Numbering): (text: string) => string {
  const pattern = new RegExp(String.raw`(?<![\p{L}\d])(${prefix})(\d+)(?=${suffix}(?![\p{L}\d]))`, "gu");
  const wasGiven = (digits: string): boolean =>
    Number(digits) <= last && (padding === undefined || digits === String(Number(digits)).padStart(padding, "0")) &&
    // With no text around it, only its zeros tell a counter from any other number.
    (Boolean(prefix || suffix) || /^00/.test(digits));
  return (text) => text.replace(pattern, (name, head, digits) => wasGiven(digits) ? `${head}<counter>` : name);
}

/** The ids of the records that the two runs opened or created at the same step, as `24 57`. */
function idPairs(first: Trace, second: Trace): Set<string> {
  return new Set(
    first.snapshots.flatMap(({ ids }, step) => ids.map((id, index) => `${id} ${second.snapshots[step]?.ids[index]}`)),
  );
}

export class Likeness {
  readonly #steps: ((text: string) => string)[];
  readonly #ids: Set<string>;
  /** How far apart two times may lie that both stand for "now", or for a fixed time after it. */
  readonly #span: number;
  readonly #plain = new Map<string, string>();

  constructor(first: Trace, second: Trace) {
    const unique = new RegExp(`${first.unique}|${second.unique}`, "gi");
    this.#steps = [
      (text) => squeezed(text.replace(unique, "<unique>")),
      ...UNMISTAKABLE.map(([pattern, mark]) => (text: string) => text.replace(pattern, mark)),
      ...[...first.numberings, ...second.numberings].filter(({ last }) => last > 0).map(withoutCounters),
    ];
    this.#ids = idPairs(first, second);
    this.#span = Math.max(first.ended, second.ended) - Math.min(first.began, second.began) + CLOCK_SLACK_MS;
  }

  /** A value as a text, with a placeholder for each token and counter. The order of a list does not count. */
  plain(value: Shown): string {
    if (Array.isArray(value)) return value.map((item) => this.plain(item)).sort().join("\n");
    if (typeof value !== "string") return String(value ?? "");
    return this.#plain.getOrInsertComputed(value, () => this.#steps.reduce((text, step) => step(text), value));
  }

  /** Whether a value of the first run and one of the second differ in nothing but what Odoo made up. */
  agree(first: Shown, second: Shown): boolean {
    const [one, other] = [first, second].map((value) => this.plain(value).split(FIGURE));
    const instant = (text: string): number => text.includes(":") ? Date.parse(`${text}Z`) : NaN;
    const areAlike = (a: string, b: string, before: string): boolean =>
      Math.abs(instant(a) - instant(b)) <= this.#span || (this.#ids.has(`${a} ${b}`) && BEFORE_ID.test(before));
    return one.length === other.length &&
      one.every((part, at) => part === other[at] || (at % 2 === 1 && areAlike(part, other[at], one[at - 1])));
  }
}
