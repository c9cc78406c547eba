import assert from "node:assert/strict";
import { AuditArguments } from "../../src/core/audit_arguments.ts";
import { MASK, Masker } from "../../src/core/masking.ts";

const logged = (args, { fields = {}, ...rest } = {}) =>
  new AuditArguments({ masker: new Masker(true), fields: new Map(Object.entries(fields)), hasFailed: false, ...rest })
    .all(args);

Deno.test("a password of any length is masked by what stands beside it", () => {
  const fields = { "Mot de passe": true };
  for (
    const args of [
      { login: "ann", password: "q7" },
      { name: "smtp_pass", value: "q7" },
      { name: " Mot de passe ", value: "q7" },
      { values: JSON.stringify({ lines: [{ "Mot de passe": "q7" }] }) },
      { checks: { "lines[0].Mot de passe": { contains: "q7" } } },
      { model: "res.users", method: "write", args: [[2], { new_pwd: "q7" }] },
      { model: "res.users", method: "change_password", args: ["q7", "q7"] },
      { model: "res.users", method: "search", args: [[["password", "=", "q7"]]] },
      { model: "ir.config_parameter", method: "set_param", args: ["shop.api_key", "q7"] },
      { model: "ir.config_parameter", method: "write", args: [[4], { value: "q7" }] },
      { url: "http://ann:q7@localhost" },
      { path: "/reset?token=q7" },
    ]
  ) {
    const text = JSON.stringify(logged(args, { fields }));
    assert.ok(!text.includes("q7") && text.includes(MASK), text);
  }
});

Deno.test("other values are kept, unless the call failed before it found their field", () => {
  const values = { partner_id: { id: 7 }, lines: [{ qty: 3, Code: 1234 }], Kennwort: "q7" };
  assert.deepEqual(logged({ values, save: true }), { values, save: true });
  const failed = { hasFailed: true, fields: { partner_id: false, lines: false, qty: false } };
  assert.deepEqual(logged({ values }, failed).values, { ...values, lines: [{ qty: 3, Code: MASK }], Kennwort: MASK });
  assert.deepEqual(["qty", "Kennwort"].map((name) => logged({ name, value: 3 }, failed).value), [3, MASK]);
});

Deno.test("large arguments are clipped, after masking", () => {
  const masker = new Masker();
  masker.add("correct horse");
  const { text } = logged({ text: `${"x".repeat(495)}correct horse${"y".repeat(1e6)}` }, { masker });
  assert.equal(text, `${"x".repeat(495)}*****… (1000508 characters)`);
  assert.equal(logged({ ids: Array(5000).fill(1) }).ids.at(-1), "… 4900 more");
  const deep = JSON.parse("[".repeat(1000) + "]".repeat(1000));
  const wide = Array(100).fill(Array(100).fill("z".repeat(400)));
  assert.ok(JSON.stringify(logged({ deep, wide })).length < 10_000);
});
