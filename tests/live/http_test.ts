// Two clients on one HTTP server.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { F } from "../support/fixture.ts";
import { assertHas } from "../support/hands.ts";
import { auditLines, HttpHands } from "../support/http.ts";
import { newUser, ODOO, read, unique } from "../support/odoo.ts";
import { childrenOf, isAlive } from "../support/processes.ts";
import { html, Proxy } from "../support/proxy.ts";

const DESK = `<label>Code <input name="code" type="password"></label>
  <label>Proof <input name="proof" type="file"></label>
  <a href="/note" download="note.txt">Fetch</a>
  <button onclick="document.cookie = 'mark=' + location.search.slice(1); throw new Error(document.cookie)">Mark</button>`;

Deno.test("two HTTP clients work at once as different users, and the audit log holds every call", async () => {
  using proxy = new Proxy(({ path }) =>
    path === "/desk" ? html(DESK) : path === "/note" ? new Response("a") : undefined
  );
  await using server = await HttpHands.start(proxy.options({}, ["--audit-log", "audit.jsonl"]));
  const clients = [];
  for (const name of ["ann", "bob"]) {
    const client = new Client({ name, version: "1" }, { capabilities: { roots: {} } });
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(server.folder).href }] }));
    const hands = await server.client(name, client);
    const made = [];
    const call = hands.call.bind(hands);
    hands.call = (tool, args) => (made.push(tool), call(tool, args));
    clients.push({ name, hands, made, user: await newUser(), contact: unique(name) });
  }
  const [ann, bob] = clients;
  const both = (work) => Promise.all([work(ann, bob), work(bob, ann)]);

  await both(({ hands, user }) => hands.ok("connect", { ...user }));
  await both(async (own) => {
    const { hands, user, contact } = own;
    await hands.ok("open_record", { model: "res.partner" });
    const { location } = await hands.ok("fill_form", { values: { ...F.asCompany, name: contact }, save: true });
    const stored = await read("res.partner", location.res_id, "name", "create_uid");
    assert.deepEqual([stored.name, stored.create_uid[0]], [contact, user.id]);
    [own.scenario] = (await hands.ok("export_tour", { name: "same", format: "scenario" })).files;
    own.picture = (await hands.ok("screenshot", { path: "same.png" })).path;
    await hands.ok("open_url", { path: `/desk?${own.name}` });
    [{ path: own.download }] = (await hands.ok("click_button", { name: "Fetch" })).downloads;
    await hands.call("click_button", { name: "Mark" });
  });

  await Deno.mkdir(`${server.folder}/uploads`);
  for (const file of ["uploads/for_all.txt", "private.txt"]) await Deno.writeTextFile(`${server.folder}/${file}`, "b");
  await both(async (own, other) => {
    const { hands } = own;
    await hands.ok("open_url", { path: `/desk?${own.name}` });
    assertHas([(await hands.ok("get_errors")).text_], `mark=${own.name}`);
    assertHas((await hands.ok("recording")).steps, own.contact);
    assertHas([await Deno.readTextFile(own.scenario)], own.contact);
    for (const file of ["scenario", "picture", "download"]) assert.notEqual(own[file], other[file]);
    for (const word of [other.contact, other.user.login, `mark=${other.name}`]) {
      assert.ok(!hands.transcript.includes(word), word);
    }
    await hands.fails("forbidden", "screenshot", { path: other.picture });
    for (const file of [other.download, `${server.folder}/private.txt`, `${server.folder}/audit.jsonl`]) {
      await hands.fails("forbidden", "set_field", { name: "Proof", value: { file } });
    }
    for (const file of [own.download, "for_all.txt"]) await hands.ok("set_field", { name: "Proof", value: { file } });
    await hands.ok("fill_form", { values: { Code: "q!7" } });
  });
  const cookies = proxy.seen.filter(({ path, cookie }) => path === "/desk" && cookie.includes("mark="));
  assert.deepEqual(cookies.map(({ cookie }) => cookie.match(/mark=(\w+)/)[1]).sort(), ["ann", "bob"]);

  const browsers = await childrenOf(server.child.pid);
  const alive = async () => (await Promise.all(browsers.map(isAlive))).filter(Boolean).length;
  assert.equal(await alive(), 2);
  await ann.hands.transport.terminateSession();
  assert.equal(await alive(), 1);
  await bob.hands.ok("where_am_i");
  assert.equal(await server.stop(), 0);
  assert.equal(await alive(), 0);

  const lines = auditLines(`${server.folder}/audit.jsonl`);
  assert.equal(lines.length, ann.made.length + bob.made.length);
  for (const { name, made, user, contact, download } of clients) {
    const own = lines.filter(({ client_name }) => client_name === name);
    assert.deepEqual(own.map(({ tool }) => tool), made);
    for (const line of own) assert.deepEqual([line.user, line.db], [user.login, ODOO.db]);
    assert.equal(download, `${server.folder}/clients/${own[0].client}/downloads/note.txt`);
    assert.equal(own.find(({ tool }) => tool === "fill_form").arguments.values.name, contact);
    for (const secret of [user.password, "q!7"]) assert.ok(!(JSON.stringify(lines) + server.output).includes(secret));
  }
});
