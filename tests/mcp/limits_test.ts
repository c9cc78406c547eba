// Input past a limit is refused, by a server whose heap is capped, and the next call works.
import assert from "node:assert/strict";
import { Hands } from "../support/hands.ts";

const MIB = 2 ** 20;
const CAP = { timeout: 20_000 };
const capped = (args = []) =>
  Hands.start({ env: { DENO_V8_FLAGS: "--max-old-space-size=256", ODOO_URL: "http://odoo.invalid" }, args });
const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

/** Arguments that are within the limits get as far as the refusal of the remote Odoo. */
const assertTaken = (hands, name, args) => hands.fails("forbidden", name, args, CAP);

Deno.test("arguments may be nested 100 deep, also as JSON in a text", async () => {
  await using hands = await capped(["--audit-log", "audit.jsonl"]);
  const call = (args) => ({ model: "res.partner", method: "search", args });
  await assertTaken(hands, "orm_call", call(JSON.parse(nested(100))));
  await hands.fails("too_large", "orm_call", call(JSON.parse(nested(101))), CAP);
  await hands.fails("too_large", "orm_call", call(nested(1_000_000)), CAP);
  await hands.fails("too_large", "fill_form", { values: { a: JSON.stringify({ b: nested(200) }) } }, CAP);
  await assertTaken(hands, "orm_call", call(Array(1_000_000).fill(1)));
});

Deno.test("a message may have 10 MiB, and a longer one ends no session", async () => {
  await using hands = await capped();
  const text = (bytes) => ({ name: "comment", value: "x".repeat(bytes) });
  await assertTaken(hands, "set_field", text(10 * MIB - 1_000));
  for (const bytes of [10 * MIB, 40 * MIB]) {
    await assert.rejects(hands.call("set_field", text(bytes), CAP), /longer than 10 MiB/);
  }
  await assertTaken(hands, "where_am_i");
});

Deno.test("a list of filters or rows has no limit of its own", async () => {
  await using hands = await capped();
  await assertTaken(hands, "list_view", { select: Array.from({ length: 2_000 }, (_, row) => row) });
});
