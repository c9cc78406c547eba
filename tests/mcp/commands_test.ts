import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { BUNDLE, eventually, Hands, RUN } from "../support/hands.ts";

Deno.test("a mistyped command is still taken for an ssh host, and the nearest command is named", async () => {
  await using hands = await Hands.start({ args: ["docter"] });
  assert.ok((await hands.client.listTools()).tools.some(({ name }) => name === "list_instances"));
  await eventually("it says so", () => /"docter" as the ssh host.*"odoo-hands doctor"/.test(hands.transcript));
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args: [...RUN, "aprove", "some-id"] }).output();
  assert.deepEqual([code, /"odoo-hands approve"/.test(new TextDecoder().decode(stderr))], [2, true]);
});

// The minifier puts a value that is used once in the place of its name, and it is then never disposed of.
Deno.test("the bundle has each `using` of the sources", () => {
  const folder = new URL("../../src/", import.meta.url);
  const sources = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".ts"))
    .map((name) => Deno.readTextFileSync(new URL(name, folder))).join("\n");
  assert.equal(Deno.readTextFileSync(BUNDLE).match(/\busing [\w$]+=/g).length, sources.match(/\busing \w+ = /g).length);
});
