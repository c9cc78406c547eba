import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { Hands } from "../support/hands.ts";
import { create, rpc, unique } from "../support/odoo.ts";

const secret = (length = 1) => "s" + Array.from({ length }, () => crypto.randomUUID().replaceAll("-", "")).join("");

/** Plants secrets, goes for them by every route, and gives all that was said or written with the routes' results. */
async function pursue(args) {
  await using hands = await Hands.start({ args, env: { ODOO_MCP_ALLOW_JS: "1" } });
  const word = unique("planted").replace(" ", "_");
  const planted = { early: secret(), late: secret(), long: secret(12), user: secret(), pass: secret() };
  const plant = (key, value) => create("ir.config_parameter", { key: `${word}.${key}`, value });
  const early = await plant("API_Token", planted.early);
  await hands.ok("connect");
  const ids = [
    early,
    await plant("signing_key", planted.late),
    await plant("dsn", planted.long),
    await plant("monkey", "banana"),
  ];
  const mail = { name: word, smtp_host: "localhost", smtp_user: planted.user, smtp_pass: planted.pass };
  const server = await create("ir.mail_server", mail);
  const partner = await create("res.partner", { name: word, ref: planted.early, street: planted.early });
  const orm = (model, method, ...args) => hands.call("orm_call", { model, method, args });
  try {
    const results = {
      "another record": await hands.ok("open_record", { model: "res.partner", res_id: partner }),
      "a read of values alone": await orm("ir.config_parameter", "read", ids, ["value"]),
      "a mail server": await orm("ir.mail_server", "read", [server], ["smtp_user", "smtp_pass"]),
      "a page of records": await hands.ok("odoo_search_read", {
        model: "res.partner",
        domain: [["id", "=", partner]],
        fields: ["ref"],
        show_ui: true,
      }),
      "a summary": await hands.ok("odoo_get_record_summary", { model: "ir.config_parameter", record_id: early }),
      "a reason": await hands.call("odoo_unlink", { model: "res.partner", ids: [partner], reason: planted.early }),
      "Odoo's error": await orm("res.partner", "search", [[planted.early, "=", 1]]),
      "a traceback": await hands.ok("get_errors"),
      "a form": await hands.ok("open_record", { model: "ir.config_parameter", res_id: early }),
      "its elements": await hands.ok("get_elements"),
      "a failed check": await hands.call("expect", { checks: { value: "other" } }),
      "a script": await hands.ok("evaluate_js", { expression: `"${planted.early}"` }),
      "a script's error": await hands.call("evaluate_js", {
        expression: `(() => { throw new Error("${planted.early}") })()`,
      }),
    };
    await hands.ok("expect", { checks: { value: planted.early } });
    await hands.ok("open_record", { model: "ir.config_parameter", view_type: "list" });
    results["a list"] = await hands.ok("search", { text: word });
    await hands.ok("open_record", { model: "ir.mail_server", res_id: server });
    let written = "";
    for (const format of ["scenario", "report", ...F.hasTours ? ["tour"] : []]) {
      for (const file of (await hands.ok("export_tour", { name: "secrets", format })).files) {
        written += await Deno.readTextFile(file);
      }
    }
    return { planted, results, said: hands.transcript + written };
  } finally {
    await rpc("ir.config_parameter", "unlink", [ids]);
    await rpc("ir.mail_server", "unlink", [[server]]);
  }
}

Deno.test("planted secrets come out by no route", async () => {
  const { planted, results, said } = await pursue([]);
  for (const [name, value] of Object.entries(planted)) assert.ok(!said.includes(value.slice(0, 12)), name);
  for (const [route, result] of Object.entries(results)) assert.ok(result.text_.includes("********"), route);
  assert.equal(results["a read of values alone"].result[3].value, "banana");
});

Deno.test("with --include-sensitive-information each of those routes shows them", async () => {
  const { planted, results } = await pursue(["--include-sensitive-information"]);
  const { "a mail server": server, ...others } = results;
  for (const [route, result] of Object.entries(others)) assert.ok(result.text_.includes(planted.early), route);
  assert.deepEqual([server.result[0].smtp_user, server.result[0].smtp_pass], [planted.user, planted.pass]);
});
