// Each frame chooses its own profile. The pages are small local ones, and one has the mark of Odoo's web client.
import assert from "node:assert/strict";
import { Browser } from "../../src/browser/browser.ts";
import { Tab } from "../../src/browser/tab.ts";
import { remote } from "../../src/odoo/tab/remote.ts";
import pageScript from "../../src/page/bundle.gen.js" with { type: "text" };
import { BINDING, ENTRY } from "../../src/page/protocol.ts";

const PAGES = {
  "/client": `<body class="o_web_client"><iframe src="/shop"></iframe>`,
  "/portal": `<h1>Portal</h1><iframe src="/bare_client"></iframe>`,
  "/bare_client": `<body class="o_web_client">`,
  "/shop": `<h1>Shop</h1>`,
  "/cart": `<h1>Cart</h1>`,
};

const signal = AbortSignal.timeout(180_000);
const events = [];
let server, browser, tab;

Deno.test.beforeAll(async () => {
  const serve = ({ url }) =>
    new Response(`<!doctype html>${PAGES[new URL(url).pathname]}`, { headers: { "Content-Type": "text/html" } });
  server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, serve);
  browser = await Browser.launch({ headless: true }, signal);
  tab = await Tab.attach(browser, await browser.blankTab());
  await tab.install(pageScript, BINDING, (text) => events.push(JSON.parse(text)));
});

Deno.test.afterAll(async () => {
  await browser?.close();
  await server?.shutdown();
});

const profileOf = (frameId) => remote(tab, "odoo19", "profile", signal, frameId);
const pageOf = (frameId) => remote(tab, "odoo19", "page", signal, frameId);
const profileName = async (frameId) => (await profileOf(frameId).scene()).location.profile;

/** @returns the id of the page's one frame. */
async function open(path) {
  const url = `http://127.0.0.1:${server.addr.port}${path}`;
  const before = tab.documents;
  await tab.load(url, signal);
  await tab.when(() => tab.documents > before && !tab.loading, signal);
  assert.equal(tab.childFrames.length, 1);
  return tab.childFrames[0];
}

/** Resolves once the frame has loaded `path`. */
const navigateFrame = (path) =>
  tab.evaluate(
    `new Promise((onload) => Object.assign(document.querySelector("iframe"), { src: "${path}", onload })).then(() => {})`,
    signal,
  );

Deno.test("a frame answers with its own profile, whatever its parent's", async () => {
  const shop = await open("/client");
  assert.deepEqual([await profileName(), await profileName(shop)], ["odoo19", "plain"]);
  const client = await open("/portal");
  assert.deepEqual([await profileName(), await profileName(client)], ["plain", "odoo19"]);
});

Deno.test("a frame keeps its id through a navigation, and chooses again", async () => {
  const frame = await open("/client");
  assert.deepEqual(await profileOf(frame).texts(0), ["Shop"]);
  await navigateFrame("/cart");
  assert.deepEqual(await profileOf(frame).texts(0), ["Cart"]);
  await navigateFrame("/bare_client");
  assert.equal(await profileName(frame), "odoo19");
});

Deno.test("a read that a frame's navigation interrupts is asked again of the new document", async () => {
  const frame = await open("/client");
  // The read never gets its animation frame in this document: asking for one leaves it.
  await tab.evaluate(`void (requestAnimationFrame = () => location.assign("/cart"))`, signal, frame);
  assert.equal((await pageOf(frame).settled()).location.url, "/cart");
});

Deno.test("a cached reply of one frame is not given for another", async () => {
  const frame = await open("/client");
  const pathOf = (frameId) => tab.evaluateCached("location.pathname", signal, frameId);
  assert.deepEqual([await pathOf(), await pathOf(frame)], ["/client", "/shop"]);
});

Deno.test("a frame that is removed, or whose page is left, is not found", async () => {
  const left = await open("/portal");
  const removed = await open("/client");
  await tab.evaluate(`document.querySelector("iframe").remove()`, signal);
  for (const frame of [left, removed]) await assert.rejects(profileName(frame), { code: "not_found" });
});

Deno.test("only the main frame is watched, patched, restyled and given tours", async () => {
  const frame = await open("/client");
  const probe = `(() => {
    dispatchEvent(new ErrorEvent("error", { error: new Error(location.pathname) }));
    let hasTour = false;
    globalThis.odoo = { define() {} };
    ${ENTRY}.whenLoaderIsUp(() => hasTour = true);
    document.dispatchEvent(new Event("load"));
    return [!String(setTimeout).includes("[native code]"), document.adoptedStyleSheets.length > 0, hasTour];
  })()`;
  await Promise.all([profileName(), profileName(frame)]);
  events.length = 0;
  assert.deepEqual(await tab.evaluate(probe, signal, frame), [false, false, false]);
  assert.deepEqual(await tab.evaluate(probe, signal), [true, true, true]);
  assert.deepEqual(events.map(({ message }) => message), ["Error: /client"]);
});
