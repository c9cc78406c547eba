import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { count } from "../support/odoo.ts";
import { shell } from "../support/shell.ts";

Deno.test("the examples of the skill run, one after another", { ignore: F.customer !== "Azure Interior" }, async () => {
  await using sh = await shell();
  const confirmed = () => count("sale.order", [["state", "=", F.confirmed]]);
  const before = await confirmed();
  const skill = (await sh.run("odoo-hands call --skill")).out;
  const examples = [...skill.matchAll(/```sh\n(.*?)```/gs)].map(([, script]) => script);
  let said = "";
  for (const script of examples) {
    const { code, out, err } = await sh.run(script);
    assert.equal(code, 0, script + out + err);
    said += out;
  }
  assert.match(said, /stock\.picking.*Traceback.*ticket\.html.*1 passed, 0 failed/s);
  assert.deepEqual([await confirmed(), await sh.sockets()], [before + 2, []]);
});
