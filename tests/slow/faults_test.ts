// Each fault gets a true answer, repeats no write, and leaves the next call working.
import assert from "node:assert/strict";
import { useFullBrowser } from "../support/browser.ts";
import { smallDisk } from "../support/disk.ts";
import { F } from "../support/fixture.ts";
import { assertHas, eventually, sharing } from "../support/hands.ts";
import { answer, BREAKS, Line } from "../support/line.ts";
import { clickAsPerson, hide, LOSSES } from "../support/meddler.ts";
import { count, create, read, rpc, unique } from "../support/odoo.ts";

useFullBrowser();

const line = await Line.start();
const disk = await smallDisk();
const test = sharing(() => ({ env: { ODOO_URL: line.url }, args: disk ? ["--output-dir", disk.path] : [] }));
Deno.test.afterAll(async () => {
  line.down();
  await disk?.[Symbol.asyncDispose]();
});

const model = "res.partner";
const named = (name) => count(model, [["name", "=", name]]);
const cityOf = async (id) => (await read(model, id, "city")).city;

async function opened(hands, values = {}) {
  const res_id = await create(model, { name: unique("Fault"), ...values });
  await hands.ok("open_record", { model, res_id });
  return res_id;
}

async function assertWorks(hands) {
  const id = await opened(hands);
  await hands.ok("fill_form", { values: { city: "Afterwards" }, save: true });
  assert.equal(await cityOf(id), "Afterwards");
}

for (const [fault, befall] of Object.entries(BREAKS)) {
  const made = fault.includes("502") ? 0 : 1;
  test(`${fault}: the outcome is unknown, and nothing saves the form again unasked`, async (hands) => {
    const name = unique("Lost");
    await hands.ok("open_record", { model });
    line.onWrite = befall;
    const { error } = await hands.fails("unreachable", "fill_form", { values: { name }, save: true });
    assert.match(error.message, /unknown.*orm_call/);
    assert.match((await hands.fails("unsaved_changes", "open_menu", { path: F.contacts })).error.message, /lost/);
    assert.equal(await named(name), made);
    await (made ? hands.ok("click_button", { name: "discard" }) : hands.ok("save"));
    await assertWorks(hands);
    assert.equal(await named(name), 1);
  });

  test(`${fault}: orm_call is not sent again`, async (hands) => {
    const name = unique("Lost");
    await hands.ok("orm_call", { model, method: "search_count", args: [[]] });
    line.onWrite = befall;
    const { error } = await hands.fails("unreachable", "orm_call", { model, method: "create", args: [{ name }] });
    assert.match(error.message, /unknown/);
    assert.equal(await named(name), made);
  });
}

test("a new card whose save gets no answer can be discarded", async (hands) => {
  const name = unique("Stuck");
  await hands.ok("open_menu", { path: "CRM > My Pipeline" });
  await hands.ok("list_view", { add: "Qualified" });
  line.onWrite = (_pass, response) => void response.socket.destroy();
  await hands.fails("unreachable", "fill_form", { values: { name }, save: true });
  assert.equal((await hands.ok("click_button", { name: "discard" })).location.dirty, undefined);
  assert.equal(await count("crm.lead", [["name", "=", name]]), 0);
});

for (const [fault, befall] of Object.entries(LOSSES)) {
  test(`${fault} while Odoo saves: the loss is told, and the record is made once`, async (hands) => {
    const name = unique("Gone");
    await hands.ok("open_record", { model });
    line.onWrite = async (pass) => {
      await pass();
      await befall(hands);
    };
    const { error } = await hands.fails("browser_lost", "fill_form", { values: { name }, save: true });
    assert.match(error.message, /check the last action's outcome/);
    await assertWorks(hands);
    assert.equal(await named(name), 1);
  });
}

test("a hidden tab saves nothing by itself, and is worked as before", async (hands) => {
  const id = await opened(hands);
  await hands.ok("set_field", { name: "city", value: "Hidden" });
  await hide(hands);
  await hands.ok("set_field", { name: "zip", value: "1000" });
  assert.equal(await cityOf(id), false);
  await hands.ok("save");
  assert.equal(await cityOf(id), "Hidden");
  await hands.ok("screenshot");
});

test("a person's click during a call stops it", async (hands) => {
  const id = await opened(hands);
  line.onWrite = async (pass, response) => {
    await clickAsPerson(hands, "none");
    answer(response, await pass());
  };
  const { error, changes } = await hands.fails("browser_lost", "fill_form", { values: { city: "Met" }, save: true });
  assert.match(error.message, /A person/);
  assertHas(changes, `saved ${model} ${id}`);
  await assertWorks(hands);
});

test("after a person has moved to another record, the next action is refused once", async (hands) => {
  await hands.ok("open_record", { model, view_type: "list" });
  const { location: { res_id: first } } = await hands.ok("click_row", { index_or_text: 0 });
  const before = await rpc(model, "search", [[["zip", "=", "Astray"]]]);
  await clickAsPerson(hands, F.nextRecord);
  // None of these looks at the screen.
  await hands.ok("recording");
  await hands.fails("bad_argument", "save", { now: true });
  await hands.ok("orm_call", { model, method: "search_count", args: [[]] });
  await hands.ok("odoo_query", { action: "count", model });
  const { location } = await hands.fails("browser_lost", "fill_form", { values: { zip: "Astray" }, save: true });
  assert.notEqual(location.res_id, first);
  assert.deepEqual(await rpc(model, "search", [[["zip", "=", "Astray"]]]), before);
  await clickAsPerson(hands, "none");
  assertHas((await hands.ok("save")).changes, "a person has used the window");
});

test("while Odoo is down a save fails, and it goes through once Odoo is back", async (hands) => {
  const id = await opened(hands);
  await hands.ok("set_field", { name: "city", value: "Patient" });
  line.down();
  try {
    await hands.fails("unreachable", "save");
    await hands.fails("unreachable", "orm_call", { model, method: "search_count", args: [[]] });
  } finally {
    await line.up();
  }
  assert.equal(await cityOf(id), false);
  await hands.ok("save");
  assert.equal(await cityOf(id), "Patient");
});

test("a value that the form shows and someone else has changed is not reported as saved", async (hands) => {
  for (const values of [{ city: "Ghent" }, { city: "Ghent", zip: "9000" }]) {
    const id = await opened(hands, { city: "Ghent" });
    await hands.ok("fill_form", { values: { city: "Ghent" }, save: true });
    await rpc(model, "write", [[id], { city: "Liège" }]);
    await hands.ok("fill_form", { values });
    assert.match((await hands.fails("invalid", "save")).error.message, /Liège.*Ghent/);
    await hands.ok("open_record", { model, res_id: id });
    await hands.ok("fill_form", { values, save: true });
    assert.equal(await cityOf(id), "Ghent");
  }
});

test("a record that someone else has deleted is not reported as saved", async (hands) => {
  for (const [model, field] of [["res.partner", "city"], ["res.partner.category", "name"]]) {
    const res_id = await create(model, { name: unique("Deleted") });
    await hands.ok("open_record", { model, res_id });
    await rpc(model, "unlink", [[res_id]]);
    const saved = await hands.call("fill_form", { values: { [field]: "Too late" }, save: true });
    if (saved.location.dialog) await hands.call("click_button", { name: "close" });
    await hands.call("click_button", { name: "discard" });
    await hands.ok("open_record", { model, view_type: "list" });
    const written = await hands.call("orm_call", { model, method: "write", args: [[res_id], { [field]: "Too late" }] });
    for (const { ok, changes = [], text_ } of [saved, written]) {
      assert.ok(!ok && !changes.some((line) => line.startsWith("saved")), text_);
    }
  }
  await assertWorks(hands);
});

test("a browser that is lost on a record which is then deleted comes back", async (hands) => {
  for (const model of ["res.partner", "res.partner.category"]) {
    const res_id = await create(model, { name: unique("Deleted") });
    await hands.ok("open_record", { model, res_id });
    await LOSSES["the browser killed"](hands);
    await rpc(model, "unlink", [[res_id]]);
    assert.notEqual((await hands.call("where_am_i")).error?.code, "timeout");
    await hands.tidy();
    await assertWorks(hands);
  }
});

test("a call that is cancelled while Odoo saves is not repeated", async (hands) => {
  const name = unique("Cancelled");
  await hands.ok("open_record", { model });
  const cancel = new AbortController();
  line.onWrite = async (pass, response) => {
    cancel.abort();
    answer(response, await pass());
  };
  await assert.rejects(hands.call("fill_form", { values: { name }, save: true }, { signal: cancel.signal }));
  await eventually("the record is made", () => named(name));
  await assertWorks(hands);
  assert.equal(await named(name), 1);
});

test("a full disk is named, and costs no file that was there", async (hands) => {
  await opened(hands);
  const calls = [["screenshot", { path: "kept.png" }], ["export_tour", { name: "kept", format: "scenario" }]];
  const paths = [];
  for (const call of calls) paths.push(await hands.ok(...call).then(({ path, files }) => path ?? files[0]));
  const contents = () => Promise.all(paths.map((path) => Deno.readFile(path)));
  const before = await contents();
  await disk.fill();
  try {
    for (const call of calls) assert.match((await hands.fails("forbidden", ...call)).error.message, /space/);
    assert.deepEqual(await contents(), before);
    if (F.exportAll) {
      await hands.ok("open_record", { model, view_type: "list" });
      assert.match((await hands.fails("unreachable", ...F.exportAll)).error.message, /download.*failed/);
    }
    await assertWorks(hands);
  } finally {
    await disk.free();
  }
  await hands.ok(...calls[0]);
}, { ignore: !disk });

test("names and values of a megabyte get their answer, and the next call works", async (hands) => {
  const id = await opened(hands);
  const long = "lorem ipsum ".repeat(90_000).trim();
  await hands.fails("not_found", "fill_form", { values: { [long]: 1 } });
  await hands.fails("not_found", "set_field", { name: "country_id", value: long });
  await hands.ok("orm_call", { model, method: "write", args: [[id], { comment: long }] });
  assert.ok((await read(model, id, "comment")).comment.includes(long));
  await assertWorks(hands);
});
