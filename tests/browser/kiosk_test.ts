// A warehouse kiosk: an ordinary page on the Odoo host, with a scanner and a JSON-RPC route of its own.
import assert from "node:assert/strict";
import { useFullBrowser } from "../support/browser.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { delay, html, Proxy, rpcResult } from "../support/proxy.ts";

useFullBrowser();

const page = await Deno.readTextFile(new URL("../support/kiosk.html", import.meta.url));
const unknown = {
  name: "odoo.exceptions.UserError",
  message: "No product has this barcode.",
  debug: "Traceback: scan",
};
const ROUTES = {
  "/kiosk": () => html(page),
  "/kiosk/help": () => html("<h1>How to pack</h1>"),
  "/kiosk/gone": () => html("<h1>Not Found</h1>", 404),
  "/kiosk/ship": () => html("<h1>Shipped</h1>"),
  "/kiosk/scan": async ({ code }) => {
    await delay(300);
    return code === "4006381" ? rpcResult("Desk Pen") : Response.json({ jsonrpc: "2.0", error: { data: unknown } });
  },
};

const proxy = new Proxy(({ path, params }) => ROUTES[path]?.(params));
const test = sharing(() => proxy.options());
Deno.test.afterAll(() => proxy[Symbol.dispose]());
const shipments = () => proxy.seen.filter(({ path }) => path === "/kiosk/ship");

test("a scan ends with Enter and is waited for, and one that fails is an error", async (hands) => {
  assert.equal((await hands.ok("open_url", { path: "/kiosk" })).location.profile, "plain");
  const scanned = await hands.ok("set_field", { name: "Scan a barcode", value: "4006381", enter: true });
  assertHas(scanned.changes, "Packed Desk Pen");
  const refused = await hands.fails("odoo_error", "set_field", { name: "barcode", value: "0000", enter: true });
  assert.equal(refused.error.message, unknown.message);
  assert.equal((await hands.ok("get_errors")).errors.at(-1).traceback, unknown.debug);
  const { columns, rows } = await hands.ok("get_elements");
  assert.deepEqual([columns, rows], [["#", "Barcode", "Product"], [[0, "4006381", "Desk Pen"]]]);
});

test("a file of more than 128 MiB is refused", async (hands) => {
  await hands.ok("open_url", { path: "/kiosk" });
  await Deno.writeTextFile(`${hands.folder}/film.mp4`, "");
  await Deno.truncate(`${hands.folder}/film.mp4`, 128 * 2 ** 20 + 1);
  await hands.fails("too_large", "set_field", { name: "Label", value: { file: "film.mp4" } });
});

test("a select, a checkbox, a radio, a date, a number and a file are set and sent", async (hands) => {
  await hands.ok("open_url", { path: "/kiosk" });
  await Deno.writeTextFile(`${hands.folder}/label.txt`, "To Ghent");
  const values = { Carrier: "Own van", Fragile: true, Box: "Large", "Ship on": "2031-03-04", weight: 2.5 };
  await hands.ok("fill_form", { values: { ...values, Label: { file: "label.txt" } } });
  assert.deepEqual((await hands.ok("click_button", { name: "Ship" })).screen.text, ["Shipped"]);
  const sent = [...shipments().at(-1).body.matchAll(/; name="(\w+)".*?\r\n\r\n(.*?)\r\n/gs)].map(([, ...pair]) => pair);
  const wanted = { carrier: "van", fragile: "on", box: "l", day: "2031-03-04", weight: "2.5" };
  const { label, ...others } = Object.fromEntries(sent);
  assert.deepEqual(others, wanted);
  assert.notEqual(label, undefined);
  assert.match(shipments().at(-1).body, /filename="label.txt"/);
});

test("a form that the browser holds back is invalid, and names the input", async (hands) => {
  await hands.ok("open_url", { path: "/kiosk" });
  const before = shipments().length;
  assertHas((await hands.fails("invalid", "click_button", { name: "Ship" })).error.fields, "weight");
  assert.equal(shipments().length, before);
});

test("a link to a new tab is followed on the host alone, and an error page is an error", async (hands) => {
  await hands.ok("open_url", { path: "/kiosk" });
  await hands.fails("forbidden", "click_button", { name: "Carrier's site" });
  assert.equal((await hands.ok("click_button", { name: "Help" })).location.url, "/kiosk/help");
  await hands.ok("open_url", { path: "/kiosk" });
  assertHas((await hands.fails("not_found", "click_button", { name: "Old help" })).errors, "HTTP 404");
});

test("a tool of the web client is unsupported here, and says what to use", async (hands) => {
  await hands.ok("open_url", { path: "/kiosk" });
  const calls = [["search", { text: "x" }], ["action_menu", { item: "Delete" }], ["save", {}]];
  for (const call of [...calls, ["add_line", { field: "scanned", values: {} }]]) {
    assert.match((await hands.fails("unsupported", ...call)).error.message, /click_button/);
  }
});
