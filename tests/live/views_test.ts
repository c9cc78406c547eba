// Lists, groups, charts and calendars, against what the server computes.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { count, create, rows, rpc, unique } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";
import { multiEditableContacts } from "../support/views.ts";

const test = sharing();
const cents = (amount) => Math.round(amount * 100);

async function totalsBy(field, domain = F.orders?.domain ?? []) {
  const groups = await rpc("sale.order", "read_group", [domain, ["amount_total", field], [field]]);
  return Object.fromEntries(groups.map((group) => [group[field][1] ?? "None", cents(group.amount_total)]));
}

async function openOrders(hands, request = {}) {
  await hands.ok("open_menu", { path: F.orders?.menu ?? F.quotations });
  return await hands.ok("search", { clear: true, ...request });
}

async function openPivot(hands, request = {}) {
  if (!F.pivotMode) return await hands.ok("list_view", { view: "pivot", ...request });
  await hands.ok("list_view", { view: "graph" });
  await hands.ok("click_button", { name: F.pivotMode });
  return await hands.ok("list_view", request);
}

test("a grouped list has read_group's totals, and its groups open", async (hands) => {
  await openOrders(hands, { filters: [F.sold.filter], group_by: ["Salesperson", F.sold.byDate] });
  const { groups, rows: none } = await hands.ok("get_elements");
  const domain = [["state", "in", F.sold.states]];
  assert.deepEqual(
    Object.fromEntries(groups.map(({ name, totals }) => [name, cents(totals.amount_total)])),
    await totalsBy("user_id", domain),
  );
  assert.deepEqual(none, []);
  const inner = (await hands.ok("list_view", { expand: F.seller })).groups.find(({ name }) =>
    name.startsWith(`${F.seller} > `)
  );
  const opened = await hands.ok("list_view", { expand: [inner.name] });
  assert.deepEqual(opened.rows.map((row) => row[2]), Array(inner.count).fill(inner.name));
  const { location } = await hands.ok("click_row", { index_or_text: inner.count - 1 });
  assert.equal(location.res_id, opened.rows.at(-1)[1]);
});

test("a pivot and a graph have read_group's totals", async (hands) => {
  await openOrders(hands, { group_by: ["Salesperson"] });
  const expected = await totalsBy("user_id");
  const byName = (rows) => Object.fromEntries(rows.map(([, name, total]) => [name, cents(total)]));
  const [total, ...lines] = (await openPivot(hands)).rows;
  assert.deepEqual(byName(lines), expected);
  assert.equal(cents(total[2]), Object.values(expected).reduce((a, b) => a + b));
  if (F.pivotMode) await hands.ok("click_button", { name: "Bar Chart" });
  if (F.groupsOpenGraphsOnly) {
    await hands.ok("list_view", { view: "graph" });
    await hands.ok("search", { clear: true, group_by: ["Salesperson"] });
  }
  assert.deepEqual(byName((await hands.ok("list_view", { view: "graph" })).rows), expected);
  assertHas((await hands.fails("not_found", "list_view", { view: "grahp" })).error.candidates, "graph");
});

test("a pivot's row of the last level is split, and the others are then unfolded", async (hands) => {
  const expected = await totalsBy("user_id");
  const [seller, other] = Object.keys(expected);
  const sumUnder = ({ rows }, name) =>
    cents(rows.filter(([, group]) => group.startsWith(`${name} > `)).reduce((sum, row) => sum + row[2], 0));
  for (const expand of [[other], "all"]) {
    await openOrders(hands, { group_by: ["Salesperson"] });
    const split = await openPivot(hands, { expand: [seller] });
    assert.deepEqual([sumUnder(split, seller), sumUnder(split, other)], [expected[seller], 0]);
    assertHas(split.changes, "so it was split by");
    assert.equal(sumUnder(await hands.ok("list_view", { expand }), other), expected[other]);
  }
  assertHas((await hands.fails("not_found", "list_view", { expand: [`${seller}x`] })).error.candidates, seller);
});

test("a calendar gives the events in its range, and turns to the next", async (hands) => {
  const at = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 19).replace("T", " ");
  const [today, nextWeek] = [unique("Today"), unique("Next week")];
  await create("calendar.event", { name: today, start: at(0), stop: at(0.001) });
  await create("calendar.event", { name: nextWeek, start: at(7), stop: at(7.001) });
  await hands.ok("open_menu", { path: "Calendar" });
  const titles = async (request) =>
    (await hands.ok("list_view", request)).rows.map((row) => row[2]).filter((title) =>
      [today, nextWeek].includes(title)
    );
  assert.deepEqual(await titles({}), [today]);
  assert.deepEqual(await titles({ page: "next" }), [nextWeek]);
});

test("the activity view gives the records that have activities", async (hands) => {
  await openOrders(hands);
  const listed = (await hands.ok("list_view", { view: "activity" })).rows.map((row) => row[1].split(" | ")[0]);
  const expected = await rows("sale.order", [["activity_ids", "!=", false]], "name");
  assert.deepEqual(listed.sort(), expected.map(({ name }) => name).sort());
}, { ignore: !F.hasActivityView });

test("the sample data of an empty screen are no rows", async (hands) => {
  assert.equal(await count("stock.scrap"), 0);
  assert.deepEqual((await hands.ok("open_menu", { path: "Inventory > Scrap" })).screen.rows, []);
  assert.deepEqual((await hands.ok("list_view", { view: "kanban" })).rows, []);
  await hands.fails("not_found", "click_row", { index_or_text: 0 });
}, { ignore: !F.hasSampleData });

test("a list is sorted and paged", async (hands) => {
  await hands.ok("open_record", { model: "res.country", view_type: "list" });
  const ids = await rpc("res.country", "search", [[]], { order: "code desc" });
  const first = async (request) => (await hands.ok("list_view", request)).rows[0][1];
  assert.equal(await first({ sort: "code desc" }), ids[0]);
  assert.equal(await first({ page: "next" }), ids[80]);
  assert.equal(await first({ page: "last" }), ids[Math.floor((ids.length - 1) / 80) * 80]);
  await hands.fails("not_found", "list_view", { page: "next" });
  assert.equal(await first({ page: 3 }), ids[160]);
  assert.equal(await first({ page: "previous" }), ids[80]);
});

test("a favourite, and a grouping that the view does not propose", async (hands) => {
  const [name, client_order_ref] = [unique("Mine"), unique("Ref")];
  const id = await newQuotation({ client_order_ref });
  await create("ir.filters", { name, model_id: "sale.order", domain: JSON.stringify([["id", "=", id]]) });
  await hands.ok("disconnect");
  await hands.ok("open_menu", { path: F.quotations });
  assertHas((await hands.ok("get_elements", { include: ["filters"] })).favorites, name);
  const [group_by, group] = F.hasCustomGroups ? ["client_order_ref", client_order_ref] : ["Customer", F.customer];
  const { screen } = await hands.ok("search", { favorite: name, group_by });
  assert.deepEqual(screen.groups.map(({ name, count }) => [name, count]), [[group, 1]]);
  assertHas(
    (await hands.fails("not_found", "search", { clear: true, filters: "Quotatons" })).error.candidates,
    "Quotations",
  );
  assert.deepEqual((await hands.ok("get_elements")).facets, screen.facets);
});

test("selected rows are edited together", async (hands) => {
  await using _view = await multiEditableContacts(hands);
  const stem = unique("Batch");
  const ids = [];
  for (const end of "ABC") ids.push(await create("res.partner", { name: `${stem} ${end}` }));
  await hands.ok("open_record", { model: "res.partner", view_type: "list" });
  await hands.ok("search", { text: stem, clear: true });
  await hands.ok("list_view", { select: [0, `${stem} C`] });
  const [name, value] = ["user_id", F.seller];
  assertHas((await hands.ok("set_field", { name, value })).changes, "saved res.partner");
  const stored = await rows("res.partner", [["id", "in", ids]], name);
  assert.deepEqual(stored.map((row) => row[name][1]), [value, undefined, value]);
}, { ignore: !F.hasMultiEdit });
