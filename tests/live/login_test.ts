import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import { logIn, newUser, ODOO, VERSION } from "../support/odoo.ts";
import { altered, html, Proxy, rpcResult } from "../support/proxy.ts";
import { turnOnTotp } from "../support/totp.ts";

const test = sharing();
const whoAmI = async (hands) => (await hands.ok("orm_call", { model: "res.users", method: "context_get" })).result.tz;

test("connect names the version and profile, and changes the user", async (hands) => {
  const first = await hands.ok("connect");
  assert.deepEqual([first.db, first.login, first.location.profile], [ODOO.db, ODOO.login, `odoo${VERSION}`]);
  assert.ok(first.apps.includes("Sales"));
  const user = await newUser({ tz: "Pacific/Auckland" });
  assert.equal((await hands.ok("connect", user)).tz, "Pacific/Auckland");
  assert.equal(await whoAmI(hands), "Pacific/Auckland");

  const wrong = await hands.fails("login_failed", "connect", { login: user.login, password: "not-the-password" });
  assert.match(wrong.error.message, /Wrong login or password/);
  assert.equal(await whoAmI(hands), "Pacific/Auckland");
  await hands.ok("orm_call", { model: "res.partner", method: "name_create", args: [user.password] });
  await hands.fails("not_found", "open_menu", { path: user.password });
  assert.ok(!hands.transcript.includes(user.password) && !hands.transcript.includes("not-the-password"));
});

test("an unknown database, a stopped server and a remote host each name the cause", async (hands) => {
  const { error } = await hands.fails("login_failed", "connect", { db: "no_such_db" });
  assert.match(error.message, F.listsDatabases ? /no database "no_such_db"/ : /"no_such_db" does not exist/);
  if (F.listsDatabases) assertHas(error.candidates, ODOO.db);
  const stopped = new Proxy();
  stopped[Symbol.dispose]();
  await stopped.server.finished;
  assert.match((await hands.fails("unreachable", "connect", { url: stopped.url })).error.message, /Start Odoo/);
  assert.match(
    (await hands.fails("forbidden", "connect", { url: "https://erp.invalid" })).error.message,
    /ALLOW_REMOTE/,
  );
});

test("the configured password goes to no other origin, by argument or by redirect", async (hands) => {
  using other = new Proxy();
  assert.match((await hands.fails("login_failed", "connect", { url: other.url })).error.message, /only sent to/);
  using redirecting = new Proxy(({ path }) =>
    path.endsWith("/authenticate") ? Response.redirect(other.url + path, 307) : undefined
  );
  await hands.fails("forbidden", "connect", { url: redirecting.url, password: ODOO.password });
  assert.deepEqual(other.seen.filter(({ body }) => body.includes("password")), []);
});

test("a path prefix is named as the cause, and a route of the client is opened", async (hands) => {
  using prefixed = new Proxy(({ path }, pass) =>
    path.startsWith("/erp/") ? pass(path.slice(4)) : html("Not here", 404)
  );
  assert.match(
    (await hands.fails("unsupported", "connect", { url: `${prefixed.url}/erp` })).error.message,
    /prefix \/erp/,
  );
  assert.equal((await hands.ok("connect", { url: ODOO.url + F.contactsRoute })).location.model, "res.partner");
});

test("a saas version takes the nearest profile and says so, and an old one is refused by name", async (hands) => {
  let server_version = `saas~${VERSION}.2`;
  using proxy = new Proxy(({ path }, pass) =>
    path.endsWith("/version_info") ? altered(pass(), (info) => ({ ...info, server_version })) : undefined
  );
  const request = { url: proxy.url, password: ODOO.password };
  assertHas((await hands.ok("connect", request)).changes, new RegExp(`saas~.*odoo${VERSION} is the nearest`));
  server_version = "7.0";
  assert.match((await hands.fails("unsupported", "connect", request)).error.message, /Odoo 7\.0/);
  await hands.ok("disconnect");
});

Deno.test("of two databases neither is guessed, and a named one needs no listing", async () => {
  const listing = (reply) => ({ path }) => /database\/(get_)?list/.test(path) ? reply() : undefined;
  using proxy = new Proxy(listing(() => rpcResult([ODOO.db, `${ODOO.db}2`])));
  await using hands = await Hands.start(proxy.options({ ODOO_DB: "" }));
  const { error } = await hands.fails("ambiguous", "connect", { url: proxy.url });
  assert.match(error.message, /give db/);
  assert.deepEqual(error.candidates, [ODOO.db, `${ODOO.db}2`]);
  proxy.rule = listing(() =>
    Response.json({ jsonrpc: "2.0", error: { data: { name: "AccessDenied", message: "Access Denied" } } })
  );
  await hands.fails("login_failed", "connect");
  assert.equal((await hands.ok("connect", { db: ODOO.db })).db, ODOO.db);
});

Deno.test("a second factor is asked for by name, after one attempt", { ignore: !F.hasTotp }, async () => {
  const user = await newUser();
  await turnOnTotp(await logIn(user), user, F.totpOpener);
  using proxy = new Proxy();
  await using hands = await Hands.start(proxy.options());
  assert.match((await hands.fails("second_factor", "connect", user)).error.message, /--attach/);
  assert.equal(proxy.seen.filter(({ path }) => path.endsWith("/authenticate")).length, 1);
});

Deno.test("a server that never answers ends the call at its deadline", async () => {
  using silent = new Proxy(() => new Promise(() => {}));
  await using hands = await Hands.start(silent.options({ ODOO_MCP_TIMEOUT_MS: "500" }));
  assert.match((await hands.fails("timeout", "where_am_i")).error.message, /500 ms/);
});

Deno.test("a web client that answers with an error page is no connection", async () => {
  using proxy = new Proxy(({ path }) => path === "/web" ? html("Internal Server Error", 500) : undefined);
  await using hands = await Hands.start(proxy.options());
  assert.match((await hands.fails("odoo_error", "connect")).error.message, /HTTP 500/);
});
