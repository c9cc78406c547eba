import assert from "node:assert/strict";
import { CAPABILITIES } from "../../profiles/capabilities.ts";
import { readNumberings } from "../../profiles/sequences.ts";
import { Masker } from "../../src/core/masking.ts";
import { differences } from "../../src/tour/scenario/compare.ts";
import { resultValues } from "../../src/tour/scenario/snapshot.ts";
import { verdictOf } from "../../src/tour/scenario/verdict.ts";

const sequence = (prefix, padding, more) => ({ prefix, suffix: false, padding, number_next_actual: 201, ...more });
const ANSWERS = {
  "ir.sequence": [
    sequence("S", 5),
    sequence("WH/OUT/", 5),
    sequence("SO-%(y)s-", 3, { suffix: "/BE" }),
    sequence("PAY/%(range_year)s/", 4, { use_date_range: true, number_next_actual: 1 }),
    sequence(false, 7),
    sequence(false, 0),
  ],
  "account.move": [{ "sequence_prefix": "INV/2031/", "sequence_number:max": 9 }],
};
const numberings = await readNumberings(CAPABILITIES.odoo19, ({ model }) => Promise.resolve(ANSWERS[model]));

const mapOf = (values) => new Map(Object.entries(values));

function trace(unique, id, steps) {
  const snapshots = steps.map(({ outcome = "ok", values = {}, rows, result }) => ({
    outcome,
    errors: [],
    screen: "sale.order",
    ids: [id],
    values: mapOf(values),
    rows: rows && { total: rows.length, columns: Object.keys(rows[0]), rows: rows.map(mapOf) },
    result: resultValues(result, [id]),
  }));
  return { unique, began: 0, ended: 60_000, numberings, snapshots };
}

const traces = (first, second) => [trace("u1a", 24, first), trace("u2b", 57, second)];
const found = (first, second) =>
  differences(...traces(first, second)).map(({ step, what, isNote }) => `${isNote ? "note " : ""}${step} ${what}`);
const differs = ([first, second]) => found([{ values: { a: first } }], [{ values: { a: second } }]).length > 0;

Deno.test("a comparison leaves out ids, times, tokens, ${unique} and the counters of sequences", () => {
  const pairs = [
    ["A u1a", "A U2B"],
    ["S00024", "S00025"],
    ["Delivery WH/OUT/00012 of S00024.", "Delivery WH/OUT/00013 of S00025."],
    ["SO-31-199/BE", "SO-31-200/BE"],
    ["PAY/2031/0007", "PAY/2031/0008"],
    ["INV/2031/00005", "INV/2031/00009"],
    ["0000012", "0000013"],
    ["2031-03-04T09:30:00", "2031-03-04T09:30:40"],
    ["Sent at 2031-03-04 09:30:00.", "Sent at 2031-03-04 09:31:10."],
    ["/my/orders/24?access_token=abc1", "/my/orders/57?access_token=x9y8"],
    [crypto.randomUUID(), crypto.randomUUID()],
    ["Task (#24)", "Task (#57)"],
    ["Draft Invoice (* 24)", "Draft Invoice (* 57)"],
    ["res.partner(3, 4), Ann (id=6)", "res.partner(8,), Ann (id=9)"],
    [["a", "b"], ["b", "a"]],
  ];
  assert.deepEqual(pairs.filter(differs), []);
});

Deno.test("a comparison lists every other digit", () => {
  const pairs = [
    ["BE0477472701", "BE0999999999"],
    ["#112233", "#445566"],
    ["Suite #12", "Suite #99"],
    ["Suite 24", "Suite 57"],
    ["Customer ID: 1234", "Customer ID: 5678"],
    ["FURN_0096", "FURN_0097"],
    ["ISO/9001", "ISO/9002"],
    ["WH/OUT/00012", "WH/IN/00012"],
    ["S00024", "S99999"],
    ["S24", "S25"],
    ["XS00024", "XS00025"],
    ["INV/2031/00005", "INV/2032/00005"],
    ["SO-31-199/BE", "SO-32-199/BE"],
    ["12", "13"],
    [24, 57],
    ["2031-03-04T09:30:00", "2031-03-04T10:30:00"],
    ["Due 2031-03-04 09:30:00", "Due 2032-03-04 09:30:00"],
  ];
  assert.deepEqual(pairs.filter((pair) => !differs(pair)), []);
});

Deno.test("a difference is listed once, and another outcome hides what follows from it", () => {
  const totals = (...all) => all.map((total) => ({ values: { total } }));
  assert.deepEqual(found(totals(10, 10, 10), totals(10, 11, 11)), ["1 total"]);
  assert.deepEqual(found(totals(10), [{ outcome: "odoo_error: No.", values: { total: 0 } }]), ["0 outcome"]);
});

Deno.test("rows, results and fields that one side lacks are notes, and the file passes", () => {
  const row = (name, total) => ({ name, total });
  const first = [
    { values: { "own": 1, "lines[0].own": 1, "lines[1].own": 1 } },
    { rows: [row("S00024", 10), row("S00001", 20)] },
    { result: [{ id: 24, partner_id: [3, "Ann"], line_ids: [1, 2], create_uid: 2, total: 10 }] },
    { result: 24 },
  ];
  const second = [
    { values: { other: 1 } },
    { rows: [row("S00030", 5), row("S00025", 10), row("S00001", 20)] },
    { result: [{ id: 57, partner_id: [9, "Ann"], line_ids: [7, 8], create_uid: 6, total: 11 }] },
    { result: 57 },
  ];
  const runs = traces(first, second).map((trace, n) => ({ trace, notes: [], masker: new Masker(), odoo: "AB"[n] }));
  const steps = first.map((_step, index) => ({ tool: "t", line: index + 1 }));
  const { status, details } = verdictOf("f", { steps }, runs, 1);
  assert.equal(status, "passed");
  assert.deepEqual(details.split("\n"), [
    "note: f:1: step 1, t: fields differ",
    '  only on A: "own"',
    '  only on A: "lines[].own"',
    '  only on B: "other"',
    "note: f:2: step 2, t: the number of rows differs",
    "  A: 2",
    "  B: 3",
    "note: f:2: step 2, t: rows differ",
    '  only on B: "S00030 | 5"',
    "note: f:3: step 3, t: result[0].total differs",
    "  A: 10",
    "  B: 11",
  ]);
});
