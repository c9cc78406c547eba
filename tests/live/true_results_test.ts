// Names, counts and selections mean what they say, also where the screen shows only a part.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import { count, create, newUser, ODOO, read, rpc, temporary, unique } from "../support/odoo.ts";
import { Proxy } from "../support/proxy.ts";

const test = sharing();
const model = "res.partner";
const TAGS = "res.partner.category";

/** An archived record, and an active one whose name begins with the same words. */
async function ghost(model, values = {}) {
  const name = unique("Ghost Ltd");
  const id = await create(model, { name, active: false, ...values });
  await create(model, { name: `${name} Holdings`, ...values });
  return { id, name };
}

test("the name of an archived or excluded record never picks another that resembles it", async (hands) => {
  const [company, tag] = [await ghost(model, { is_company: true }), await ghost(TAGS)];
  const person = unique("Pat");
  await create(model, { name: person });
  await create(model, { name: `${person} & Sons`, is_company: true });
  const id = await create(model, { name: unique("Staff") });
  await hands.ok("open_record", { model, res_id: id });
  for (const [name, record] of [["parent_id", company], ["category_id", tag]]) {
    const { error } = await hands.fails("not_found", "set_field", { name, value: record.name });
    assert.match(error.message, new RegExp(`"${record.name}" \\(\\S+ ${record.id}\\) is archived`));
    assertHas(error.candidates, `${record.name} Holdings`);
  }
  const excluded = await hands.fails("not_found", "set_field", { name: "parent_id", value: person });
  assert.match(excluded.error.message, /is not among those that Odoo offers here/);
  await hands.ok("fill_form", { values: { category_id: [`${tag.name} Hold`] }, save: true });
  const stored = await read(model, id, "parent_id", "category_id");
  assert.deepEqual([stored.parent_id, stored.category_id], [false, [tag.id + 1]]);
  assert.equal((await hands.ok("open_record", { model, name: company.name })).location.res_id, company.id);
});

test("a number past the last row is tried as text", async (hands) => {
  // With digits, the name could by chance hold one of the numbers.
  const word = unique("Numbered").replace(/\d/g, (digit) => "ghijklmnop"[digit]);
  const ids = [];
  for (const values of [{ phone: "12001" }, { phone: "2001" }, { name: `${word} 007` }]) {
    ids.push(await create(model, { name: `${word} x`, ...values }));
  }
  for (const [text, id] of [["2001", ids[1]], [2001, ids[1]], ["007", ids[2]], ["200"]]) {
    await hands.ok("open_record", { model, view_type: "list" });
    await hands.ok("search", { text: word });
    const { location, error } = await hands.call("click_row", { index_or_text: text });
    assert.deepEqual([location.res_id, error?.code], [id, id ? undefined : "not_found"], `${text}`);
  }
});

test("orm_call reports an import that Odoo rolled back, and deletes only what was there", async (hands) => {
  const name = unique("Loaded");
  const load = (country) => ({
    model,
    method: "load",
    args: [["name", "country_id"], [[name, "Belgium"], [name, country]]],
  });
  assert.match((await hands.fails("odoo_error", "orm_call", load("Atlantis"))).error.message, /Row 2: .*Atlantis/);
  assert.equal(await count(model, [["name", "=", name]]), 0);
  const { changes, result: { ids } } = await hands.ok("orm_call", load("France"));
  assert.deepEqual([changes, await count(model, [["name", "=", name]])], [["imported 2 records"], 2]);
  await rpc(model, "unlink", [[ids[0]]]);
  const again = await hands.call("orm_call", { model, method: "unlink", args: [[ids[0]]] });
  assert.ok(!again.changes?.includes(`deleted ${model} ${ids[0]}`), again.text_);
  assert.deepEqual((await hands.ok("orm_call", { model, method: "unlink", args: [[ids[1]]] })).changes, [
    `deleted ${model} ${ids[1]}`,
  ]);
});

/** Opens a list of 12 new tags that shows 3 at a time, and stops counting at 5 as Odoo does at 10,000. */
async function openShortList(hands) {
  const word = unique("Many");
  for (let n = 0; n < 12; n++) await create(TAGS, { name: `${word} ${n}` });
  const limits = [
    F.listTakesLimit && 'limit="3"',
    F.hasCountLimit && 'count_limit="5"',
    F.hasMultiEdit && 'groups_limit="4" multi_edit="1"',
  ].filter(Boolean).join(" ");
  const arch = `<${F.listTag} ${limits}><field name="name"/></${F.listTag}>`;
  const view = await temporary("ir.ui.view", { name: word, model: TAGS, priority: 99, arch });
  const domain = [["name", "like", word]];
  const action = {
    name: word,
    res_model: TAGS,
    view_mode: F.listTag,
    view_id: view.id,
    domain: JSON.stringify(domain),
  };
  const open = async (context = "{}") => {
    const id = await create("ir.actions.act_window", { ...action, context });
    await hands.ok("open_url", { path: `/web#action=${id}` });
  };
  await open();
  return { ...view, domain, open };
}

test("expect counts the rows that the screen has not", async (hands) => {
  await using list = await openShortList(hands);
  const { total, total_is_minimum } = await hands.ok("get_elements");
  if (F.hasCountLimit) assert.deepEqual([total, total_is_minimum], [5, true]);
  for (const context of ["{}", "{'group_by': 'name'}"]) {
    await list.open(context);
    await hands.ok("expect", { checks: { rows: 12 } });
    const { error } = await hands.fails("expectation_failed", "expect", { checks: { rows: 5 } });
    assert.equal(error.failed[0].found, 12);
  }
});

test("a record that is grouped under two tags counts once", async (hands) => {
  const name = unique("Tagged");
  await create("res.partner", { name, category_id: ["A", "B"].map((tag) => [0, 0, { name: `${name} ${tag}` }]) });
  await hands.ok("open_record", { model: "res.partner", view_type: "list" });
  const { screen } = await hands.ok("search", { text: name, group_by: "category_id" });
  assert.equal(screen.groups.length, 2);
  await hands.ok("expect", { checks: { rows: 1 } });
}, { ignore: !F.groupsByTags });

test('select "all" says that it is one page, and "matching" takes every page', async (hands) => {
  await using list = await openShortList(hands);
  const select = async (select) => (await hands.ok("list_view", { select })).changes[0];
  assert.match(await select("all"), /^3 of 12 selected.*"matching"/);
  assert.match(await select("matching"), /^12 selected/);
  await hands.fails("unsupported", "set_field", { name: "name", value: "Only one page" });
  const archive = async () => {
    await hands.ok("action_menu", { item: "Archive" });
    await hands.ok("click_button", { name: "ok" });
    return await count(TAGS, list.domain);
  };
  await select("all");
  assert.equal(await archive(), 9);
  await select("matching");
  await select([0]);
  assert.equal(await archive(), 8);
  await list.open("{'group_by': 'name'}");
  assert.match(await select("matching"), /^8 selected/);
  assert.equal(await archive(), 0);
}, { ignore: !F.selectsMatching });

Deno.test("another login stays on the Odoo and the database in use", async () => {
  using proxy = new Proxy();
  await using hands = await Hands.start({ env: { ODOO_DB: "no_such_db" } });
  const user = await newUser();
  await hands.ok("connect", { url: proxy.url, db: ODOO.db, password: ODOO.password });
  proxy.seen.length = 0;
  const { login, db } = await hands.ok("connect", user);
  assert.deepEqual([login, db], [user.login, ODOO.db]);
  assertHas(proxy.seen, "/web/session/authenticate");
});
