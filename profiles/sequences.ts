/** How Odoo numbers its documents. This runs in the driver. */
import type { Capabilities } from "./capabilities.ts";
import type { OrmCall } from "./wire.ts";

/** The names that one sequence has given: a counter between two texts. */
export interface Numbering {
  /** The sources of regular expressions. */
  prefix: string;
  suffix: string;
  /** The counter is filled with zeros to this length. Left out where that is not known. */
  padding?: number;
  /** The highest counter so far. */
  last: number;
}

interface Sequence {
  prefix: string | false;
  suffix: string | false;
  padding: number;
  number_next_actual: number;
  use_date_range?: boolean;
}

/** `%(year)s` and the like stand for a part of the date. */
const patternOf = (text: string | false): string =>
  (text || "").split(/%\(\w+\)s/).map(RegExp.escape).join(String.raw`\d{1,4}`);

/** One with date ranges counts anew in each, so its own counter is no bound. */
function ofSequence({ prefix, suffix, padding, number_next_actual, use_date_range }: Sequence): Numbering {
  const last = use_date_range ? Infinity : number_next_actual - 1;
  return { prefix: patternOf(prefix), suffix: patternOf(suffix), padding, last };
}

/** `ask` gives no rows for a call that Odoo refuses: a database may lack accounting, and a user the right. */
export async function readNumberings(
  { groupQuery }: Capabilities,
  ask: <Row>(call: OrmCall) => Promise<Row[]>,
): Promise<Numbering[]> {
  const sequences = await ask<Sequence>({ model: "ir.sequence", method: "search_read", args: [[], []] });
  // Invoices and other journal entries have no ir.sequence: each takes the number after the last with its prefix.
  const highest = "sequence_number:max";
  const { keyOf, ...query } = groupQuery("account.move", {
    domain: [["sequence_number", ">", 0]],
    groupby: ["sequence_prefix"],
    aggregates: [highest],
  });
  const journals = await ask<Record<string, string | false>>(query);
  return [
    ...sequences.map(ofSequence),
    ...journals.map((group) => (
      { prefix: patternOf(group.sequence_prefix), suffix: "", last: Number(group[keyOf(highest)]) }
    )),
  ];
}
