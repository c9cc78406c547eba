// The usual size and ten times it: the time of each action beside Odoo's own, and our memory. See docs/benchmark.md.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { Hands } from "../support/hands.ts";
import { Line } from "../support/line.ts";
import { withTab } from "../support/meddler.ts";
import { count, create, rpc, runPython, unique, VERSION } from "../support/odoo.ts";
import { cpuOf, memoryOf } from "../support/processes.ts";
import { linesOf, newQuotation } from "../support/tasks.ts";
import { median, table, target, whole } from "./figures.ts";
import { profiled } from "./profile.ts";

const TURNS = 5;
using line = await Line.start();

/** Gives the steps of `work` their median times, in a server of its own. The first turn warms up. */
async function measure(work) {
  await using hands = await Hands.start({ env: { ODOO_URL: line.url, ODOO_MCP_TIMEOUT_MS: "120000" } });
  await hands.ok("open_menu", { path: F.contacts });
  const calls = [];
  await withTab(hands, async (tab) => {
    for (let turn = 0; turn <= TURNS; turn++) {
      await work(async (tool, args, step = tool) => {
        const [odooMs, cpu] = [line.odooMs, await cpuOf(hands.pid)];
        let result;
        const page = await profiled(tab, async () => result = await hands.ok(tool, args));
        const [odoo, ours] = [page.odoo + line.odooMs - odooMs, page.ours + await cpuOf(hands.pid) - cpu];
        if (turn) calls.push({ step, ms: page.call, odoo, ours });
        return result;
      });
    }
  });
  const mid = (step, measure) => median(calls.filter((call) => call.step === step).map((call) => call[measure]));
  return { steps: [...new Set(calls.map(({ step }) => step))], mid, mb: await memoryOf(hands.pid, "VmHWM") };
}

async function onOrder(size) {
  const [[product_id]] = await rpc("product.product", "name_search", [F.simpleProduct.name]);
  const res_id = await newQuotation({ order_line: Array(size).fill([0, 0, { product_id }]) });
  let quantity = 1;
  return await measure(async (call) => {
    await call("open_record", { model: "sale.order", res_id });
    await call("get_elements");
    await call("set_field", { name: "product_uom_qty", value: ++quantity, list_field: "order_line", line: 5 });
    await call("add_line", { field: "order_line", values: { product_id: F.secondProduct } });
    await call("save");
    const lines = await linesOf(res_id);
    assert.deepEqual([lines.length, lines[5].qty], [size + quantity - 1, quantity]);
  });
}

const TAG = "res.partner.category";
const mark = unique("Size");
const marked = [["name", "like", `${mark}%`]];
const sql = (statement) => runPython(`${F.cursor}.execute(${JSON.stringify(statement)})`);

async function onList(size) {
  await sql(`INSERT INTO res_partner_category (name, active)
    SELECT jsonb_build_object('en_US', '${mark} ' || lpad(n::text, 6, '0')), true
    FROM generate_series(${await count(TAG, marked) + 1}, ${size}) n;
    UPDATE res_partner_category SET parent_path = id || '/' WHERE parent_path IS NULL; ANALYZE res_partner_category`);
  const name = `${mark} ${String(size).padStart(6, "0")}`;
  const contact = await create("res.partner", { name: mark });
  return await measure(async (call) => {
    await call("open_record", { model: TAG, view_type: "list" });
    await call("list_view", { page: "next" });
    assert.equal((await call("search", { text: name })).screen.rows.length, 1);
    await rpc("res.partner", "write", [[contact], { category_id: [[5]] }]);
    await call("open_record", { model: "res.partner", res_id: contact }, "open a contact");
    await call("fill_form", { values: { category_id: [name] }, save: true }, "pick one as a tag");
    assert.equal(await count("res.partner", [["id", "=", contact], ["category_id.name", "=", name]]), 1);
  });
}

async function compare(what, sizes, work) {
  const [usual, large] = [await work(sizes[0]), await work(sizes[1])];
  const pair = (figure) => [usual, large].map((run) => whole(figure(run))).join(" → ");
  table([`${what}: ${sizes.map(whole).join(" → ")}`, "Call (ms)", "Odoo's work (ms)", "Our work (ms)"], [
    ...usual.steps.map((
      step,
    ) => [step, ...["ms", "odoo", "ours"].map((measure) => pair(({ mid }) => mid(step, measure)))]),
    ["Our peak memory (MB)", pair(({ mb }) => mb), "", ""],
  ]);
  const sum = ({ steps, mid }, measure) => steps.reduce((total, step) => total + mid(step, measure), 0);
  const growth = (measure) => sum(large, measure) / sum(usual, measure);
  target(`${what}, growth of our work against Odoo's`, growth("ours") / growth("odoo"), 1);
  target(`${what}, growth of our memory against Odoo's work`, large.mb / usual.mb / growth("odoo"), 1);
  console.log();
}

console.log(`Odoo ${VERSION}, the median of ${TURNS} turns\n`);
await compare("Lines of an order", [20, 200], onOrder);
try {
  await compare("Records of a list", [10_000, 100_000], onList);
} finally {
  await sql(`DELETE FROM res_partner_category WHERE name->>'en_US' LIKE '${mark}%'`);
}
