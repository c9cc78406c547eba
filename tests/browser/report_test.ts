// The evidence report, opened from a file in Chromium.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pathToFileURL } from "node:url";
import { Browser } from "../../src/browser/browser.ts";
import { Tab } from "../../src/browser/tab.ts";
import { reportHtml } from "../../src/tour/report.ts";

const signal = AbortSignal.timeout(180_000);
const folder = await Deno.makeTempDir();
let browser, tab, jpeg;
const requests = [];

Deno.test.beforeAll(async () => {
  browser = await Browser.launch({ headless: true }, signal);
  tab = await Tab.attach(browser, await browser.blankTab());
  await Promise.all([tab.channel.send("Page.enable"), tab.channel.send("Network.enable")]);
  tab.channel.on("Network.requestWillBeSent", ({ request }) => requests.push(request.url));
  jpeg = Buffer.from((await tab.ask("Page.captureScreenshot", { format: "jpeg" }, signal)).data, "base64");
});

Deno.test.afterAll(async () => {
  await browser?.close();
  await Deno.remove(folder, { recursive: true });
});

const START = Date.UTC(2026, 2, 4, 23, 30);
const step = (values) => ({
  words: "Save",
  at: START,
  ms: 250,
  changes: [],
  errors: [],
  picture: () => Promise.resolve(jpeg),
  ...values,
});
const evidence = (values) => ({
  title: "Ticket 12",
  url: "https://erp.example.com",
  db: "production",
  login: "anna",
  version: "18.0",
  timeZone: "Europe/Brussels",
  steps: [],
  ...values,
});

const inPage = (work, ...args) => tab.evaluate(`(${work})(...${JSON.stringify(args)})`, signal);
const texts = (selector) => inPage((all) => [...document.querySelectorAll(all)].map((el) => el.innerText), selector);
const facts = async () => Object.fromEntries((await texts("dl > div")).map((text) => text.split("\n")));

async function open(values) {
  const path = `${folder}/${crypto.randomUUID()}.html`;
  await Deno.writeFile(path, ReadableStream.from(reportHtml(evidence(values))).pipeThrough(new TextEncoderStream()));
  const { href } = pathToFileURL(path);
  requests.length = 0;
  await tab.load(href, signal);
  await tab.when(() => tab.url === href && !tab.loading, signal);
  return href;
}

Deno.test("the report tells each step with its picture, changes, errors and time, and fetches nothing", async () => {
  const refusal = "You cannot delete this.\nCancel it first.";
  const errors = [{ kind: "script", message: "x is undefined" }, { kind: "warning", message: "Low stock" }];
  const href = await open({
    steps: [
      step({ words: 'Click "Confirm"', changes: ["state: draft → sale"], errors }),
      step({ words: "Delete", at: START + 70_000, ms: 5_000, setback: { kind: "expected", message: refusal } }),
    ],
  });
  assert.deepEqual(await facts(), {
    "Odoo": "https://erp.example.com",
    "Database": "production",
    "User": "anna",
    "Version": "18.0",
    "Date": "5 March 2026",
    "Time zone": "Europe/Brussels",
    "Total time": "1 min 15 s",
    "Steps": "2",
    "Errors": "1",
    "Warnings": "1",
    "Expected refusals": "1",
  });
  assert.deepEqual((await texts("section")).map((text) => text.trim().split(/\n+/)), [
    [
      '1. Click "Confirm"',
      "At 00:30:00, took 250 ms",
      "Error in the page",
      "x is undefined",
      "Warning",
      "Low stock",
      "state: draft → sale",
    ],
    ["2. Delete", "At 00:31:10, took 5.0 s", "Odoo refused, as expected", ...refusal.split("\n")],
  ]);
  assert.deepEqual(await texts("nav strong"), [
    "Step 2: Odoo refused, as expected",
    "Step 1: Error in the page",
    "Step 1: Warning",
  ]);
  assert.deepEqual(await inPage(() => [...document.images].map((image) => image.naturalWidth > 0)), [true, true]);
  assert.deepEqual(requests.filter((url) => !url.startsWith("data:")), [href]);
});

Deno.test("a customer named <script> stays text, wherever the name appears", async () => {
  const name = `</title><script>document.title = "ran"</script><img src="x"> &amp; 'Sons' <!--`;
  const errors = [{ kind: name, message: `${name}!` }];
  const steps = [
    step({ words: name, changes: [name], setback: { kind: "refused", message: name }, errors, picture: undefined }),
  ];
  await open({ title: name, url: name, db: name, login: name, version: name, steps });
  assert.equal(await inPage(() => document.title), name);
  assert.deepEqual(await texts("script, img"), []);
  assert.equal((await texts("body"))[0].split(name).length - 1, 11);
  const runsScripts = await inPage(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "self.ran = true" }));
    return "ran" in self;
  });
  assert.equal(runsScripts, false);
});

Deno.test("long words and wide pictures fit a telephone", async () => {
  const word = "W".repeat(300);
  await open({
    title: word,
    url: word,
    steps: [step({ words: word, changes: [word], setback: { kind: "refused", message: word } })],
  });
  const metrics = { width: 320, height: 640, deviceScaleFactor: 1, mobile: false };
  await tab.ask("Emulation.setDeviceMetricsOverride", metrics, signal);
  const width = await inPage(() => document.documentElement.scrollWidth);
  await tab.ask("Emulation.clearDeviceMetricsOverride", {}, signal);
  assert.ok(width <= 320, `${width} pixels wide`);
});

Deno.test("the report follows a dark screen, and prints dark on white", async () => {
  await open({ steps: [step()] });
  const shades = async (media, value) => {
    await tab.ask("Emulation.setEmulatedMedia", { media, features: [{ name: "prefers-color-scheme", value }] }, signal);
    const colours = await inPage(() => ["color", "backgroundColor"].map((key) => getComputedStyle(document.body)[key]));
    return colours.map((colour) => Number(colour.match(/\d+/)) > 127 ? "light" : "dark").join(" on ");
  };
  assert.equal(await shades("screen", "dark"), "light on dark");
  assert.equal(await shades("print", "dark"), "dark on light");
  assert.equal(await shades("screen", "light"), "dark on light");
});

Deno.test("a lost picture, an unknown zone and an empty recording still give a report", async () => {
  await open({ timeZone: "", steps: [step({ picture: () => Deno.readFile(`${folder}/gone.jpg`) })] });
  assert.match((await texts("section"))[0], /At 23:30:00[^]*could not be read/);
  assert.equal((await facts())["Time zone"], "UTC");
  await open({});
  assert.equal((await facts()).Steps, "0");
});

Deno.test("pictures are read one at a time, as their chunks are taken", async () => {
  let [read, written] = [0, 0];
  const steps = Array.from({ length: 5 }, () => step({ picture: () => (read++, Promise.resolve(jpeg)) }));
  for await (const chunk of reportHtml(evidence({ steps }))) assert.equal(written += chunk.includes("<img"), read);
  assert.equal(written, 5);
});
