// tests/released/ holds files exactly as a release wrote them, each in format 1. Users have such files, so never edit
// these: add the files of a new format beside them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { ApprovalStore } from "../../src/odoo/guards/approvals/store.ts";
import { TOOLS } from "../../src/tools/catalog.ts";
import { readScenario } from "../../src/tour/scenario/read.ts";
import { Hands } from "../support/hands.ts";

const RELEASED = fileURLToPath(new URL("../released", import.meta.url));
const textOf = (...path) => Deno.readTextFileSync(join(RELEASED, ...path));

Deno.test("a released scenario is read with all its steps and variables", () => {
  const text = textOf("scenario.yaml");
  const { scenario, faults } = readScenario(text, { tools: TOOLS, given: (name) => `given ${name}` });
  assert.deepEqual(faults, []);
  assert.equal(scenario.name, "confirm_order");
  assert.deepEqual([...scenario.variables], [["smtp_pass", "given smtp_pass"], ["smtp_user", "given smtp_user"]]);
  assert.deepEqual(
    scenario.steps.map(({ tool, args, as, fails }) => ({ [tool]: args, as, fails })),
    parse(text).steps.map((step) => ({ as: undefined, fails: undefined, ...step })),
  );
});

Deno.test("a released approval is read with its request, decision, start and outcome", () => {
  const [{ name: id }] = Deno.readDirSync(join(RELEASED, "approvals"));
  const [request, decision, outcome] = ["request", "decision", "outcome"].map((name) => {
    const { version: _version, at: _at, ...part } = JSON.parse(textOf("approvals", id, `${name}.json`));
    return part;
  });
  // Without its start it would be "expired".
  const wanted = { ...request, id, decision, outcome, status: "done" };
  assert.deepEqual(new ApprovalStore(join(RELEASED, "approvals")).get(id), wanted);
});

Deno.test("a released audit log stays intact, and gets lines with the same members", async () => {
  const released = textOf("audit.jsonl");
  const path = await Deno.makeTempFile();
  try {
    Deno.writeTextFileSync(path, released);
    await using hands = await Hands.start({ args: ["--audit-log", path] });
    await hands.ok("recording");
    const log = Deno.readTextFileSync(path);
    assert.equal(log.slice(0, released.length), released);
    const [before, added] = [released, log.slice(released.length)].map((line) => JSON.parse(line));
    assert.deepEqual(Object.keys(added), Object.keys(before));
    assert.deepEqual([added.v, added.tool], [before.v, "recording"]);
  } finally {
    await Deno.remove(path);
  }
});
