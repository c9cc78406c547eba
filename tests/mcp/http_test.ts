// Who is let in over HTTP, and for how long. No browser starts.
import assert from "node:assert/strict";
import { eventually, RUN } from "../support/hands.ts";
import { auditLines, HttpHands, INITIALIZE, message } from "../support/http.ts";
import { html, Proxy } from "../support/proxy.ts";

const TOKEN = `token-${crypto.randomUUID()}`;
const BEARER = { Authorization: `Bearer ${TOKEN}` };
const sessionOf = ({ headers }) => ({ "Mcp-Session-Id": headers["mcp-session-id"] });

Deno.test("a request needs the token, our Host, no foreign Origin and a modest size", async () => {
  await using server = await HttpHands.start({
    env: { ODOO_MCP_HTTP_TOKEN: TOKEN },
    args: ["--allow-host", "mcp.test", "--audit-log", "audit.jsonl"],
  });
  const { hostname, port, origin } = new URL(server.url);
  assert.equal(hostname, "127.0.0.1");
  const session = sessionOf(await server.send(INITIALIZE, BEARER));
  const status = async (headers, body = message("ping"), options = {}) =>
    (await server.send(body, { ...BEARER, ...session, ...headers }, options)).status;

  assert.equal((await server.send(INITIALIZE)).headers["www-authenticate"], "Bearer");
  for (const Authorization of ["", "Bearer", TOKEN, `Basic ${TOKEN}`, `Bearer ${TOKEN}x`, `Bearer ${TOKEN.slice(1)}`]) {
    assert.equal(await status({ Authorization }), 401, Authorization);
  }
  for (const method of ["GET", "DELETE"]) assert.equal(await status({ Authorization: "" }, "", { method }), 401);

  for (const Host of ["other.test", `localhost.other.test:${port}`, "other.test@localhost", "192.0.2.1"]) {
    assert.equal(await status({ Host }), 403, Host);
  }
  for (const Host of [`localhost:${port}`, `[::1]:${port}`, "mcp.test"]) {
    assert.equal(await status({ Host }), 200, Host);
  }
  for (const Origin of ["http://other.test", "null", "http://127.0.0.1:1", `${origin}.other.test`]) {
    assert.equal(await status({ Origin }), 403, Origin);
  }
  assert.equal(await status({ Origin: origin }), 200);
  assert.equal(await status({ Host: "mcp.test", Origin: "https://mcp.test" }), 200);

  const padded = (size) => [JSON.stringify(message("ping")).padEnd(size)];
  assert.equal(await status({}, padded(4 * 1024 * 1024)), 200);
  assert.equal(await status({}, padded(4 * 1024 * 1024 + 1)), 413);
  assert.equal(await status({ "Content-Length": 4 * 1024 * 1024 + 1 }, ["{"]), 413);
  assert.equal(await status({}, "{"), 400);
  assert.equal(await status({}, undefined, { path: "/" }), 404);
  assert.equal(await status({}, undefined, { method: "PUT" }), 405);
  assert.equal(await status({ "Mcp-Session-Id": crypto.randomUUID() }), 404);
  assert.equal((await server.send(message("ping"), BEARER)).status, 400);

  const hands = await server.client();
  await hands.fails("not_found", TOKEN, { note: TOKEN });
  assert.equal(await server.stop(), 0);
  const log = Deno.readTextFileSync(`${server.folder}/audit.jsonl`);
  assert.match(log, /not_found/);
  for (const secret of [TOKEN, hands.transport.sessionId]) {
    assert.ok(!(server.output + hands.transcript + log).includes(secret));
  }
});

Deno.test("a client over the cap is refused until another has left", async () => {
  await using server = await HttpHands.start({ args: ["--max-clients", "2"] });
  assert.equal((await server.send(INITIALIZE, { Accept: "text/html" })).status, 406);
  const answers = await Promise.all([1, 2, 3, 4].map(() => server.send(INITIALIZE)));
  assert.deepEqual(answers.map(({ status }) => status).sort(), [200, 200, 503, 503]);
  await assert.rejects(server.client(), /All 2 places for clients are taken \(--max-clients\)/);

  const [first, second] = answers.filter(({ status }) => status === 200).map(sessionOf);
  assert.equal((await server.send("", first, { method: "DELETE" })).status, 200);
  assert.equal((await server.send(message("ping"), first)).status, 404);
  const third = sessionOf(await server.send(INITIALIZE));

  const stream = await fetch(server.url, { headers: { ...third, Accept: "text/event-stream" } });
  assert.equal((await server.send(INITIALIZE)).status, 503);
  await stream.body.cancel();
  await eventually("one who hung up gives way", async () => (await server.send(INITIALIZE)).status === 200);
  assert.equal((await server.send(message("ping"), third)).status, 404);
  assert.equal((await server.send(message("ping"), second)).status, 200);
});

Deno.test("an idle client is ended, and never during a call", async () => {
  const release = Promise.withResolvers();
  using proxy = new Proxy(() => release.promise);
  await using server = await HttpHands.start(proxy.options({}, ["--idle-timeout", "2", "--max-clients", "2"]));
  const busy = await server.client();
  const call = busy.call("where_am_i");
  await eventually("the call is under way", () => proxy.seen.length);
  const idle = await server.client();
  await eventually("the idle client's place is free", async () => (await server.send(INITIALIZE)).status === 200);
  await assert.rejects(idle.call("recording"), /This session has ended/);

  release.resolve(html("", 502));
  assert.equal((await call).error.code, "unreachable");
  await busy.ok("recording");
  const session = { "Mcp-Session-Id": busy.transport.sessionId };
  const isEnded = async () => (await server.send("", { ...session, Accept: "" }, { method: "GET" })).status === 404;
  await eventually("the other is ended after its call", isEnded);
});

Deno.test("calls that are cancelled, or cut off by the end of the server, are in the audit log", async () => {
  const release = Promise.withResolvers();
  using proxy = new Proxy(() => release.promise);
  await using server = await HttpHands.start(proxy.options({}, ["--audit-log", "audit.jsonl"]));
  const session = sessionOf(await server.send(INITIALIZE));
  const call = (id, name) => server.send({ ...message("tools/call", { name }), id }, session);
  const cancelled = call(7, "where_am_i");
  await eventually("the call is under way", () => proxy.seen.length);
  await server.send({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 7 } }, session);
  assert.doesNotMatch((await cancelled).text, /result/);

  const cutOff = call(8, "get_elements");
  await eventually("the next is under way", () => proxy.seen.length > 1);
  assert.equal(await server.stop(), 0);
  assert.match((await cutOff).text, /cancelled/);
  release.resolve(html(""));
  assert.deepEqual(auditLines(`${server.folder}/audit.jsonl`).map(({ tool, outcome }) => [tool, outcome]), [
    ["where_am_i", "cancelled"],
    ["get_elements", "cancelled"],
  ]);
});

Deno.test("a port that is taken stops the launch", async () => {
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const args = [...RUN, "--transport", "streamable-http", "--bind-port", String(taken.addr.port)];
  const { code, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.equal(code, 2);
  assert.match(new TextDecoder().decode(stderr), /Cannot listen on 127\.0\.0\.1:\d+.*--bind-port/);
});
