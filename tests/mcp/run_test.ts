// `odoo-hands run`, where it ends before it needs an Odoo.
import assert from "node:assert/strict";
import { join } from "node:path";
import { project, step } from "../support/scenarios.ts";

Deno.test("a flag that lacks its path does not write over the scenario or other file that follows it", async () => {
  const lines = ["steps:", step("where_am_i", {})];
  using folder = project({ a: lines, b: lines });
  Deno.writeTextFileSync(join(folder.cwd, "c.json"), JSON.stringify({ version: 1, steps: [{ save: {} }] }));
  Deno.writeTextFileSync(join(folder.cwd, "notes"), "Keep this.");
  const files = ["scenarios/a.yaml", "c.json", "notes"];
  const texts = () => files.map((file) => Deno.readTextFileSync(join(folder.cwd, file)));
  const before = texts();
  const flags = [...[...files, "new.yml"].map((file) => ["--junit", file]), ["--audit-log", files[0]]];
  for (const flag of flags) {
    assert.match(
      await folder.run(2, [...flag, "scenarios/b.yaml"]),
      new RegExp(`${flag[0]} .*Nothing was run or written`),
    );
  }
  assert.deepEqual(texts(), before);
  assert.deepEqual([...Deno.readDirSync(folder.cwd)].map(({ name }) => name).sort(), ["c.json", "notes", "scenarios"]);
});

Deno.test("a malformed file is an error in JUnit, in place of the last run's report", async () => {
  using folder = project({ a: ["steps:", step("sav", {})] });
  Deno.mkdirSync(join(folder.cwd, "out"));
  Deno.writeTextFileSync(join(folder.cwd, "out/junit.xml"), '<testsuites><testsuite errors="0"/></testsuites>');
  await folder.run(2, ["scenarios"]);
  const { totals, cases: [{ error }] } = folder.junit();
  assert.equal(totals.errors, "1");
  assert.match(error[0], /^scenarios\/a\.yaml:3: There is no tool "sav"/);
});
