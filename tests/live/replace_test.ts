// {"replace": …} in an html field.
import assert from "node:assert/strict";
import { automation } from "../support/automations.ts";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { create, read, ref, rpc, unique } from "../support/odoo.ts";
import { exportedScenario, project } from "../support/scenarios.ts";

const test = sharing();
const { model, field, links = {} } = F.html;

const IMAGE = "/web/static/img/favicon.ico";
const NOTE = `<h2>Spring sale</h2><p>Pay <b>within 30</b> days, at <a href="https://example.com/pay">our desk</a>.</p>
<p>Logo <img src="${IMAGE}" width="16"> here, 5 <i>or</i> 50 €</p>
<table class="table table-bordered o_table"><tbody><tr><td><p>Desk</p></td><td><p>10</p></td></tr>
<tr><td><p>Lamp</p></td><td><p>10</p></td></tr></tbody></table><ul><li>First point</li><li>Last point</li></ul>`;

async function openNote(hands) {
  const values = { name: unique("Noted"), [field]: NOTE };
  for (const [name, xmlid] of Object.entries(links)) values[name] = await ref(xmlid);
  const res_id = await create(model, values);
  await hands.ok("open_record", { model, res_id });
  const stored = async () => (await read(model, res_id, field))[field].replace(/&nbsp;|\u00a0/g, " ");
  return { res_id, stored };
}

const replacing = (replace) => ({ values: { [field]: { replace } }, save: true });
const textOf = (html) => html.replace(/<\/(p|li|h2)>/g, " ").replace(/<[^>]*>/g, "").replace(/\s+/g, " ").trim();

test("words are replaced, and the markup around them stays", async (hands) => {
  const { stored } = await openNote(hands);
  const replace = { Spring: "Autumn", "within 30": "in 45", "our desk": "the till", "Lamp 10": "Lamp 12", 5: "7" };
  await hands.ok("fill_form", replacing(replace));
  const html = await stored();
  assert.equal(
    textOf(html),
    "Autumn sale Pay in 45 days, at the till. Logo here, 7 or 50 € Desk 10 Lamp 12 First point Last point",
  );
  for (const kept of [/<h2[^>]*>Autumn sale</, /<(b|strong)>in 45</, /pay"[^>]*>the till<\/a>/, /<img[^>]*favicon/]) {
    assert.match(html, kept);
  }
  assert.deepEqual([/<td/g, /<li/g].map((tag) => html.match(tag).length), [4, 2]);
});

test("an old text may span tags and lines, and a new one stays text", async (hands) => {
  const { stored } = await openNote(hands);
  await hands.ok(
    "fill_form",
    replacing({
      "30 days, at our": "<u>a</u> & b, at your",
      "First point\nLast point": "One\nTwo 😀",
      " sale": "",
      Desk: "/",
      here: "there\nand beyond",
    }),
  );
  const html = await stored();
  assert.equal(
    textOf(html),
    "Spring Pay within &lt;u&gt;a&lt;/u&gt; &amp; b, at your desk. Logo there and beyond, 5 or 50 € / 10 Lamp 10 One Two 😀",
  );
  assert.equal(html.match(/<li/g).length, 2);
  assert.match(html, /<a href="https:\/\/example.com\/pay"/);
});

test("an old text that is absent, is there twice or runs around an image changes nothing", async (hands) => {
  const { stored } = await openNote(hands);
  const before = await stored();
  const fails = (code, replace) => hands.fails(code, "set_field", { name: field, value: { replace } });
  await fails("not_found", { Spring: "Autumn", Winter: "Summer" });
  assertHas((await fails("ambiguous", { point: "item" })).error.candidates, "Last point");
  await fails("bad_argument", { "Logo here": "Gone" });
  await fails("bad_argument", { "Spring sale": "A", sale: "B" });
  await fails("bad_argument", { "": "A" });
  await hands.ok("fill_form", { values: { name: unique("Renamed") }, save: true });
  assert.equal(textOf(await stored()), textOf(before));
});

test("a replacement that Odoo undoes at the save is invalid", async (hands) => {
  const { stored } = await openNote(hands);
  const name = unique("Reset");
  await using _ = await automation(model, "name", name, { [field]: "<p>Spring sale</p>", name: `${name} done` });
  await hands.ok("set_field", { name: field, value: { replace: { Spring: "Autumn" } } });
  const { error } = await hands.fails("invalid", "fill_form", { values: { name }, save: true });
  assert.match(error.message, /"Autumn" for "Spring"/);
  assert.equal(textOf(await stored()), "Spring sale");
});

test("a replacement replays in a scenario, and a tour says that it lacks it", async (hands) => {
  await hands.ok("recording", { clear: true });
  const { res_id, stored } = await openNote(hands);
  await hands.ok("fill_form", replacing({ Spring: "Autumn" }));
  const { file } = await exportedScenario(hands, "replacing");
  if (F.hasTours) assert.match((await hands.call("export_tour", { name: "replacing" })).text_, /cannot replace a part/);
  await rpc(model, "write", [[res_id], { [field]: NOTE.replace("Last", "Final") }]);
  using folder = project({});
  await folder.run(0, [file]);
  assert.match(textOf(await stored()), /^Autumn sale .* Final point$/);
});
