import assert from "node:assert/strict";
import { F, ORDER } from "../support/fixture.ts";
import { assertHas, Hands, sharing, tokens } from "../support/hands.ts";
import { count, create, idOf, read, rows, unique } from "../support/odoo.ts";
import { delay, Proxy } from "../support/proxy.ts";
import { STEPS } from "../support/steps.ts";
import { assertSold, newQuotation, taskA, taskC } from "../support/tasks.ts";

const test = sharing();

test("task A takes three calls and at most 1,000 tokens", async (hands) => {
  const spent = hands.meter();
  await taskA(hands);
  assert.equal(spent.calls, 3);
  assert.ok(spent.tokens <= 1000, `${spent.tokens} tokens`);
});

test("task A, step by step", async (hands) => {
  await hands.ok("open_menu", { path: F.quotations });
  assert.equal((await hands.ok("click_button", { name: "new" })).location.new, true);
  assert.equal((await hands.ok("set_field", { name: "Customer", value: F.customer })).value, F.customer);
  for (const [line, values] of ORDER.order_line.entries()) {
    assert.equal((await hands.ok("add_line", { field: "order_line", values })).line, line);
  }
  assertHas((await hands.ok("save")).changes, "created sale.order");
  const confirmed = await hands.ok("click_button", { name: F.confirm });
  assertHas(confirmed.changes, `state: draft → ${F.confirmed}`);
  await assertSold(confirmed);
  assert.ok(tokens((await hands.ok("get_elements")).text_) <= 800);
});

test("task B returns Odoo's refusal in Odoo's words, in six calls and 900 tokens", async (hands) => {
  const id = await taskA(hands);
  const mails = await count("mail.mail");
  const spent = hands.meter();
  await hands.ok("action_menu", { item: "Delete" });
  const refused = await hands.fails("odoo_error", "click_button", { name: "ok" });
  assert.match(refused.error.message, F.deleteRefusal);
  assert.equal(refused.errors[0].kind, "rpc");
  assert.equal((await read("sale.order", id, "state")).state, F.confirmed);
  for (const name of F.cancel) await hands.ok("click_button", { name });
  assert.equal((await read("sale.order", id, "state")).state, "cancel");
  for (const name of F.beforeDeleting) await hands.ok("click_button", { name });
  await hands.ok("action_menu", { item: "Delete" });
  assertHas((await hands.ok("click_button", { name: "ok" })).changes, `deleted sale.order ${id}`);
  assert.ok(spent.calls <= 6 && spent.tokens <= 900, JSON.stringify(spent));
  assert.equal(await count("sale.order", [["id", "=", id]]), 0);
  assert.ok(await count("mail.mail") <= mails);
  const logged = (await hands.ok("get_errors")).errors.at(-1);
  assert.match(logged.traceback, /Traceback[\s\S]*unlink/);
  assert.deepEqual((await hands.ok("get_errors", { since: logged.n })).errors, []);
});

test("task C reads price, cost and quantity in four calls and 1,200 tokens", taskC);

test("lists and kanbans are read within 1,500 tokens", async (hands) => {
  // Odoo 8's demo data has only three quotations in this list.
  await newQuotation();
  for (const path of [F.quotations, F.products]) {
    await hands.ok("open_menu", { path });
    const result = await hands.ok("get_elements");
    assert.ok(result.rows.length > 3 && tokens(result.text_) <= 1500, `${path}: ${tokens(result.text_)} tokens`);
  }
});

test("a customer is found, opened and photographed", async (hands) => {
  await hands.ok("open_menu", { path: F.contacts });
  assertHas((await hands.ok("search", { text: F.customer })).screen.facets, F.customer);
  const { location } = await hands.ok("click_row", { index_or_text: F.customer });
  assert.equal(location.res_id, await idOf("res.partner", F.customer));
  const shot = await hands.ok("screenshot", { path: "evidence/customer.png" });
  assert.equal(shot.path, `${hands.folder}/evidence/customer.png`);
  const file = await Deno.readFile(shot.path);
  assert.equal(new TextDecoder().decode(file.slice(1, 4)), "PNG");
  assert.equal(shot.content[1].data, file.toBase64());
});

test("a full-page screenshot is taller than the window", async (hands) => {
  await hands.ok("open_record", { model: "res.country", view_type: "list" });
  const height = async (args) =>
    new DataView((await Deno.readFile((await hands.ok("screenshot", args)).path)).buffer).getUint32(20);
  const [window, whole, after] = [await height({}), await height({ full_page: true }), await height({})];
  assert.ok(whole > 1.5 * window, `${whole} against ${window}`);
  assert.equal(after, window);
});

test("draft quotations are counted, and the newest is opened", async (hands) => {
  const newest = await newQuotation();
  const domain = [["state", "=", "draft"]];
  const counted = await hands.ok("orm_call", { model: "sale.order", method: "search_count", args: [domain] });
  assert.equal(counted.result, await count("sale.order", domain));
  const kwargs = { order: "id desc", limit: 1 };
  const { result } = await hands.ok("orm_call", { model: "sale.order", method: "search", args: [domain], kwargs });
  const { location } = await hands.ok("open_record", { model: "sale.order", res_id: result[0] });
  assert.deepEqual([location.res_id, location.state], [newest, "draft"]);
});

test("orm_call keeps an empty result, and gives a file by its size", async (hands) => {
  const none = await hands.ok("orm_call", { model: "res.partner", method: "search", args: [[["id", "=", 0]]] });
  assert.deepEqual(none.result, []);
  const datas = new Uint8Array(30_000).map((_, index) => index * 7).toBase64();
  const id = await create("ir.attachment", { name: unique("file"), datas });
  const file = await hands.ok("orm_call", { model: "ir.attachment", method: "read", args: [[id], ["datas"]] });
  assert.ok(file.result[0].datas.length < 40, file.text_);
});

test("search clears facets and picks a field", async (hands) => {
  await newQuotation({ partner_id: await idOf("res.partner", F.otherCustomer) });
  await hands.ok("open_menu", { path: F.quotations });
  const { screen } = await hands.ok("search", { text: F.otherCustomer, clear: true, field: "partner_id" });
  assert.deepEqual(screen.facets, [`Customer: ${F.otherCustomer}`]);
  const ids = screen.rows.map((row) => row[1]);
  const found = await rows("sale.order", [["id", "in", ids]], "partner_id");
  assert.ok(found.length && found.every((order) => order.partner_id[1].includes(F.otherCustomer)));
  const empty = await hands.ok("search", { text: unique("nobody") });
  assert.deepEqual(empty.screen.rows, []);
  await hands.fails("not_found", "click_row", { index_or_text: 0 });
  assertHas(
    (await hands.fails("not_found", "search", { text: "x", field: "Custommer" })).error.candidates,
    "partner_id",
  );
});

Deno.test("task A passes behind a proxy that delays every RPC", async () => {
  let turn = 0;
  using proxy = new Proxy(({ params }) => params && delay([350, 90, 600, 20][turn++ % 4]));
  await using hands = await Hands.start(proxy.options());
  await taskA(hands);
});

test("with run_steps, tasks A and C take one call each, and B two", async (hands) => {
  // Other tests may have pushed the product off the first page.
  const C = STEPS.C.map(({ steps }) => ({ steps: steps.toSpliced(1, 0, { search: { text: F.product.name } }) }));
  const play = async (task) => {
    const spent = hands.meter();
    const results = [];
    for (const { steps, fails } of { ...STEPS, C }[task]) {
      results.push(
        await (fails ? hands.fails("odoo_error", "run_steps", { steps }) : hands.ok("run_steps", { steps })),
      );
    }
    assert.ok(
      spent.tokens <= F.stepTokens[task],
      `${task}: ${spent.tokens} tokens in ${results.map(({ text_ }) => text_)}`,
    );
    return results;
  };
  const id = await assertSold((await play("A"))[0]);
  const [refused, deleted] = await play("B");
  assert.match(refused.error.message, F.deleteRefusal);
  assertHas(deleted.steps.at(-1).changes, `deleted sale.order ${id}`);
  assert.equal(await count("sale.order", [["id", "=", id]]), 0);
  assert.ok((await play("C"))[0].text_.includes(`${F.product.price}`));
});
