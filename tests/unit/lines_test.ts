import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { MAX_LINE_BYTES, wholeLines } from "../../src/mcp/lines.ts";

function* inChunks(text, size) {
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

Deno.test("lines come out whole, however they were cut", () => {
  const lines = fc.array(fc.string({ unit: "grapheme" }).map((text) => `${JSON.stringify(text)}\n`));
  const property = fc.asyncProperty(lines, fc.integer({ min: 1, max: 40 }), async (lines, size) => {
    assert.deepEqual(await Array.fromAsync(wholeLines(inChunks(lines.join(""), size), assert.fail), String), lines);
  });
  return fc.assert(property, { seed: 1 });
});

Deno.test("a line that is too long is refused by its own id, and by none inside it", async () => {
  const params = { id: 5, text: "x".repeat(MAX_LINE_BYTES), last: { id: 6 } };
  const [jsonrpc, method] = ["2.0", "tools/call"];
  const messages = [{ jsonrpc, id: 1, method, params }, { method, params, id: "b", jsonrpc }, { method, params }, {}];
  const refused = [];
  const input = inChunks(messages.map((message) => `${JSON.stringify(message)}\r\n`).join(""), 65_536);
  assert.deepEqual(await Array.fromAsync(wholeLines(input, (id) => refused.push(id)), String), ["{}\r\n"]);
  assert.deepEqual(refused, [1, "b", undefined]);
});
