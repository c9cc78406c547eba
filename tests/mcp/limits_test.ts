// Input past a limit is refused, by a server whose heap is capped, and the next call works.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { freePort } from "../../scripts/setup/shell.ts";
import { Hands, RUN } from "../support/hands.ts";

const MIB = 2 ** 20;
const CAP = { timeout: 20_000 };
const env = { DENO_V8_FLAGS: "--max-old-space-size=256", ODOO_URL: "http://odoo.invalid" };
const capped = (args = []) => Hands.start({ env, args });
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

Deno.test("a scenario past a limit is refused by its cause", async () => {
  const steps = "version: 1\nsteps:\n";
  const call = (args) => `  - orm_call: { model: a, method: b, args: ${args} }\n`;
  const tenfold = (n) => call(`&a${n + 1} [${Array(10).fill(`*a${n}`)}]`);
  const texts = [
    [/1000000 bytes/, steps + call(`["${"x".repeat(50 * MIB)}"]`)],
    [/1000 steps/, steps + call("[]").repeat(1_001)],
    [/30 deep/, steps + call(nested(400_000))],
    [/100000 values/, steps + call("&a0 [1]") + Array.from({ length: 12 }, (_, n) => tenfold(n)).join("")],
    [/100000 values/, steps + call(`[${Array(450_000).fill(1)}]`)],
    [/100000 values/, steps + call(`[${Array(300_000).fill("[]")}]`)],
    [/30 deep/, steps + "- ".repeat(90_000)],
    [/100000 values/, steps + "-\n".repeat(450_000)],
    [/100000 values/, steps + call(`[${",".repeat(900_000)}]`)],
  ];
  const cwd = await Deno.makeTempDir();
  const local = { ...env, ODOO_URL: `http://127.0.0.1:${freePort()}` };
  for (const [cause, text] of texts) {
    await Deno.writeTextFile(`${cwd}/a.yaml`, text);
    const options = { args: [...RUN, "run", "a.yaml"], cwd, env: local, signal: AbortSignal.timeout(CAP.timeout) };
    const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), options).output();
    assert.match(Buffer.concat([stdout, stderr]).toString(), cause);
    assert.equal(code, 2);
  }
  await Deno.remove(cwd, { recursive: true });
});
