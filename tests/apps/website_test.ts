import assert from "node:assert/strict";
import { assertHas, sharing } from "../support/hands.ts";
import { create, read, unique } from "../support/odoo.ts";
import { Proxy, rpcResult } from "../support/proxy.ts";
import { exportedScenario, project } from "../support/scenarios.ts";

const proxy = new Proxy();
Deno.test.afterAll(() => proxy[Symbol.dispose]());
const test = sharing(() => proxy.options());

async function newPage() {
  const name = unique("page").replace(" ", "-");
  const arch = `<t t-name="website.${name}"><t t-call="website.layout"><div id="wrap" class="oe_structure">
    <section class="s_title" data-snippet="s_title"><div class="container"><h1 class="display-3"><b>Old</b> heading</h1>
    <p>Open until May.</p></div></section></div></t></t>`;
  const values = {
    name,
    url: `/${name}`,
    type: "qweb",
    key: `website.${name}`,
    arch,
    website_id: 1,
    is_published: true,
  };
  const id = await create("website.page", values);
  return { path: `/@/${name}?enable_editor=1`, stored: async () => (await read("website.page", id, "arch")).arch };
}

const wordsIn = (html) => html.replace(/<[^>]*>/g, "").replace(/\s+/g, " ").trim();

test("a heading is changed in the editor and saved, and the scenario does so again", async (hands) => {
  const page = await newPage();
  const opened = await hands.ok("open_url", { path: page.path });
  assert.equal(opened.screen.fields.heading_1, "Old heading");
  await hands.ok("set_field", { name: "Old heading", value: "News & <views>" });
  await hands.ok("set_field", { name: "page", value: { replace: { May: "June" } } });
  await hands.fails("bad_argument", "set_field", { name: "page", value: "All of it" });
  await hands.fails("unsaved_changes", "open_menu", { path: "Contacts" });
  assertHas((await hands.ok("click_button", { name: "Save" })).changes, "saved the page");
  // A view's text is escaped twice.
  assert.equal(wordsIn(await page.stored()), "News &amp;amp; &amp;lt;views&amp;gt; Open until June.");
  assert.match(await page.stored(), /<h1 class="display-3/);
  const blocked = hands.transcript.match(/blocked another origin: [^"]+/g) ?? [];
  assert.equal(new Set(blocked).size, blocked.length);

  const { file, text } = await exportedScenario(hands, "heading");
  const other = await newPage();
  await Deno.writeTextFile(file, text.replaceAll(page.path, other.path));
  using folder = project({});
  await folder.run(0, [file]);
  assert.equal(wordsIn(await other.stored()), wordsIn(await page.stored()));
});

test("a page that Odoo did not store is not ok", async (hands) => {
  const page = await newPage();
  await hands.ok("open_url", { path: page.path });
  using _ = proxy.with(({ model, method }) =>
    model === "ir.ui.view" && method === "save" ? rpcResult(null) : undefined
  );
  const { error } = await hands.fails("invalid", "fill_form", { values: { heading_1: "Lost words" }, save: true });
  assert.match(error.message, /lacks "Lost words"/);
});
