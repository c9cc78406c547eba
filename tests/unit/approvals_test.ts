import assert from "node:assert/strict";
import fc from "fast-check";
import { deletingRoute, lineChanges, routeOf, soundsDestructive } from "../../profiles/deleting.ts";
import { readInvocation } from "../../src/core/config.ts";
import { holdsDeletions } from "../../src/odoo/guards/hold_deletions.ts";
import { ApprovalStore } from "../../src/odoo/guards/approvals/store.ts";
import { question } from "../../src/odoo/guards/approvals/wording.ts";

const ID = "zzzzzz-0123abcd";
/** As format 1 was released. */
const REQUEST =
  `{"version":1,"at":"2026-12-26T10:00:00.000Z","operation":{"kind":"delete","model":"res.partner","ids":[7]},
  "odoo":"http://localhost:8069","db":"acme","uid":2,"login":"admin","context":{"lang":"en_US"},
  "summary":"Delete 1 record of res.partner","model":"res.partner","count":1,"also":[],
  "records":[{"model":"res.partner","id":7,"name":"Ann\\nDatabase test\\u001b[2K"}],
  "reason":"Twice","expires":"2038-12-24T05:45:35.000Z","token":"t"}`;

function storeWith(files) {
  const folder = Deno.makeTempDirSync();
  Deno.mkdirSync(`${folder}/${ID}`);
  for (const [name, text] of Object.entries(files)) Deno.writeTextFileSync(`${folder}/${ID}/${name}.json`, text);
  return Object.assign(new ApprovalStore(folder), {
    [Symbol.dispose]: () => Deno.removeSync(folder, { recursive: true }),
  });
}

Deno.test("format 1 opens at each stage", () => {
  const decision = '{"version":1,"approve":true,"by":"card"}';
  const started = { decision, start: '{"version":1}' };
  const failing = (code) => ({
    ...started,
    outcome: `{"version":1,"changes":[],"error":{"code":"${code}","message":"m"}}`,
  });
  const stages = [
    ["pending", {}],
    ["approved", { decision }],
    ["rejected", { decision: decision.replace("true", "false") }],
    ["expired", { decision, request: REQUEST.replace("2038", "2020") }],
    ["unknown", started],
    ["unknown", failing("unreachable")],
    ["failed", failing("odoo_error")],
    ["done", { ...started, outcome: '{"version":1,"changes":["deleted res.partner 7"]}' }],
  ];
  for (const [status, files] of stages) {
    using store = storeWith({ request: REQUEST, ...files });
    assert.deepEqual([store.get(ID).status, store.get(ID).operation.ids], [status, [7]]);
  }
});

Deno.test("the first decision stands, and one start is given", () => {
  using store = storeWith({ request: REQUEST });
  assert.equal(store.open().length, 1);
  assert.deepEqual([false, true].map((approve) => store.decide(ID, approve, "terminal").status), [
    "rejected",
    "rejected",
  ]);
  assert.deepEqual([store.write(ID, "start", {}), store.write(ID, "start", {})], [true, false]);
  assert.deepEqual([store.open(), store.get(`../${store.folder.split("/").at(-1)}/${ID}`)], [[], undefined]);
});

Deno.test("whatever the order of answers and starts, nothing starts after a no", () => {
  const events = fc.array(fc.tuple(fc.constantFrom("yes", "no", "start"), fc.nat(1)), { maxLength: 8 });
  const check = (events) => {
    using store = storeWith({ request: REQUEST });
    const { id: _, status: __, ...request } = store.get(ID);
    // A second request, for the same record and one more.
    const ids = [ID, store.create({ ...request, operation: { ...request.operation, ids: [7, 8] } }).id];
    const said = [[], []];
    for (const [event, n] of events) {
      if (event === "yes") said[n].push(event);
      if (event === "no") said.forEach((answers, other) => (other === n || answers.length) && answers.push(event));
      if (event !== "start") store.decide(ids[n], event === "yes", "card");
      else if (store.get(ids[n]).status === "approved" && store.write(ids[n], "start", {})) {
        assert.ok(said[n].length && !said[n].includes("no"));
      }
    }
  };
  fc.assert(fc.property(events, check), { seed: 14, numRuns: 60 });
});

Deno.test("a route deletes by its name, or by what it is sent", () => {
  const deletes = (verb, path, params = {}) => {
    const route = deletingRoute(verb, path);
    return Boolean(route && (route.when?.(params) ?? true));
  };
  const message = (params) => deletes("POST", "/mail/message/update_content", params);
  assert.deepEqual(["", "<p><br></p>", "Hi", '<img src="a">'].map((body) => message({ body })), [
    true,
    true,
    false,
    false,
  ]);
  assert.deepEqual([message({ update_data: { body: "" } }), message({ update_data: {} })], [true, false]);
  const carts = [{ quantity: 0 }, { set_qty: 0 }, { set_qty: 2 }, { set_qty: 0, add_qty: 1 }, { product_id: "3" }];
  assert.deepEqual(carts.map((params) => deletes("POST", "/shop/cart/update", params)), [
    true,
    true,
    false,
    false,
    false,
  ]);
  assert.deepEqual([deletes("POST", "/addon/delete_line/"), deletes("GET", "/addon/3/delete")], [true, true]);
  assert.deepEqual([deletes("GET", "/blog/how-to-delete-a-lead-4"), deletes("POST", "/addon/undeleted")], [
    false,
    false,
  ]);
  assert.deepEqual([0, 2].map((quantity) => deletes("POST", "/product/catalog/update_order_line_info", { quantity })), [
    true,
    false,
  ]);
});

Deno.test("a damaged or newer file is named, and approves nothing", () => {
  for (const decision of ["", '{"version":2,"approve":true,"by":"card"}', '{"version":1,"approve":"no","by":"card"}']) {
    using store = storeWith({ request: REQUEST, decision });
    assert.throws(() => store.get(ID), /Cannot read .*decision\.json/);
    assert.deepEqual(store.open(), []);
  }
});

Deno.test("a record's name cannot pass for a line of the question", () => {
  using store = storeWith({ request: REQUEST });
  assert.equal(question(store.get(ID), 5).split("\n")[1], "- Ann Database test [2K (res.partner 7)");
});

Deno.test("deletions wait by default on a remote Odoo only", () => {
  const gates = (...args) =>
    ["http://127.0.0.1:8069", "https://erp.example.com"].map((origin) =>
      holdsDeletions(readInvocation(args, {}).config, origin)
    );
  assert.deepEqual([gates(), gates("--approve", "none"), gates("--approve=Destructive")], [[false, true], [
    false,
    false,
  ], [true, true]]);
  assert.throws(() => gates("--approve", "all"), /--approve takes destructive, none/);
});

Deno.test("what drops lines, and what only sounds as if it deleted", () => {
  const none = { deleted: [], removed: [], written: [] };
  assert.deepEqual(lineChanges([[4, 1, false], [2, 2], [3, 3], [1, 4, { a: 1 }], [0, "virtual_1", {}]]), {
    deleted: [2],
    removed: [3],
    written: [{ id: 4, values: { a: 1 } }, { id: undefined, values: {} }],
  });
  assert.deepEqual([false, [[5]], [[6, 0, [8]]], [8], []].map((value) => lineChanges(value).kept), [
    [],
    [],
    [8],
    [8],
    undefined,
  ]);
  assert.deepEqual(lineChanges([]), none);
  const methods = ["button_immediate_uninstall", "action_merge", "button_uninstall_wizard", "action_confirm"];
  assert.deepEqual(methods.map((method) => soundsDestructive({ method })), [true, true, false, false]);
  assert.equal(routeOf(new URL("http://odoo/fr_BE//web/dataset/call%5Fkw")), "/web/dataset/call_kw");
});
