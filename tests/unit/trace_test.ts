import assert from "node:assert/strict";
import { addonAtLine, addonFileOf, addonInTraceback, bundleLinesIn } from "../../profiles/addons.ts";
import { notBefore } from "../../profiles/trace.ts";
import { comparedResults } from "../../src/crawl/results.ts";
import { Timeline } from "../../src/odoo/tab/timeline.ts";

const INSTALLED = ["base", "web", "stock", "sale", "mine", "website"];

Deno.test("a file's addon is told from folders that only share an addon's name", () => {
  const cases = {
    "/home/stock/odoo/addons/sale/models/order.py": "sale",
    "/usr/lib/python3/dist-packages/odoo/addons/sale/stock/x.py": "sale",
    "/srv/repository/mine/tools.py": "mine",
    "C:\\odoo\\extra-addons\\mine\\models.py": "mine",
    "/home/stock/odoo/odoo/orm/models.py": undefined,
    "/opt/venv/lib/python3.11/site-packages/web/app.py": undefined,
  };
  for (const [path, addon] of Object.entries(cases)) assert.equal(addonFileOf(path, INSTALLED)?.addon, addon, path);
});

Deno.test("a traceback blames the innermost addon that is not on every request's way", () => {
  const frames = ["stock/models/a.py", "mine/models/b.py", "base/models/c.py", "website/models/ir_http.py"];
  const traceback = frames.map((file) => `  File "/odoo/addons/${file}", line 3, in work`).join("\n");
  assert.equal(addonInTraceback(traceback, INSTALLED), "mine");
  assert.equal(addonInTraceback(`${traceback}\nTemplate: sale.report_order`, INSTALLED), "sale");
  const [{ line }] = bundleLinesIn("Error\n at go (http://host/web/assets/1a/web.assets_web.min.js:5:17)");
  assert.equal(
    addonAtLine("/* /web/static/a.js */\nx\n\n/* /mine/static/b.js */\ny\n/* /sale/static/c.js */", line),
    "mine",
  );
});

Deno.test("a stamp is not before a moment exactly when its hundredths are not", () => {
  const second = Date.parse("2031-03-04T09:30:59Z");
  for (const moment of [0, 9, 10, 437, 990, 999]) {
    const terms = notBefore("write_date", second + moment).filter(Array.isArray);
    for (let ms = -5; ms < 1010; ms++) {
      const stamp = new Date(second + ms).toISOString().replace("T", " ");
      const holds = terms.some(([, operator, value]) => operator === "like" ? stamp.includes(value) : stamp >= value);
      assert.equal(holds, ms >= moment - moment % 10, `${ms} against ${moment}`);
    }
  }
});

Deno.test("requests that overlap count once", () => {
  const timeline = new Timeline();
  for (const [began, ms] of [[10, 50], [20, 10], [40, 40], [100, 5]]) {
    timeline.addRequest({ name: `${began}`, began, ms });
  }
  assert.deepEqual([timeline.serverMs, timeline.slowest.name], [75, "10"]);
});

Deno.test("a comparison follows a renamed menu, and what was open unasked is not gone", () => {
  const visits = (...keys) => keys.map((key) => ({ key, at: key || undefined, ms: 100 }));
  const before = {
    path: "Sales > Sales > Quotations",
    visits: visits("", "view:list", "view:graph", "record", "tab:a"),
  };
  const after = { path: "Sales > Orders > Quotations", visits: visits(""), opensOn: ["view:list"] };
  const [{ remarks }, ...others] = comparedResults([before], [after]);
  assert.deepEqual([remarks.map(({ kind, where }) => `${kind}: ${where}`), others], [[
    `gone: ${after.path}, view:graph`,
  ], []]);
});
