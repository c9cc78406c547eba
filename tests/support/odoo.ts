// The Odoo under test, over JSON-RPC. It shares no code with the product, whose outcomes it checks.

function required(name) {
  const value = Deno.env.get(name);
  if (!value) {
    throw new Error(`${name} is not set. Run the tests with "deno task test", which finds or starts an Odoo.`);
  }
  return value;
}

export const ODOO = {
  url: required("ODOO_URL").replace(/\/$/, ""),
  db: required("ODOO_DB"),
  login: required("ODOO_LOGIN"),
  password: required("ODOO_PASSWORD"),
};

export async function post(route, params = {}, cookie = "") {
  const response = await fetch(ODOO.url + route, {
    method: "POST",
    headers: { "Content-Type": "application/json", Cookie: cookie },
    body: JSON.stringify({ jsonrpc: "2.0", method: "call", id: 1, params }),
  });
  const { result, error } = await response.json();
  if (error) throw new Error(`${params.model ?? route} ${params.method ?? ""}: ${error.data.message}`);
  return { result, cookie: response.headers.getSetCookie().findLast((c) => c.startsWith("session_id"))?.split(";")[0] };
}

export async function logIn({ login, password }) {
  const { cookie } = await post("/web/session/authenticate", { db: ODOO.db, login, password });
  const call = async (model, method, args = [], kwargs = {}) =>
    (await post("/web/dataset/call_kw", { model, method, args, kwargs }, cookie)).result;
  return Object.assign(call, { cookie });
}

export const rpc = await logIn(ODOO);
export const VERSION = (await post("/web/webclient/version_info")).result.server_version_info[0];

export const read = async (model, id, ...fields) => (await rpc(model, "read", [[id], fields]))[0];
export const count = (model, domain = []) => rpc(model, "search_count", [domain]);
export const create = async (model, values) => [await rpc(model, "create", [values])].flat()[0];
/** Up to 11 `create` takes one record, and `load` many. */
export async function createAll(model, records) {
  if (VERSION > 11) return await rpc(model, "create", [records]);
  return (await rpc(model, "load", [Object.keys(records[0]), records.map(Object.values)])).ids;
}
export const rows = (model, domain, ...fields) => rpc(model, "search_read", [domain, fields], { order: "id" });
export const idOf = async (model, name) => (await rows(model, [["name", "=", name]], "id"))[0].id;

export async function ref(xmlid) {
  const [module, name] = xmlid.split(".");
  return (await rows("ir.model.data", [["module", "=", module], ["name", "=", name]], "res_id"))[0].res_id;
}

/** The values of the relations that a fixture gives by xmlid, as its `links`. */
export const linksOf = async ({ links = {} }) =>
  Object.fromEntries(await Promise.all(Object.entries(links).map(async ([name, xmlid]) => [name, await ref(xmlid)])));

/** A name that no earlier run has used. */
export const unique = (name) => `${name} ${crypto.randomUUID().slice(0, 8)}`;

/** A new user with the administrator's rights, unless `values` say otherwise. */
export async function newUser(values = {}) {
  const [admin] = await rows("res.users", [["login", "=", ODOO.login]], "id");
  const user = { login: unique("user").replace(" ", "_"), password: `pw-${crypto.randomUUID()}` };
  const defaults = { name: unique("User"), login: user.login };
  const id = [await rpc("res.users", "copy", [VERSION < 10 ? admin.id : [admin.id], defaults])].flat()[0];
  await rpc("res.users", "write", [[id], {
    lang: "en_US",
    email: "user@example.com",
    password: user.password,
    ...values,
  }]);
  return Object.defineProperty(user, "id", { value: id });
}

export async function installFrench() {
  if (await count("res.lang", [["code", "=", "fr_FR"]])) return;
  const french = await rpc("res.lang", "search", [[["code", "=", "fr_FR"], ["active", "=", false]]]);
  const wizard = await create(
    "base.language.install",
    VERSION > 15 ? { lang_ids: [[6, 0, french]] } : { lang: "fr_FR" },
  );
  await rpc("base.language.install", "lang_install", [[wizard]]);
  if (VERSION > 9) return;
  // These take the formats from the server's locales, which may lack French.
  const formats = { decimal_point: ",", thousands_sep: "\u00a0", grouping: "[3,0]", date_format: "%d/%m/%Y" };
  await rpc("res.lang", "write", [await rpc("res.lang", "search", [[["code", "=", "fr_FR"]]]), formats]);
}

/** Installs those of the modules that are missing. Debian's set-up has them in its templates already. */
export async function installModules(...names) {
  const missing = await rpc("ir.module.module", "search", [[["name", "in", names], ["state", "!=", "installed"]]]);
  if (missing.length) await rpc("ir.module.module", "button_immediate_install", [missing]);
}

/** Write commands that put a user into groups, given by xmlid. */
export const joining = (...xmlids) => Promise.all(xmlids.map(async (xmlid) => [4, await ref(xmlid)]));

/** The options of a server that logs in as that user. */
export const asUser = ({ login, password }) => ({ env: { ODOO_LOGIN: login, ODOO_PASSWORD: password } });

export async function temporary(model, values) {
  const id = await create(model, values);
  return { id, [Symbol.asyncDispose]: () => rpc(model, "unlink", [[id]]) };
}

export async function runPython(code) {
  const model_id = await ref("base.model_ir_ui_menu");
  await using action = await temporary("ir.actions.server", { name: unique("Test"), model_id, state: "code", code });
  await rpc("ir.actions.server", "run", [[action.id]], { context: {} });
}
