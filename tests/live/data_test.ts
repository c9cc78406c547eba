// The data tools, for a client with no cards.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing, tokens } from "../support/hands.ts";
import { asUser, count, create, newUser, ODOO, read, ref, rows, rpc, runPython, unique } from "../support/odoo.ts";
import { assertPrints } from "../support/pdf.ts";
import { Proxy } from "../support/proxy.ts";
import { newQuotation } from "../support/tasks.ts";

const proxy = new Proxy();
Deno.test.afterAll(() => proxy[Symbol.dispose]());
const test = sharing(() => proxy.options());

test("odoo_search_read gives pages that neither overlap nor skip, and a card only when asked", async (hands) => {
  const tag = unique("Paged");
  const ids = [];
  for (let n = 0; n < 5; n++) ids.push(await create("res.partner", { name: `${tag} ${n}`, city: "Same" }));
  const request = {
    model: "res.partner",
    domain: [["name", "like", tag]],
    fields: ["name", "City"],
    order: "city",
    limit: 3,
  };
  const first = await hands.ok("odoo_search_read", request);
  assert.deepEqual([first.records[0], first.total, first.card], [
    { id: ids[0], name: `${tag} 0`, city: "Same" },
    5,
    undefined,
  ]);
  const { records, next_offset, card } = await hands.ok("odoo_search_read", {
    ...request,
    offset: first.next_offset,
    show_ui: true,
  });
  assert.deepEqual([[...first.records, ...records].map(({ id }) => id), next_offset], [ids, undefined]);
  assert.deepEqual(
    [card.card_type, card.model, card.records, card.total, card.fields, card.odoo_url],
    ["browse", "res.partner", records, 5, ["name", "city"], proxy.url],
  );

  const [order] = (await hands.ok("odoo_search_read", { model: "sale.order", limit: 1 })).records;
  for (const field of ["name", "partner_id", "amount_total"]) assert.ok(field in order, JSON.stringify(order));
  assertHas(
    (await hands.fails("not_found", "odoo_search_read", { ...request, fields: ["citty"] })).error.candidates,
    "city",
  );
  await hands.fails("not_found", "odoo_search_read", { model: "res.partnr" });
  await hands.fails("odoo_error", "odoo_search_read", { ...request, domain: [["no_such", "=", 1]] });
  await hands.fails("bad_argument", "odoo_search_read", { ...request, limit: 0 });
});

test("odoo_query searches, reads, counts, groups and describes", async (hands) => {
  const ids = [await newQuotation(), await newQuotation(), await newQuotation({ state: "cancel" })];
  const query = (action, more) =>
    hands.ok("odoo_query", { action, model: "sale.order", domain: [["id", "in", ids]], ...more });
  assert.deepEqual((await query("search", { order: "id desc" })).ids, ids.toReversed());
  assert.equal((await query("count")).count, 3);
  const stored = await rows("sale.order", [["id", "in", ids]], "amount_total");
  assert.deepEqual(
    (await query("read", { ids: ids.toReversed(), fields: ["amount_total"] })).records,
    stored.toReversed(),
  );
  await hands.fails("not_found", "odoo_query", { action: "read", model: "sale.order", ids: [ids[0], 2e9] });

  const [{ amount_total: each }] = stored;
  assert.deepEqual(
    (await query("read_group", { groupby: ["state"], fields: ["amount_total"], order: "amount_total desc" })).groups,
    [
      { state: "draft", count: 2, amount_total: 2 * each },
      { state: "cancel", count: 1, amount_total: each },
    ],
  );
  assert.deepEqual((await query("read_group", { groupby: ["date_order"] })).groups.map(({ count }) => count), [3]);
  assert.deepEqual((await query("read_group", { fields: ["amount_total:sum"] })).groups.map(({ count }) => count), [3]);
  const extremes = { groupby: ["partner_id"], fields: ["id:max", "id:min"] };
  if (!F.choosesAggregates) {
    await hands.fails("unsupported", "odoo_query", { action: "read_group", model: "sale.order", ...extremes });
  } else {
    const [group] = (await query("read_group", extremes)).groups;
    assert.deepEqual([group["id:max"], group["id:min"]], [ids[2], ids[0]]);
  }

  const { fields } = await query("fields", { fields: ["partner_id", "state"] });
  assert.deepEqual([fields.partner_id.relation, fields.partner_id.required], ["res.partner", true]);
  assert.match(fields.state.selection.draft, /Quotation/);
  const all = await query("fields");
  assert.equal(all.total, Object.keys(await rpc("sale.order", "fields_get")).length);
  assert.equal(Object.keys(all.fields).length, all.next_offset ?? all.total);
});

test("a summary has what matters, and its link opens the record", async (hands) => {
  const id = await newQuotation();
  const stored = await read("sale.order", id, "name", "partner_id", "amount_total", "order_line");
  const { name, fields, related, record_url, card } = await hands.ok("odoo_get_record_summary", {
    model: "sale.order",
    record_id: id,
  });
  assert.deepEqual([name, fields.partner_id, fields.amount_total], [
    stored.name,
    stored.partner_id,
    stored.amount_total,
  ]);
  const [{ field, total, records: [line] }] = related;
  assert.deepEqual([field, total, line.id, line.product_uom_qty], ["order_line", 1, stored.order_line[0], 1]);
  assert.equal(card.card_type, "summary");
  const { location } = await hands.ok("open_url", { path: record_url.slice(proxy.url.length) });
  assert.deepEqual([location.model, location.res_id], ["sale.order", id]);
  await hands.fails("not_found", "odoo_get_record_summary", { model: "sale.order", record_id: 2e9 });

  for (const model of ["res.partner", "product.template", "stock.picking", "res.users", "ir.model.data"]) {
    const [record_id] = await rpc(model, "search", [[]], { limit: 1 });
    const result = await hands.ok("odoo_get_record_summary", { model, record_id });
    assert.ok(Object.keys(result.fields).length > 1 && tokens(result.text_) < 1_200, result.text_);
  }
});

test("a report is listed, and rendered to a file that stands alone", async (hands) => {
  const ids = [await newQuotation(), await newQuotation()];
  const id = await ref(F.orderReport);
  const report = (await hands.ok("odoo_report", { action: "list", model: "sale.order" })).reports.find((report) =>
    report.id === id
  );
  const request = { action: "render", report_id: id, res_ids: ids };
  const { file, records, card } = await hands.ok("odoo_report", { ...request, output_format: "HTML" });
  const page = await Deno.readTextFile(file.path);
  assert.deepEqual(records, await rows("sale.order", [["id", "in", ids]], "name"));
  for (const { name } of records) assert.ok(page.includes(name));
  assert.ok(
    page.includes("<style>") && !/<script|<link[^>]*stylesheet|<img[^>]* src="\/|@font-face|@import/.test(page),
  );
  assert.deepEqual([card.card_type, card.name, card.format], ["report", report.name, "html"]);

  await hands.fails("not_found", "odoo_report", { ...request, res_ids: [2e9] });
  await hands.fails("not_found", "odoo_report", { ...request, report_id: "No such report" });
  await hands.fails("not_found", "odoo_report", { ...request, model: "res.partner" });
});

test("a report is a PDF where Odoo can print one, and else HTML with the reason", async (hands) => {
  const ids = [await newQuotation(), await newQuotation()];
  const render = (res_ids, output_format) =>
    hands.call("odoo_report", { action: "render", report_id: F.orderReport, res_ids, output_format });
  const one = await render([ids[0]]);
  assert.deepEqual([one.format, one.note, one.card?.file.mime_type], ["pdf", undefined, "application/pdf"], one.text_);
  await assertPrints(one.file.path, (await read("sale.order", ids[0], "name")).name);
  const [{ blob }] = (await hands.client.readResource({ uri: one.card.file.uri })).contents;
  assert.ok(blob === (await Deno.readFile(one.file.path)).toBase64());

  // Debian's wkhtmltopdf cannot join two records, and Odoo's own build can.
  const asked = await render(ids, "pdf");
  const both = await render(ids);
  if (asked.ok) assert.equal(both.format, "pdf");
  else {
    assert.match(asked.error.message, /^Odoo did not render .*one record at a time/);
    assert.doesNotMatch(asked.error.message, /Logout|Powered by/);
    assert.match(both.note, /HTML, since this Odoo could not print these records as one PDF/);
    const page = await Deno.readTextFile(both.file.path);
    for (const { name } of both.records) assert.ok(page.includes(name));
  }

  using _ = proxy.with(({ path }) =>
    path === "/report/check_wkhtmltopdf" ? Response.json({ jsonrpc: "2.0", id: 1, result: "install" }) : undefined
  );
  const { format, note, file, card } = await render([ids[0]]);
  assert.deepEqual([format, note], ["html", "The file is HTML, since this Odoo has no working wkhtmltopdf."]);
  assert.doesNotMatch(card.title + file.name, /PDF/);
  assert.equal((await render([ids[0]], "pdf")).error.code, "unsupported");
});

test("the dashboard counts what the database holds, and each link opens", async (hands) => {
  const { boards, refreshed_at, card } = await hands.ok("odoo_dashboard");
  assert.deepEqual([boards.map(({ app }) => app), card.card_type], [F.apps, "dashboard"]);
  assert.ok(Math.abs(Date.parse(refreshed_at) - Date.now()) < 60_000);
  const [{ figures: [quotations], chart }] = boards;
  const open = await rows("sale.order", [["state", "in", ["draft", "sent"]]], "amount_total");
  const sum = (items, key) => Math.round(items.reduce((total, item) => total + item[key], 0));
  assert.deepEqual([quotations.count, sum(chart.bars, "count")], [open.length, await count("sale.order")]);
  if (quotations.amounts) assert.equal(sum(quotations.amounts, "amount"), sum(open, "amount_total"));
  for (const { url } of boards) {
    assert.ok((await hands.ok("open_url", { path: url.slice(proxy.url.length) })).location.model, url);
  }
});

Deno.test("a user sees only what their rights allow", async () => {
  const groups = [await ref("base.group_user"), await ref(F.salesGroup)];
  const user = await newUser({ [F.userGroups]: [[6, 0, groups]] });
  const [own, other] = [await newQuotation({ user_id: user.id }), await newQuotation()];
  await rpc("sale.order", "write", [[other], {
    user_id: (await rows("res.users", [["login", "=", ODOO.login]], "id"))[0].id,
  }]);
  await using hands = await Hands.start(asUser(user));
  const { boards, errors } = await hands.ok("odoo_dashboard");
  assert.deepEqual([boards[0].app, boards.some(({ app }) => app === "Purchase"), errors], ["Sales", false, undefined]);
  assert.ok(boards[0].figures[0].count < await count("sale.order", [["state", "in", ["draft", "sent"]]]));
  await hands.ok("odoo_get_record_summary", { model: "sale.order", record_id: own });
  await hands.fails("not_found", "odoo_get_record_summary", { model: "sale.order", record_id: other });
  const id = await ref(F.orderReport);
  assertHas((await hands.ok("odoo_report", { action: "list", model: "sale.order" })).reports, `"id":${id},`);
  await hands.ok("odoo_report", {
    action: "render",
    report_id: id,
    model: "sale.order",
    res_ids: [own],
    output_format: "html",
  });
  await hands.fails("forbidden", "odoo_unlink", { model: "res.country", ids: [await ref("base.be")] });
});

test("a read that Python's parser fails by a race is asked once more, and a write is not", async (hands) => {
  const model = "res.partner.category";
  const data = {
    name: "builtins.SystemError",
    message: "AST constructor recursion depth mismatch (before=9, after=7)",
  };
  await hands.ok("where_am_i");
  let faults;
  using _ = proxy.with((seen) =>
    seen.model === model && faults-- > 0 ? Response.json({ jsonrpc: "2.0", id: 1, error: { data } }) : undefined
  );
  const name = unique("Raced");
  const counting = { model, method: "search_count", args: [[]] };
  faults = 1;
  assert.equal((await hands.ok("orm_call", counting)).result, await count(model));
  faults = 2;
  await hands.fails("odoo_error", "orm_call", counting);
  faults = 1;
  await hands.fails("odoo_error", "orm_call", { model, method: "create", args: [{ name }] });
  assert.equal(await count(model, [["name", "=", name]]), 0);
});

test("browsing 100,000 records costs one page", async (hands) => {
  const path = unique("many");
  const sql = (statement) => runPython(`${F.cursor}.execute("${statement}")`);
  await sql(
    "INSERT INTO ir_logging (name, type, message, path, func, line) " +
      `SELECT 'entry ' || n, 'server', 'text', '${path}', 'f', n FROM generate_series(1, 100000) n`,
  );
  try {
    await hands.ok("where_am_i");
    let bytes = 0;
    using _ = proxy.with(async ({ model }, pass) => {
      if (model !== "ir.logging") return;
      const reply = await pass();
      bytes += (await reply.clone().bytes()).length;
      return reply;
    });
    const request = {
      model: "ir.logging",
      domain: [["path", "=", path]],
      fields: ["name"],
      order: "id",
      show_ui: true,
    };
    const { total, records, text_, card } = await hands.ok("odoo_search_read", { ...request, offset: 99_980 });
    assert.deepEqual([total, records.at(-1).name, card.records.length], [100_000, "entry 100000", 20]);
    assert.ok(tokens(text_) < 500 && JSON.stringify(card).length < 3_000 && bytes < 20_000, `${bytes} bytes`);
  } finally {
    await sql(`DELETE FROM ir_logging WHERE path = '${path}'`);
  }
});
