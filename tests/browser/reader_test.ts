// The general reader, on small pages that a proxy adds to the Odoo host. No profile knows anything on them.
import assert from "node:assert/strict";
import { assertHas, sharing } from "../support/hands.ts";
import { html, Proxy } from "../support/proxy.ts";
import { exportedScenario, project } from "../support/scenarios.ts";

const SAYS = `<p id="out">untouched</p><script>function say(text) { out.textContent = "did " + text }</script>`;

const PAGES = {
  "/controls": `${SAYS}
    <style>.card .tool { display: none } .card:hover .tool { display: inline } i { display: inline-block; padding: 9px }</style>
    <div id="tile" style="width: 9em">7 Late orders</div>
    <span style="cursor: pointer" id="delegated">Only a cursor</span>
    <div role="switch" aria-checked="false" onclick="say('switch')">Dark mode</div>
    <i class="fa fa-fw fa-trash-o" onclick="say('icon')"></i>
    <button title="Print it" onclick="say('title')"><i></i></button>
    <div class="card">A card <button class="tool" onclick="say('hover')">Rename</button></div>
    <div id="host"></div>
    <iframe srcdoc="<p>Text in a frame</p><button onclick=&quot;parent.say('frame')&quot;>Framed</button>"></iframe>
    <script>
      tile.addEventListener("click", () => say("tile"));
      document.addEventListener("click", ({ target }) => target === delegated && say("cursor"));
      const root = host.attachShadow({ mode: "closed" });
      root.innerHTML = "<p>Text in a shadow root</p><button>Shadowed</button>";
      root.querySelector("button").onclick = () => say("shadow");
    </script>`,
  "/twins": `${SAYS}<a href="/paid">Pay now</a>
    <section><h2>Basic</h2><button onclick="say('basic')">Choose</button></section>
    <section><h2>Premium</h2><button onclick="say('premium')">Choose</button></section>
    <a href="/paid">Pay now</a>`,
  "/paid": `<h1>Paid</h1>`,
  "/inputs": `<div><h3>How did you hear of us?</h3><input name="14_88"></div>
    <div><b>Colour</b><label><input type="radio" name="ptal-2" value="3" checked> White</label>
      <label title="Black"><input type="radio" name="ptal-2" value="4"></label></div>
    <table><tr><th></th><th>Monday</th><th>Tuesday</th></tr>
      <tr><td>Design</td><td><input name="cell_1"></td><td><input name="cell_2"></td></tr></table>
    <p id="out"></p><script>oninput = ({ target }) => out.textContent += \` \${target.name}=\${target.value}\`</script>`,
  "/upload": `<button onclick="chooser.click()">Attach</button><button>Nothing</button><p id="out"></p>
    <script>
      const chooser = Object.assign(document.createElement("input"), { type: "file" });
      chooser.onchange = async () => out.textContent = "got " + await chooser.files[0].text();
    </script>`,
  "/site": `<header><a href="/paid">Contact us</a></header><main><p>Desk <del>$ 900</del> $ 750</p>
    <button onclick="history.replaceState(null, '', '?colour=4'); price.textContent = 'Now $ 800'">Black</button>
    <p id="price"></p><p hidden>Not for you</p></main><footer><a href="/twins">Legal</a></footer>`,
  "/late": `<button onclick="load()">Load</button><div id="out"></div>
    <script>
      function load() {
        out.innerHTML = '<span class="spinner-border">…</span>';
        new Worker(URL.createObjectURL(new Blob(["setTimeout(() => postMessage(0), 600)"]))).onmessage = () =>
          out.textContent = "12 days left";
      }
    </script>`,
  "/fading":
    `<button onclick="out.animate({ opacity: 0 }, 700).finished.then(() => out.innerHTML = 'Step 2 <input name=city>')">Go on</button>
    <p id="out">Step 1</p>`,
  "/sandboxed": `${SAYS}<iframe id="frame" sandbox="allow-same-origin"></iframe>
    <script>
      const inner = frame.contentDocument.createElement("button");
      inner.addEventListener("click", () => say("sandboxed"));
      frame.contentDocument.body.appendChild(inner).append("Inside");
    </script>`,
  "/long": Array.from({ length: 1500 }, (_, line) => `<p>This is line ${line}.</p>`).join(""),
};

const proxy = new Proxy(({ path }) => PAGES[path] && html(PAGES[path]));
const test = sharing(() => proxy.options());
Deno.test.afterAll(() => proxy[Symbol.dispose]());

const allText = async (hands) => (await hands.ok("get_elements", { include: ["text"] })).text;

test("whatever takes a click is listed, and its name leads to it", async (hands) => {
  await hands.ok("open_url", { path: "/controls" });
  const effects = {
    "7 Late orders": "tile",
    "Only a cursor": "cursor",
    "Dark mode": "switch",
    "trash": "icon",
    "Print it": "title",
    "Rename": "hover",
    "Shadowed": "shadow",
    "Framed": "frame",
  };
  const { buttons } = await hands.ok("get_elements", { include: ["buttons"] });
  assert.deepEqual(buttons.map(({ label }) => label).sort(), Object.keys(effects).sort());
  for (const [name, effect] of Object.entries(effects)) {
    assertHas((await hands.ok("click_button", { name })).changes, `did ${effect}`);
  }
  assertHas((await hands.ok("click_button", { name: "Late orders" })).changes, "did tile");
  assert.deepEqual((await allText(hands)).slice(-4), [
    "Text in a shadow root",
    "Shadowed",
    "Text in a frame",
    "Framed",
  ]);
});

test("a listener that a page adds in a frame which may run no scripts is still called", async (hands) => {
  await hands.ok("open_url", { path: "/sandboxed" });
  assertHas((await hands.ok("click_button", { name: "Inside" })).changes, "did sandboxed");
});

test("twins that do the same are one, and nth picks among the others, also in a replay", async (hands) => {
  await hands.ok("recording", { clear: true });
  await hands.ok("open_url", { path: "/twins" });
  const { buttons } = await hands.ok("get_elements", { include: ["buttons"] });
  assert.deepEqual(buttons.map(({ label, nth, near }) => [label, nth, near]), [
    ["Pay now", undefined, undefined],
    ["Choose", 0, "Basic"],
    ["Choose", 1, "Premium"],
  ]);
  const { error } = await hands.fails("ambiguous", "click_button", { name: "Choose" });
  assertHas(error.candidates, 'nth 1, near "Premium"');
  await hands.fails("not_found", "click_button", { name: "Choose", nth: 2 });
  assertHas(await allText(hands), "untouched");
  await hands.ok("click_button", { name: "Choose", nth: 1 });
  await hands.ok("expect", { checks: { text: "did premium" } });
  assert.equal((await hands.ok("click_button", { name: "Pay now" })).location.url, "/paid");

  const { file, steps } = await exportedScenario(hands, "twins");
  assertHas(steps, '{"name":"Choose","nth":1}');
  using folder = project({});
  await folder.run(0, [file], proxy.options().env);
});

test("an input goes by its question, its row and column, and its options' text", async (hands) => {
  await hands.ok("open_url", { path: "/inputs" });
  const values = { "How did you hear of us?": "A friend", "Colour": "Black", "Design / Tuesday": "8" };
  await hands.ok("fill_form", { values });
  assertHas(await allText(hands), "14_88=A friend ptal-2=4 cell_2=8");
  const { fields } = await hands.ok("get_elements");
  assert.deepEqual(Object.fromEntries(fields.map(({ name, value }) => [name, value])), values);
});

test("a click that opens a file chooser asks for file, and takes it", async (hands) => {
  Deno.writeTextFileSync(`${hands.folder}/receipt.txt`, "a receipt");
  await hands.ok("open_url", { path: "/upload" });
  assert.match((await hands.fails("bad_argument", "click_button", { name: "Attach" })).error.message, /with file/);
  await hands.fails("bad_argument", "click_button", { name: "Nothing", file: "receipt.txt" });
  await hands.fails("forbidden", "click_button", { name: "Attach", file: "/etc/passwd" });
  await hands.ok("click_button", { name: "Attach", file: "receipt.txt" });
  await hands.ok("expect", { checks: { text: "got a receipt" } });
});

test("a site's header and footer are given on request, and a click says what appeared", async (hands) => {
  const { screen } = await hands.ok("open_url", { path: "/site" });
  assert.deepEqual([screen.text, screen.buttons], [["Desk $ 900 (struck out) $ 750"], ["Black"]]);
  assert.match(screen.buttons_cut, /header and footer: get_elements/);
  assertHas((await hands.ok("get_elements", { include: ["buttons"] })).buttons, "Legal");
  assert.deepEqual((await hands.ok("click_button", { name: "Black" })).changes, ["shown: Now $ 800"]);
  assert.equal((await hands.ok("click_button", { name: "Contact us" })).location.url, "/paid");
});

test("a part that is still loading is waited for", async (hands) => {
  await hands.ok("open_url", { path: "/late" });
  assertHas((await hands.ok("click_button", { name: "Load" })).changes, "12 days left");
  await hands.ok("open_url", { path: "/fading" });
  const { screen } = await hands.ok("click_button", { name: "Go on" });
  assert.deepEqual([screen.text, screen.empty], [["Step 2"], ["city"]]);
});

test("a long text is cut, says so, and can be paged through without a gap", async (hands) => {
  assert.match((await hands.ok("open_url", { path: "/long" })).screen.text_cut, /include:\["text"\]/);
  const lines = [];
  for (let isCut = true; isCut;) {
    const { text, text_cut } = await hands.ok("get_elements", { include: ["text"], offset: lines.length });
    lines.push(...text);
    isCut = text_cut;
  }
  assert.deepEqual(lines, Array.from({ length: 1500 }, (_, line) => `This is line ${line}.`));
});
