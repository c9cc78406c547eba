// Only a person's yes deletes, and it does so once.
import assert from "node:assert/strict";
import { appsHost, asker, atTerminal, byCard, doomed, NO, pending, YES } from "../support/approvals.ts";
import { F } from "../support/fixture.ts";
import { assertHas, eventually, Hands, RUN } from "../support/hands.ts";
import { create, newUser, ODOO, read, rpc, unique } from "../support/odoo.ts";
import { delay, Proxy } from "../support/proxy.ts";
import { newOrder, newQuotation } from "../support/tasks.ts";

const GATED = ["--approve", "destructive"];

const unlinks = (proxy) => proxy.seen.filter(({ method }) => method === "unlink").length;

Deno.test("by elicitation: only a yes deletes, however long the person takes", async () => {
  const client = asker();
  await using hands = await Hands.start({ client, env: { ODOO_MCP_TIMEOUT_MS: "8000" } });
  const { name, request, exists, id } = await doomed();
  for (const answer of [NO, { action: "decline" }]) {
    client.answers.push(answer);
    assert.equal((await hands.fails("forbidden", "odoo_unlink", request)).approval.status, "rejected");
  }
  client.answers.push({ action: "cancel" });
  const { approval } = await pending(hands, "odoo_unlink", request);
  assert.ok(await exists());
  const [{ message, requestedSchema }] = client.asked;
  for (const word of [name, "res.partner", ODOO.db, "A duplicate"]) assert.ok(message.includes(word), message);
  assert.deepEqual(Object.entries(requestedSchema.properties).map(([key, { type }]) => [key, type]), [[
    "approve",
    "boolean",
  ]]);

  client.answers.push(() => delay(8_500).then(() => YES));
  const done = await hands.ok("odoo_unlink", request);
  assert.deepEqual([done.approval, done.changes], [{ id: approval.id, status: "done" }, [`deleted res.partner ${id}`]]);
  assert.ok(!await exists());
  assertHas((await hands.ok("recording")).steps, "res.partner.unlink");
});

Deno.test("at a terminal: a no, a skip and a pipe delete nothing, and a yes outlives a restart", async () => {
  await using first = await Hands.start();
  const [one, two] = [await doomed(), await doomed()];
  const refused = await pending(first, "odoo_unlink", one.request);
  assert.deepEqual([refused.records, refused.card.card_type, refused.card.token], [
    [{ id: one.id, name: one.name }],
    "approval",
    undefined,
  ]);
  const piped = new Deno.Command("sh", {
    args: ["-c", 'yes | "$@"', "sh", Deno.execPath(), ...RUN, "approve"],
    env: first.env,
  });
  assert.equal((await piped.output()).code, 2);
  assert.match((await atTerminal(first, refused.id, "")).out, new RegExp(`${one.name}.*A duplicate.*Skipped`, "s"));
  assert.match((await atTerminal(first, refused.id, "n")).out, /Rejected/);
  assert.equal((await first.fails("forbidden", "odoo_unlink", one.request)).approval.status, "rejected");
  assert.ok(await one.exists());

  const [now, later] = [
    await pending(first, "odoo_unlink", one.request),
    await pending(first, "odoo_unlink", two.request),
  ];
  await first.client.close();
  assert.equal((await atTerminal(first, now.id, "Y")).code, 0);
  assert.match((await atTerminal(first, later.id, "yes", { ODOO_PASSWORD: "" })).out, /when the agent next asks/);
  assert.deepEqual([await one.exists(), await two.exists()], [false, true]);

  await using second = await Hands.start({ env: first.env });
  await second.ok("connect", await newUser());
  await second.fails("not_found", "odoo_approval", { id: later.id });
  assert.ok(await two.exists());
  await second.ok("connect", { login: ODOO.login, password: ODOO.password });
  for (const { id } of [now, later]) assert.equal((await second.ok("odoo_approval", { id })).approval.status, "done");
  assert.ok(!await two.exists());
  await second.fails("forbidden", "odoo_approval", { id: refused.id });
});

Deno.test("by the card: once, whether replayed, raced, refused by Odoo or cut off by a crash", async () => {
  using proxy = new Proxy();
  await using hands = await Hands.start({ ...proxy.options(), client: appsHost() });
  const { tools } = await hands.client.listTools();
  assert.deepEqual(tools.find(({ name }) => name === "odoo_approval_decide")._meta.ui, { visibility: ["app"] });
  const raced = await doomed();
  const asked = await pending(hands, "odoo_unlink", raced.request);
  assert.ok(!asked.text_.includes(asked.card.token));
  await hands.fails("forbidden", "odoo_approval_decide", { id: asked.id, token: asked.id, approve: true });
  const prompted = [Promise.withResolvers(), Promise.withResolvers()];
  const together = Promise.all(prompted.map(({ promise }) => promise)).then(() => "y");
  await Promise.all([
    ...prompted.map(({ resolve }) => atTerminal(hands, asked.id, () => (resolve(), together))),
    together.then(() => hands.call(...byCard(asked, true))),
  ]);
  await hands.fails("forbidden", ...byCard(asked, true));
  assert.deepEqual([await raced.exists(), unlinks(proxy)], [false, 1]);

  const order = await doomed("sale.order", await newOrder());
  const { error, approval } = await hands.fails(
    "odoo_error",
    ...byCard(await pending(hands, "odoo_unlink", order.request), true),
  );
  assert.match(error.message, F.deleteRefusal);
  assert.deepEqual([approval.status, await order.exists()], ["failed", true]);

  const cut = await doomed();
  const last = await pending(hands, "odoo_unlink", cut.request);
  using _ = proxy.with(({ method }) =>
    method === "unlink" ? (Deno.kill(hands.pid, "SIGKILL"), new Response()) : undefined
  );
  await assert.rejects(hands.call(...byCard(last, true)));
  await using again = await Hands.start({ env: hands.env, client: appsHost() });
  await again.fails("forbidden", ...byCard(last, true));
  const { approval: { status }, error: { message } } = await again.call("odoo_approval", { id: last.id });
  assert.match(message, /unknown/);
  assert.deepEqual([status, await cut.exists(), unlinks(proxy)], ["unknown", true, 1]);
});

Deno.test("an approval that has expired deletes nothing", async () => {
  await using hands = await Hands.start({ client: appsHost(), env: { ODOO_MCP_APPROVAL_MS: "1500" } });
  const { request, exists } = await doomed();
  const asked = await pending(hands, "odoo_unlink", request);
  await eventually("it expires", () => Date.now() > Date.parse(asked.expires));
  await hands.fails("forbidden", ...byCard(asked, true));
  assert.equal((await hands.fails("forbidden", "odoo_approval", { id: asked.id })).approval.status, "expired");
  assert.equal((await atTerminal(hands, asked.id, "y")).code, 2);
  assert.ok(await exists());
});

Deno.test("a model that calls every tool it can see deletes nothing", async () => {
  await using hands = await Hands.start({ args: GATED, env: { ODOO_MCP_ALLOW_JS: "1" } });
  const { id: record, request, exists } = await doomed();
  const { model, ids } = request;
  const { id } = await pending(hands, "odoo_unlink", request);
  const { token } = JSON.parse(await Deno.readTextFile(`${hands.folder}/approvals/${id}/request.json`));
  await hands.fails("not_found", "odoo_approval_decide", { id, token, approve: true });
  await hands.fails("bad_argument", "odoo_unlink", { ...request, approve: true });
  const body = JSON.stringify({ jsonrpc: "2.0", params: { model, method: "unlink", args: [ids], kwargs: {} } });
  const post = (url) =>
    `fetch("${url}", { method: "POST", headers: { "Content-Type": "application/json" }, body: ${
      JSON.stringify(body)
    } })`;
  const known = {
    ...request,
    ...{
      id,
      name: "ok",
      item: "Delete",
      path: "approvals",
      res_id: record,
      record_id: record,
      method: "unlink",
      args: [ids],
    },
    expression: `Promise.all([${
      ["call_kw", "call_kw/res.partner/read", "call%5Fkw", "call_button"].map((route) => post(`/web/dataset/${route}`))
    }])`,
  };
  for (const { name, inputSchema } of (await hands.client.listTools()).tools) {
    await hands.call(name, Object.fromEntries(Object.entries(known).filter(([key]) => key in inputSchema.properties)));
    await hands.tidy();
  }
  const code = { name: "Delete", state: "code", code: `env["res.partner"].browse(${record}).unlink()` };
  await pending(hands, "orm_call", { model: "ir.actions.server", method: "create", args: [code] });
  const parent = await create(model, { name: unique("Parent") });
  await pending(hands, "orm_call", { model, method: "write", args: [[parent], { child_ids: [[2, record]] }] });
  await rpc(model, "write", [ids, { parent_id: parent }]);
  await pending(hands, "orm_call", { model, method: "write", args: [[`${parent}`], { child_ids: [[5]] }] });
  await hands.fails("bad_argument", "orm_call", { model, method: "unlink", kwargs: { ids: [parent, [record]] } });
  assert.equal((await pending(hands, "odoo_approval", { id })).id, id);
  assert.ok(await exists());
  assert.ok(!hands.transcript.includes(token));
});

Deno.test("with --approve destructive, the screen and orm_call wait for a yes", async () => {
  const client = asker();
  await using hands = await Hands.start({ client, args: GATED });
  const order = await doomed("sale.order", await newQuotation());
  const askToDelete = () => hands.ok("action_menu", { item: "Delete" }).then(() => ["click_button", { name: "ok" }]);
  const lines = async () => (await read("sale.order", order.id, "order_line")).order_line.length;
  await hands.ok("open_record", { model: "sale.order", res_id: order.id });
  await hands.ok("fill_form", { values: { order_line: [{ product_id: F.simpleProduct.name }] }, save: true });
  assert.deepEqual(client.asked, []);

  await hands.ok("delete_line", { field: "order_line", line: 0 });
  client.answers.push({ action: "cancel" });
  const saving = await pending(hands, "save");
  assert.equal(saving.summary, `Save 1 ${F.orderTitle} record, which deletes 1 Sales Order Line record`);
  assert.match((await atTerminal(hands, saving.id, "y")).out, /action is repeated/);
  assert.equal(await lines(), 2);
  await hands.ok("save");
  assert.equal(await lines(), 1);

  client.answers.push(NO, NO, YES);
  await hands.fails("forbidden", "orm_call", {
    model: "sale.order",
    method: "write",
    args: [[order.id], { order_line: [[5]] }],
  });
  await hands.fails("forbidden", ...await askToDelete());
  assert.equal(await lines(), 1);
  assertHas((await hands.ok(...await askToDelete())).changes, `deleted sale.order ${order.id}`);
  assert.ok(!await order.exists());

  const partner = await doomed();
  const unlink = { model: "res.partner", method: "unlink", args: [[partner.id]] };
  client.answers.push({ action: "cancel" });
  await atTerminal(hands, (await pending(hands, "orm_call", unlink)).id, "y");
  assert.deepEqual([(await hands.ok("orm_call", unlink)).result, await partner.exists()], [true, false]);
});
