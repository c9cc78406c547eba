// Work that outlasts the client's patience. The first test waits out the SDK's own minute; the others cancel at once.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { asker, doomed, YES } from "../support/approvals.ts";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import { count, read, rpc, unique } from "../support/odoo.ts";
import { Proxy } from "../support/proxy.ts";
import { newQuotation } from "../support/tasks.ts";

const proxy = new Proxy();
const person = asker();
const test = sharing(() => ({ ...proxy.options(), client: person }));
Deno.test.afterAll(() => proxy[Symbol.dispose]());

/** Makes a call, and cancels it once a request that `fits` is on its way. That is held until `release` is called. */
async function cancelledAt(fits, hands, ...call) {
  const [cancel, held] = [new AbortController(), Promise.withResolvers()];
  proxy.with((request) => {
    if (!fits(request) || cancel.signal.aborted) return;
    cancel.abort();
    return held.promise;
  });
  await assert.rejects(hands.call(...call, { signal: cancel.signal }));
  // The answer to this shows that the server has read the cancel.
  await hands.client.ping();
  return () => held.resolve();
}

Deno.test("a first connect that takes more than the SDK's minute is taken up by the next", async () => {
  const held = Promise.withResolvers();
  using slow = new Proxy(({ path }) => path === "/web" ? held.promise : undefined);
  await using hands = await Hands.start(slow.options());
  await assert.rejects(hands.client.callTool({ name: "connect", arguments: {} }), /timed out/);
  const again = hands.ok("connect", {}, { timeout: undefined });
  held.resolve();
  assert.ok((await again).apps.includes("Sales"));
  assert.equal(slow.seen.filter(({ path }) => path.endsWith("/authenticate")).length, 1);
});

test("a button that Odoo is slow over is pressed once, and the same call gives its outcome", async (hands) => {
  const res_id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id });
  const call = ["click_button", { name: F.confirm }];
  const release = await cancelledAt(({ method, params }) => (method ?? params?.signal) === F.confirm, hands, ...call);
  const again = hands.ok(...call);
  release();
  const { location, changes } = await again;
  assert.deepEqual([location.state, (await read("sale.order", res_id, "state")).state], [F.confirmed, F.confirmed]);
  assertHas(changes, "it was not repeated");
  assert.equal(proxy.seen.filter(({ body }) => body.includes(`"${F.confirm}"`)).length, 1);
});

test("a write past the screen is awaited, told to the next call, and not sent again", async (hands) => {
  const name = unique("Once");
  const call = ["orm_call", { model: "res.partner", method: "create", args: [{ name }] }];
  const release = await cancelledAt(({ method }) => method === "create", hands, ...call);
  const looking = hands.ok("where_am_i");
  release();
  assertHas((await looking).changes, /the cancelled orm_call was completed; created res\.partner/);
  const { result } = await hands.ok(...call);
  assert.deepEqual(await rpc("res.partner", "search", [[["name", "=", name]]]), [result]);
});

test("gestures stop at a cancel, and the same call does not enter its lines twice", async (hands) => {
  const res_id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id });
  const line = { product_id: F.simpleProduct.name };
  const call = ["fill_form", { values: { order_line: [line, line] }, save: true }];
  const isOfLine = ({ model, method }) => model === "sale.order.line" && /onchange/.test(method);
  (await cancelledAt(isOfLine, hands, ...call))();
  assert.match((await hands.fails("timeout", ...call)).error.message, /cancelled part-way/);
  assert.equal(await count("sale.order.line", [["order_id", "=", res_id]]), 1);
});

test("a person's answer after the cancel counts, and nobody is asked twice", async (hands) => {
  const { request, exists } = await doomed();
  const [cancel, answer] = [new AbortController(), Promise.withResolvers()];
  person.answers.push(() => (cancel.abort(), answer.promise));
  await assert.rejects(hands.call("odoo_unlink", request, { signal: cancel.signal }));
  const again = hands.ok("odoo_unlink", request);
  await hands.client.ping();
  answer.resolve(YES);
  assert.deepEqual([(await again).approval.status, await exists(), person.asked.length], ["done", false, 1]);
});

test("an approved change is carried through a cancel, and odoo_approval has its outcome", async (hands) => {
  const { request, exists } = await doomed();
  person.answers.push(YES);
  const release = await cancelledAt(({ method }) => method === "unlink", hands, "odoo_unlink", request);
  const id = Array.from(Deno.readDirSync(`${hands.folder}/approvals`), ({ name }) => name).find((name) =>
    !existsSync(`${hands.folder}/approvals/${name}/outcome.json`)
  );
  const asking = hands.ok("odoo_approval", { id });
  await hands.client.ping();
  release();
  assert.deepEqual([(await asking).approval.status, await exists()], ["done", false]);
  assert.equal(proxy.seen.filter(({ method }) => method === "unlink").length, 1);
});
