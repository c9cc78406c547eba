// Faults of the browser and the page, on small pages that a proxy adds to the Odoo host.
import assert from "node:assert/strict";
import { useFullBrowser } from "../support/browser.ts";
import { sharing } from "../support/hands.ts";
import { html, Proxy } from "../support/proxy.ts";

useFullBrowser();

const PAGES = {
  "/ask":
    `<button onclick="out.textContent = confirm('Really go on?') ? 'accepted' : 'dismissed'">Ask</button><h1 id="out"></h1>`,
  "/covered":
    `<button onclick="out.textContent = 'clicked'">Under</button><button disabled>Off</button><h1 id="out">untouched</h1>
    <div style="position: fixed; inset: 0" title="Curtain"></div>`,
  // The button gives way to another between the aim and the click.
  "/moving": `<div><button id="wrong" hidden onclick="out.textContent += ' wrong'">Wrong one</button></div>
    <div><button id="right" onclick="out.textContent += ' right'">Right one</button></div><h1 id="out">clicked:</h1>
    <script>
      const real = document.elementFromPoint.bind(document);
      document.elementFromPoint = (x, y) => (queueMicrotask(() => wrong.hidden = false), real(x, y));
    </script>`,
};

const proxy = new Proxy(({ path }) => PAGES[path] && html(PAGES[path]));
const test = sharing(() => proxy.options());
Deno.test.afterAll(() => proxy[Symbol.dispose]());

test("a native confirm is reported as a dialog, and can be accepted or dismissed", async (hands) => {
  await hands.ok("open_url", { path: "/ask" });
  for (const [name, outcome] of [["ok", "accepted"], ["cancel", "dismissed"]]) {
    assert.deepEqual((await hands.ok("click_button", { name: "Ask" })).screen.text, ["Really go on?"]);
    const { text, buttons } = await hands.ok("get_elements");
    assert.deepEqual([text, buttons.map((button) => button.name)], [["Really go on?"], ["ok", "cancel"]]);
    await hands.fails("blocked_by_dialog", "click_button", { name: "Ask" });
    await hands.fails("blocked_by_dialog", "screenshot");
    await hands.ok("click_button", { name });
    assert.deepEqual((await hands.ok("get_elements")).text, [outcome]);
  }
});

test("a covered or disabled button stops us as it would a person", async (hands) => {
  await hands.ok("open_url", { path: "/covered" });
  assert.match(
    (await hands.fails("not_found", "click_button", { name: "Under" })).error.message,
    /covered by "Curtain"/,
  );
  await hands.fails("readonly", "click_button", { name: "Off" });
  assert.deepEqual((await hands.ok("get_elements")).text, ["untouched"]);
});

test("a click never lands on what has moved into the target's place", async (hands) => {
  await hands.ok("open_url", { path: "/moving" });
  await hands.ok("click_button", { name: "Right one" });
  assert.deepEqual((await hands.ok("get_elements")).text, ["clicked: right"]);
});
