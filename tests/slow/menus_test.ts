// check_menus, on an app of the test's own whose menus are sound, broken or out of its reach on purpose.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import { asUser, count, create, newUser, read, ref, rpc, unique } from "../support/odoo.ts";
import { html, Proxy } from "../support/proxy.ts";

const APP = unique("Checked");
const XMLID = { module: "odoo_hands_test", name: APP.replace(" ", "_") };
const made = [];

async function make(model, values) {
  const id = await create(model, values);
  made.unshift([model, id]);
  return id;
}

const shows = (res_model, more) => ["ir.actions.act_window", { res_model, view_mode: `${F.listTag},form`, ...more }];
const leadsTo = (url) => ["ir.actions.act_url", { url, target: "self" }];
const partnerModel = await ref("base.model_res_partner");
const runs = (code) => ["ir.actions.server", { model_id: partnerModel, state: "code", code }];

async function addMenus(tree, parent_id) {
  for (const [index, [name, entry]] of Object.entries(tree).entries()) {
    const action = Array.isArray(entry) && `${entry[0]},${await make(entry[0], { name, ...entry[1] })}`;
    // The app comes last, so that it is nobody's first screen.
    const id = await make("ir.ui.menu", { name, parent_id, action, sequence: 9_000 + index });
    if (name === "Bad domain") await make("ir.model.data", { ...XMLID, model: "ir.ui.menu", res_id: id });
    if (!action) await addMenus(entry, id);
  }
}

const proxy = new Proxy(({ path }) => path === "/plain" ? html("<h1>Plain</h1>") : undefined);
const test = sharing(() => proxy.options({ ODOO_MCP_TIMEOUT_MS: "10000" }));

Deno.test.beforeAll(() =>
  addMenus({
    [APP]: {
      "Mixed": {
        "Bad domain": shows("res.country", { domain: "[('no_such_field', '=', 1)]" }),
        "After a crash": shows("res.country"),
        "Unknown tag": F.makesClientActions
          ? ["ir.actions.client", { tag: "no_such_tag" }]
          : runs('action = {"type": "ir.actions.client", "tag": "no_such_tag"}'),
        "Raises": runs(`raise ${F.userError}("Broken on purpose")`),
        "Bad context": shows("res.country", { context: "{'key': no_such_name}" }),
        "Page": leadsTo("/plain"),
        "Other host": leadsTo(proxy.url.replace("127.0.0.1", "localhost")),
        "Last": shows("res.country.state"),
      },
      "Sound": {
        "Sound": shows("res.country"),
        "Wizard": shows("base.language.export", { view_mode: "form", target: "new" }),
        "Silent": runs("pass"),
        "Blank form": shows("res.partner", { view_mode: "form", context: JSON.stringify({ default_name: APP }) }),
        "Last": shows("res.country.state"),
      },
      "Slow": { "Stalls": shows("res.country.group"), "Last": shows("res.country") },
    },
  }, false)
);

Deno.test.afterAll(async () => {
  proxy[Symbol.dispose]();
  for (const [model, id] of made) await rpc(model, "unlink", [[id]]);
});

const names = (findings) => findings.map(({ path }) => path.split(" > ").at(-1));
const stalling = (then = () => {}) =>
  proxy.with(({ model }) => model === "res.country.group" ? (then(), new Promise(() => {})) : undefined);

test("check_menus finds the menus that were broken on purpose, and no other", async (hands) => {
  const progress = [];
  const onprogress = ({ message }) => progress.push(message);
  const result = await hands.fails("expectation_failed", "check_menus", { path: `${APP} > Mixed` }, { onprogress });
  const { opened, broken, skipped } = result.error;
  assert.deepEqual([opened, names(broken), names(skipped)], [
    2,
    ["Bad domain", ...F.failsOnUnknownTag ? ["Unknown tag"] : [], "Raises", "Bad context"],
    [...F.failsOnUnknownTag ? [] : ["Unknown tag"], "Page", "Other host"],
  ], result.text_);
  assert.deepEqual([broken[0].path, broken[0].xmlid], [`${APP} > Mixed > Bad domain`, `${XMLID.module}.${XMLID.name}`]);
  const causes = {
    "Bad domain": /no_such_field/,
    "Unknown tag": /no_such_tag/,
    "Raises": /Broken on purpose/,
    "Bad context": /no_such_name/,
  };
  for (const [n, name] of names(broken).entries()) assert.match(broken[n].error, causes[name]);
  assertHas(progress, `Menu 8 of 8: ${APP} > Mixed > Last`);
  assert.deepEqual([result.errors, result.changes.length, result.location.dialog], [undefined, 1, undefined]);
  assertHas((await hands.ok("get_errors")).errors, /Traceback.*no_such_field/);
});

test("check_menus saves a dirty form first, closes wizards, and saves nothing that a menu opens", async (hands) => {
  const [id, name] = [await make("res.partner", { name: unique("Before") }), unique("After")];
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  await hands.ok("set_field", { name: "name", value: name });
  assert.equal((await hands.fails("not_found", "check_menus", { path: `${APP} > Nowhere` })).location.dirty, true);
  if (!F.savesOnLeave) {
    await hands.fails("unsaved_changes", "check_menus", { path: `${APP} > Sound` });
    await hands.ok("save");
  }
  const { opened, skipped, location, text_ } = await hands.ok("check_menus", { path: `${APP} > Sound` });
  assert.deepEqual([opened, names(skipped), location.dialog], [4, ["Silent"], undefined], text_);
  assert.equal((await read("res.partner", id, "name")).name, name);
  assert.equal(await count("res.partner", [["name", "=", APP]]), 0);
});

Deno.test({
  name: "a user whose home action is broken can still have the menus checked",
  async fn() {
    const [model, values] = shows("res.country", { name: "Home", domain: "[('no_such_field', '=', 1)]" });
    const user = await newUser({ action_id: await make(model, values) });
    await using hands = await Hands.start(asUser(user));
    assert.equal((await hands.ok("check_menus", { path: `${APP} > Sound > Last` })).opened, 1);
  },
});

test("a menu that never opens has its own deadline, and the next is still checked", async (hands) => {
  using _ = stalling();
  const { opened, broken } = (await hands.fails("expectation_failed", "check_menus", { path: `${APP} > Slow` })).error;
  assert.deepEqual([opened, names(broken)], [1, ["Stalls"]]);
  assert.match(broken[0].error, /within 10000 ms.*res\.country\.group/);
});

test("a cancelled check opens no more menus, and leaves a screen that works", async (hands) => {
  const cancel = new AbortController();
  using _ = stalling(() => cancel.abort());
  await assert.rejects(hands.call("check_menus", { path: `${APP} > Slow` }, { signal: cancel.signal }));
  const { location, errors } = await hands.ok("open_menu", { path: `${APP} > Sound > Last` });
  assert.deepEqual([location.model, errors], ["res.country.state", undefined]);
  assert.deepEqual(proxy.seen.filter(({ model }) => model === "res.country"), []);
});

test("the same check after a cancel goes on where that one was", async (hands) => {
  const [cancel, args] = [new AbortController(), { path: `${APP} > Sound` }];
  const whole = await hands.ok("check_menus", args);
  const onprogress = ({ message }) => message.startsWith("Menu 2 of") && cancel.abort();
  await assert.rejects(hands.call("check_menus", args, { signal: cancel.signal, onprogress }));
  const begun = [];
  const { opened, changes } = await hands.ok("check_menus", args, { onprogress: ({ message }) => begun.push(message) });
  assert.equal(opened, whole.opened);
  assertHas(changes, "took the cancelled check up");
  assert.ok(!begun.some((message) => message.startsWith("Menu 1 of")), begun.join());
});
