// Any text comes back the same from the real reader of each language that it is written into.
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { js } from "../../profiles/tours/dialects.ts";
import { run } from "../../scripts/setup/shell.ts";
import { pythonLiteral } from "../../src/core/domain.ts";
import { quote } from "../../src/diagnostics/shell.ts";

const signs = fc.constantFrom(..."'\"\\`$(){}[];&|<>*?~#!%= \n\r\t\u2028é東-a0", "${", "$(", "*/", "</script>");
const TEXTS = fc.sample(fc.oneof(fc.string({ unit: signs }), fc.string({ unit: "grapheme" })), {
  seed: 3,
  numRuns: 300,
});

Deno.test("a word stays one word in a shell", async () => {
  const said = await run(["sh", "-c", `printf '<%s>\\0' ${TEXTS.map(quote).join(" ")}`]);
  assert.deepEqual(said.split("\0").slice(0, -1), TEXTS.map((text) => `<${text}>`));
});

Deno.test("a text stays text in a tour", () => {
  for (const text of TEXTS) assert.equal(new Function(`return ${js(text)}`)(), text);
});

Deno.test("a text stays text in a domain", async () => {
  const domain = TEXTS.map((text) => ["name", "=", text]);
  const program = "import ast, json, sys; print(json.dumps(ast.literal_eval(sys.argv[1])))";
  assert.deepEqual(JSON.parse(await run(["python3", "-X", "utf8", "-c", program, pythonLiteral(domain)])), domain);
});
