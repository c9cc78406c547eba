// The way into a site behind nginx. Outcomes are checked on Odoo's own port.
import assert from "node:assert/strict";
import CDP from "chrome-remote-interface";
import { useFullBrowser } from "../support/browser.ts";
import { F, ORDER } from "../support/fixture.ts";
import { assertHas, eventually, Hands, RUN } from "../support/hands.ts";
import { unique } from "../support/odoo.ts";
import { browserWithWindow, clickInWindow, companyProxy, oauthProvider } from "../support/outside.ts";
import { OWN_ODOO } from "../support/own_odoo.ts";
import { childrenOf, personsBrowser } from "../support/processes.ts";
import { BASIC_AUTH, FAR_NAME, startSite, TOKEN } from "../support/site.ts";
import { totp, turnOnTotp } from "../support/totp.ts";

useFullBrowser();

const stack = new AsyncDisposableStack();
let starting, site;
Deno.test.afterAll(() => stack.disposeAsync());
const test = (name, body) =>
  Deno.test(name, OWN_ODOO, async () => {
    site = await (starting ??= startSite(stack));
    await body();
  });

const UNGATED = { ODOO_BASIC_AUTH: "", ODOO_HEADERS: "" };
const onSite = (env = {}, args = []) => Hands.start({ env: { ...site.env, ...env }, args });
const make = async (model, values) => [await site.rpc(model, "create", [values])].flat()[0];
const named = (name) => site.rpc("res.partner", "search_count", [[["name", "=", name]]]);

async function newUser(values) {
  const user = { login: unique("user").replace(" ", "_"), password: `pw-${crypto.randomUUID()}` };
  return { ...user, id: await make("res.users", { name: user.login, email: "user@example.com", ...user, ...values }) };
}

async function addContact(hands) {
  const name = unique("Through");
  await hands.ok("open_record", { model: "res.partner" });
  await hands.ok("fill_form", { values: { name }, save: true });
  assert.equal(await named(name), 1);
}

async function doctor(env) {
  const options = { args: [...RUN, "doctor"], env: { ...site.env, ...env }, cwd: site.folder };
  const { code, stdout } = await new Deno.Command(Deno.execPath(), options).output();
  return { code, text: new TextDecoder().decode(stdout) };
}

test("task A, a download and the websocket pass the gate, and its secrets stay secret", async () => {
  await using hands = await onSite();
  await hands.ok("open_menu", { path: F.quotations });
  await hands.ok("fill_form", { new: true, values: ORDER, save: true });
  const { res_id } = (await hands.ok("click_button", { name: F.confirm })).location;
  const [{ state, order_line }] = await site.rpc("sale.order", "read", [[res_id], ["state", "order_line"]]);
  assert.deepEqual([state, order_line.length], [F.confirmed, 2]);

  const file = await make("ir.attachment", { name: "note.txt", datas: btoa("through the gate") });
  await hands.ok("odoo_report", {
    action: "render",
    report_id: "sale.report_saleorder",
    res_ids: [res_id],
    output_format: "html",
  });
  await hands.ok("orm_call", { model: "res.partner", method: "name_create", args: [`${TOKEN} ${BASIC_AUTH}`] });
  const { downloads } = await hands.ok("open_url", { path: `/web/content/${file}?download=true` });
  assert.equal(await Deno.readTextFile(downloads[0].path), "through the gate");
  // nginx logs a websocket when it closes.
  await hands.ok("disconnect");
  await eventually("the websocket was opened", async () => /^101 \/websocket/m.test(await site.log()));
  assert.match(await site.log(), /^200 \/web\/dataset\/call_button\S* gzip/m);
  assert.doesNotMatch(await site.log(), /^40[13] \/(?!web\/database)/m);
  for (const secret of [TOKEN, BASIC_AUTH.replace(/^.*?:/, "")]) assert.ok(!hands.transcript.includes(secret));
});

test("a fault of each kind is told truly through nginx", async () => {
  await using hands = await onSite();
  const name = unique("Faulty");
  await hands.ok("open_record", { model: "res.partner" });
  await hands.ok("set_field", { name: "name", value: name });
  {
    using _ = site.down();
    assert.match((await hands.fails("unreachable", "save")).error.message, /502/);
    await hands.fails("unreachable", "orm_call", { model: "res.partner", method: "search_count", args: [[]] });
  }
  const { res_id } = (await hands.ok("save")).location;
  assert.equal(await named(name), 1);
  const cycle = { model: "res.partner", method: "write", args: [[res_id], { parent_id: res_id }] };
  await hands.fails("odoo_error", "orm_call", cycle);

  // With two databases, a lost session has none, and Odoo answers 404.
  const counting = ["orm_call", { model: "res.partner", method: "search_count", args: [[]] }];
  for (const call of [["open_menu", { path: F.quotations }], counting, ["open_url", { path: "/my/orders" }]]) {
    await site.loseSessions();
    assert.match((await hands.fails("login_failed", ...call)).error.message, /Logged in again/);
    await hands.ok(...counting);
  }
  await hands.ok("open_record", { model: "res.partner", res_id });
  await hands.ok("set_field", { name: "city", value: "Lost" });
  Deno.kill((await childrenOf(hands.pid))[0], "SIGKILL");
  await hands.fails("browser_lost", "save");
  await addContact(hands);
});

test("a login page with a language before it is known", async () => {
  const [french] = await site.rpc("res.lang", "search", [[["code", "=", "fr_FR"]]]);
  await site.rpc("website", "write", [await site.rpc("website", "search", [[]]), { language_ids: [[4, french]] }]);
  await using hands = await onSite();
  await hands.ok("open_url", { path: "/web/session/logout" });
  assert.match((await hands.fails("login_failed", "open_url", { path: "/fr/my/orders" })).error.message, /in again/);
  assert.match((await hands.ok("where_am_i")).location.url, /\/my\/orders/);
});

test("each wrong or missing setting is named, and doctor prints its line", async () => {
  const { urls, folder, ports } = site;
  const cases = [
    [{ ODOO_BASIC_AUTH: "" }, /basic auth.*Set ODOO_BASIC_AUTH/, "ODOO_BASIC_AUTH="],
    [{ ODOO_BASIC_AUTH: "gatekeeper:mistaken" }, /refuses ODOO_BASIC_AUTH/],
    [{ ODOO_HEADERS: "" }, /HTTP 403.*set ODOO_HEADERS/, "ODOO_HEADERS="],
    [{ ODOO_HEADERS: '{"X-Token": "mistaken"}' }, /values in ODOO_HEADERS/],
    [{ ODOO_CA_FILE: "" }, /not trusted\. Set ODOO_CA_FILE/, "ODOO_CA_FILE="],
    [{ ODOO_CA_FILE: "", ODOO_URL: urls.own }, /not trusted\. Set ODOO_CA_FILE/],
    [{ ODOO_CA_FILE: `${folder}/own.pem` }, /ODOO_CA_FILE holds neither/],
    [{ ODOO_URL: `https://127.0.0.1:${ports.open}` }, /for another name/],
    [{ ODOO_URL: `http://localhost:${ports.open}` }, /speaks HTTPS/],
    [{ ODOO_URL: Deno.env.get("ODOO_URL").replace("http:", "https:") }, /does not speak HTTPS/],
    [{ ODOO_DB: "" }, /lists no database.*ODOO_DB/, "ODOO_DB="],
    [{ ODOO_DB: Deno.env.get("ODOO_DB") }, /ODOO_DB.*dbfilter/],
  ];
  for (const [env, message, line] of cases) {
    await using hands = await onSite(env);
    assert.match((await hands.call("connect")).error.message, message);
    if (!line) continue;
    const { code, text } = await doctor(env);
    assert.equal(code, 1);
    assert.ok(text.includes(`The line for .env: ${line}`), text);
  }
  await using hands = await onSite({ ODOO_URL: urls.open });
  assert.match((await hands.call("connect", { url: urls.basic })).error.message, /only sent to ODOO_URL/);
  assert.equal((await doctor({})).code, 0);
});

test("a self-signed certificate, with or without names, and the system's store are trusted by both", async () => {
  const { urls, folder } = site;
  for (
    const env of [
      { ODOO_URL: urls.own, ODOO_CA_FILE: `${folder}/own.pem` },
      { ODOO_URL: urls.bare, ODOO_CA_FILE: `${folder}/bare.pem` },
      { ODOO_URL: urls.open, ODOO_CA_FILE: "", SSL_CERT_FILE: `${folder}/ca.pem` },
    ]
  ) {
    await using hands = await onSite({ ...UNGATED, ...env }, ["--allow-origin", urls.own, "--allow-origin", urls.open]);
    assert.ok((await hands.ok("connect")).apps.includes("Sales"));
  }
});

test("the browser still refuses a certificate that was not given", async () => {
  await using hands = await onSite(
    { ODOO_MCP_ALLOW_JS: "1" },
    ["own", "open"].flatMap((name) => ["--allow-origin", site.urls[name]]),
  );
  const reaches = async (url) => {
    const expression = `fetch("${url}/web/health", { mode: "no-cors" }).then(() => true, () => false)`;
    return (await hands.ok("evaluate_js", { expression })).result;
  };
  assert.deepEqual([await reaches(site.urls.open), await reaches(site.urls.own)], [true, false]);
});

test("a company's proxy carries the browser's requests and our own", async () => {
  using proxy = await companyProxy(FAR_NAME, site.ports.gated, "clerk:proxy@word-33");
  const far = { ODOO_URL: `https://${FAR_NAME}`, ODOO_MCP_ALLOW_REMOTE: "1" };
  const stores = [{}, { ODOO_CA_FILE: "", SSL_CERT_FILE: site.env.ODOO_CA_FILE }];
  for (const store of stores) {
    await using hands = await onSite({ ...far, ...store, HTTPS_PROXY: `http://${proxy.host}` });
    assert.match((await hands.fails("unreachable", "connect")).error.message, /user and password in HTTPS_PROXY/);
  }
  for (const store of stores) {
    await using hands = await onSite({ ...far, ...store, HTTPS_PROXY: `http://clerk:proxy%40word-33@${proxy.host}` });
    await addContact(hands);
  }
  assert.deepEqual(new Set(proxy.agents.map((agent) => agent.includes("Chrome"))), new Set([true, false]));
});

test("a second factor is passed by a code, or by the secret again and again", async () => {
  const [person, robot] = [await newUser(), await newUser()];
  const secret = await turnOnTotp(await site.as(person), person);
  const seed = await turnOnTotp(await site.as(robot), robot);
  {
    await using hands = await onSite();
    const { login, password } = person;
    assert.match(
      (await hands.fails("second_factor", "connect", { login, password })).error.message,
      /ODOO_TOTP_SECRET/,
    );
    assert.match((await hands.fails("second_factor", "connect", { code: totp(secret, 9) })).error.message, /refused/);
    assert.equal((await hands.ok("connect", { code: totp(secret, 1) })).login, login);
  }
  const env = { ODOO_LOGIN: robot.login, ODOO_PASSWORD: robot.password };
  {
    await using hands = await onSite({ ...env, ODOO_TOTP_SECRET: secret });
    assert.match((await hands.fails("second_factor", "connect")).error.message, /made from ODOO_TOTP_SECRET/);
  }
  await using hands = await onSite({ ...env, ODOO_TOTP_SECRET: seed.toLowerCase() }, ["--read-only"]);
  for (const _ of [1, 2]) assert.equal((await hands.ok("connect")).login, robot.login);
});

test("a person signs on through another origin, also past a cancel, and the login is kept", async () => {
  await using provider = oauthProvider();
  const oauth_provider_id = await make("auth.oauth.provider", {
    name: "Company",
    client_id: "odoo",
    enabled: true,
    body: "Log in with the company",
    auth_endpoint: `${provider.url}/authorize`,
    validation_endpoint: `${provider.url}/user`,
  });
  const { login } = await newUser({ oauth_provider_id, oauth_uid: "1" });
  const profile = `${site.folder}/profile`;
  const args = ["--user-data-dir", profile, "--browser", await browserWithWindow(`${site.folder}/window`)];
  const env = { ODOO_LOGIN: "", ODOO_PASSWORD: "" };
  {
    await using hands = await onSite(env, args);
    assert.match((await hands.fails("login_failed", "connect")).error.message, /with a window/);
    const cancel = new AbortController();
    const first = assert.rejects(hands.call("connect", { headless: false }, { signal: cancel.signal }));
    await clickInWindow(profile, `a[href^="${provider.url}"]`);
    cancel.abort();
    await first;
    const second = hands.ok("connect", { headless: false });
    await clickInWindow(profile, "#yes");
    assert.equal((await second).login, login);
    const away = await make("ir.attachment", { name: "away", type: "url", url: provider.url, public: true });
    const { error } = await hands.fails("forbidden", "open_url", { path: `/web/content/${away}` });
    assert.ok(error.message.includes(`--allow-origin ${provider.url}`), error.message);
    await hands.ok("disconnect");
  }
  assert.ok(provider.seen.every(({ headers }) => !headers.authorization && !headers["x-token"]));
  await using hands = await onSite(env, args);
  const again = await hands.ok("connect");
  assert.deepEqual([again.login, again.reused_login], [login, true]);
});

test("a script of another origin is named when a step needs it, and works once it is allowed", async () => {
  await using provider = oauthProvider();
  const arch = `<t t-name="paying"><html><body><h1>Paying</h1><script src="${provider.url}/pay.js"/></body></html></t>`;
  const view_id = await make("ir.ui.view", { name: "Paying", type: "qweb", key: "test.paying", arch });
  await make("website.page", { view_id, url: "/paying", is_published: true });
  {
    await using hands = await onSite();
    assertHas((await hands.ok("open_url", { path: "/paying" })).changes, provider.url);
    const { error } = await hands.fails("not_found", "click_button", { name: "Pay there" });
    assert.ok(error.message.includes(`--allow-origin ${provider.url}`), error.message);
    assert.deepEqual(provider.seen, []);
  }
  await using hands = await onSite({}, ["--allow-origin", provider.url]);
  await hands.ok("open_url", { path: "/paying" });
  await hands.ok("click_button", { name: "Pay there" });
  assert.deepEqual(provider.seen.map(({ headers }) => [headers.authorization, headers["x-token"]]), [[
    undefined,
    undefined,
  ]]);
});

test("an attached browser that has passed the gate lends its way in, and one that has not takes ours", async () => {
  const authority = await Deno.readTextFile(site.env.ODOO_CA_FILE);
  await using browser = await personsBrowser({
    certificates: { ca_certificates: [authority.replace(/-+[A-Z ]+-+|\s/g, "")] },
  });
  const attach = ["--attach", browser.port];
  const asked = { ODOO_URL: site.urls.basic, ODOO_HEADERS: "" };
  {
    await using hands = await onSite({ ...asked, ODOO_BASIC_AUTH: "" }, attach);
    assert.match((await hands.fails("unreachable", "connect")).error.message, /ODOO_BASIC_AUTH/);
  }
  {
    await using hands = await onSite({}, attach);
    await addContact(hands);
  }
  const tab = await CDP({ port: browser.port, local: true });
  const [username, password] = BASIC_AUTH.split(/:(.*)/);
  await tab.send("Page.navigate", {
    url: Object.assign(new URL(`${site.urls.basic}/web/health`), { username, password }).href,
  });
  await tab.close();
  await using hands = await onSite({ ...asked, ODOO_BASIC_AUTH: "", ODOO_CA_FILE: "" }, attach);
  assert.equal((await hands.ok("connect", { password: "admin" })).login, "admin");
  await addContact(hands);
  const { result } = await hands.ok("orm_call", { model: "res.users", method: "search_count", args: [[]] });
  assert.equal(result, await site.rpc("res.users", "search_count", [[]]));
});
