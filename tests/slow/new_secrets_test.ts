// Secrets that Odoo did not hold at the login: sent by orm_call, typed and not saved, or made up by Odoo.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { sharing } from "../support/hands.ts";
import { create, logIn, newUser, ODOO, ref, unique } from "../support/odoo.ts";
import { Proxy } from "../support/proxy.ts";

const secret = () => `s${crypto.randomUUID()}`;

const test = sharing();

async function exported(hands) {
  const exports = await Promise.all(
    ["scenario", "report"].map((format) => hands.ok("export_tour", { name: "x", format })),
  );
  return exports.flatMap(({ files }) => files).map((file) => Deno.readTextFileSync(file)).join("\n");
}

test("a password or key that orm_call sends is in no export, however short", async (hands) => {
  const user = await newUser();
  const [long, key, loaded] = [secret(), secret(), secret()];
  const orm = (model, method, ...args) => hands.ok("orm_call", { model, method, args });
  const name = unique("x").replace(" ", ".");
  await orm("ir.config_parameter", "set_param", `${name}.token`, "zq7x");
  await orm("ir.config_parameter", "create", { key: `${name}.api_key`, value: key });
  await orm("res.users", "load", [".id", "password"], [[`${user.id}`, loaded]]);
  await hands.ok("connect", { login: user.login, password: loaded });
  await orm("res.users", "change_password", loaded, long);
  await logIn({ login: user.login, password: long });
  const text = await exported(hands);
  assert.match(text, /change_password[^]*\$\{password/);
  for (const value of [long, key, loaded, "zq7x"]) assert.ok(!(text + hands.transcript).includes(value), value);
  await hands.ok("disconnect");
});

test("a system parameter is masked before it is saved, whichever field comes first", async (hands) => {
  const [first, second] = [secret(), secret()];
  for (const values of [{ key: "x.api_key", value: first }, { value: second, key: "x.token" }]) {
    await hands.ok("open_record", { model: "ir.config_parameter" });
    await hands.ok("fill_form", { values });
    assert.match((await hands.ok("get_elements")).text_, /\*{8}/);
    await hands.tidy();
  }
  const said = await exported(hands) + hands.transcript;
  assert.deepEqual([said.includes(first), said.includes(second)], [false, false]);
});

test("a new API key and a second factor's seed are masked on the screen", async (hands) => {
  using proxy = new Proxy();
  const issued = [];
  proxy.rule = async ({ model }, pass) => {
    if (!/apikeys|identitycheck|totp/.test(model)) return;
    const reply = await pass();
    issued.push(
      ...(await reply.clone().text()).matchAll(/"(?:default_key|secret)": ?"([^"]+)"/g).map(([, key]) => key),
    );
    return reply;
  };
  const user = await newUser();
  await hands.ok("connect", { url: proxy.url, db: ODOO.db, ...user });
  try {
    const view_id = await ref("base.view_users_form_simple_modif");
    const preferences = { name: "Preferences", res_model: "res.users", res_id: user.id, view_mode: "form", view_id };
    await hands.ok("open_url", { path: `/web#action=${await create("ir.actions.act_window", preferences)}` });
    await hands.ok("click_button", { name: F.securityTab });
    await hands.ok("click_button", { name: "api_key_wizard" });
    await hands.ok("set_field", { name: "password", value: user.password });
    await hands.ok("click_button", { name: "run_check" });
    await hands.ok("set_field", { name: "name", value: "Script" });
    assert.match((await hands.ok("click_button", { name: "make_key" })).text_, /\*{8}/);
    await hands.ok("click_button", { name: "close" });
    await hands.ok("click_button", { name: "action_totp_enable_wizard" });
    await hands.ok("get_elements");
    const said = await exported(hands) + hands.transcript;
    assert.equal(new Set(issued).size, 2);
    for (const text of issued) assert.ok(!said.includes(text) && !said.includes(text.replaceAll(" ", "")), text);
  } finally {
    await hands.ok("disconnect");
  }
}, { ignore: !F.hasApiKeys });
