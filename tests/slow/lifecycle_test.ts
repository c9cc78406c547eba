// Launching, attaching, and what is left when the server ends.
import assert from "node:assert/strict";
import { findBrowser } from "../../src/browser/find.ts";
import { launch } from "../../src/browser/launch.ts";
import CDP from "chrome-remote-interface";
import { useFullBrowser } from "../support/browser.ts";
import { eventually, Hands } from "../support/hands.ts";
import { create, logIn, newUser, ODOO, read, unique } from "../support/odoo.ts";
import { childrenOf, environmentOf, isAlive, personsBrowser } from "../support/processes.ts";
import { taskA } from "../support/tasks.ts";

useFullBrowser();

const ENDINGS = {
  "the end of its input": (hands) => hands.client.transport._process.stdin.end(),
  SIGTERM: (hands) => Deno.kill(hands.pid, "SIGTERM"),
  SIGKILL: (hands) => Deno.kill(hands.pid, "SIGKILL"),
};

for (const [ending, end] of Object.entries(ENDINGS)) {
  Deno.test(`a launched browser ends with the server on ${ending}, and saves nothing`, async () => {
    await using hands = await Hands.start({ env: { ODOO_MARKER: "not for the browser" } });
    const id = await create("res.partner", { name: unique("Orphan") });
    await hands.ok("open_record", { model: "res.partner", res_id: id });
    await hands.ok("set_field", { name: "city", value: "Unsaved" });
    const [browser] = await childrenOf(hands.pid);
    assert.ok(await isAlive(browser));
    assert.doesNotMatch(await environmentOf(browser), /not for the browser/);
    end(hands);
    await eventually("both have ended", async () => !await isAlive(browser) && !await isAlive(hands.pid));
    assert.equal((await read("res.partner", id, "city")).city, false);
  });
}

Deno.test("an attached browser lends its login, and outlives the server with its tabs and cookies", async () => {
  await using browser = await personsBrowser();
  const user = await newUser();
  const tab = await CDP({ port: browser.port, local: true });
  const value = (await logIn(user)).cookie.split("=")[1];
  await tab.send("Network.setCookie", { url: ODOO.url, name: "session_id", value });
  await tab.close();
  const options = { args: ["--attach", browser.port], env: { ODOO_PASSWORD: "" } };
  {
    await using hands = await Hands.start(options);
    const { login, reused_login } = await hands.ok("connect");
    assert.deepEqual([login, reused_login], [user.login, true]);
    await taskA(hands);
    const id = await create("res.partner", { name: unique("Attached") });
    await hands.ok("open_record", { model: "res.partner", res_id: id });
    await hands.ok("set_field", { name: "city", value: "Unsaved" });
    await hands.ok("disconnect");
    await eventually("only the person's tab is left", async () => (await browser.pages()).length === 1);
    assert.equal((await browser.pages())[0].url, "about:blank");
    assert.equal((await hands.ok("connect")).login, user.login);
    assert.equal((await read("res.partner", id, "city")).city, false);
    Deno.kill(hands.pid, "SIGKILL");
    await eventually("the server has ended", async () => !await isAlive(hands.pid));
  }
  assert.ok((await browser.pages()).length > 0);
});

Deno.test("two servers keep separate logins, and a profile in use is refused", async () => {
  const profile = await Deno.makeTempDir();
  const user = await newUser({ tz: "Asia/Tokyo" });
  {
    await using first = await Hands.start({ args: ["--user-data-dir", profile] });
    await using second = await Hands.start();
    await Promise.all([first.ok("connect"), second.ok("connect", user)]);
    await using third = await Hands.start({ args: ["--user-data-dir", profile] });
    assert.match((await third.fails("browser_lost", "connect")).error.message, /may be in use/);
    const zone = async (hands) => (await hands.ok("orm_call", { model: "res.users", method: "context_get" })).result.tz;
    assert.notEqual(await zone(first), "Asia/Tokyo");
    assert.equal(await zone(second), "Asia/Tokyo");
  }
  await Deno.remove(profile, { recursive: true });
});

Deno.test("a missing browser names the cause and the cure", async () => {
  await using named = await Hands.start({ args: ["--browser", "/no/such/browser"] });
  assert.match((await named.fails("browser_lost", "connect")).error.message, /\/no\/such\/browser.*--browser/);
  await using none = await Hands.start({ env: { PATH: "/nowhere" } });
  assert.match((await none.fails("browser_lost", "connect")).error.message, /No Chromium.*Install/);
});

Deno.test("a browser that was killed is reported if input was lost, and comes back", async () => {
  await using hands = await Hands.start();
  const id = await create("res.partner", { name: unique("Killed") });
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  await hands.ok("set_field", { name: "city", value: "Unsaved" });
  const [browser] = await childrenOf(hands.pid);
  Deno.kill(browser, "SIGKILL");
  await eventually("the browser has ended", async () => !await isAlive(browser));
  await hands.fails("browser_lost", "save");
  assert.equal((await hands.ok("where_am_i")).location.res_id, id);
  assert.equal((await read("res.partner", id, "city")).city, false);
});

Deno.test("the browser's address is found, however much it prints in the same breath", async () => {
  const browser = await Deno.makeTempFile();
  const said = `\nDevTools listening on ws://127.0.0.1:1/devtools\n${"A complaint.\n".repeat(300)}`;
  await Deno.writeTextFile(`${browser}.txt`, said);
  await Deno.writeTextFile(browser, `#!/bin/sh\ncat "$0.txt" >&2\nexec sleep 60\n`, { mode: 0o755 });
  const { webSocketUrl, kill, exited } = await launch({ browser, headless: true }, AbortSignal.timeout(10_000));
  kill();
  await Promise.all([exited, Deno.remove(browser), Deno.remove(`${browser}.txt`)]);
  assert.equal(webSocketUrl, "ws://127.0.0.1:1/devtools");
});

Deno.test("a snap keeps its profile where we can remove it, and its downloads arrive", async () => {
  const home = await Deno.makeTempDir();
  const browser = `${home}/chromium-browser`;
  await Deno.writeTextFile(browser, `#!/bin/sh\n# /snap/bin/chromium\nexec '${findBrowser()}' "$@"\n`, { mode: 0o755 });
  const profiles = () => [...Deno.readDirSync(`${home}/snap/chromium/common`)].length;
  await using hands = await Hands.start({ args: ["--browser", browser], env: { HOME: home } });
  const file = await create("ir.attachment", { name: "note.txt", datas: btoa("from a snap") });
  const { downloads } = await hands.ok("open_url", { path: `/web/content/${file}?download=true` });
  assert.deepEqual([await Deno.readTextFile(downloads[0].path), profiles()], ["from a snap", 1]);
  await hands.ok("disconnect");
  assert.equal(profiles(), 0);
  await Deno.remove(home, { recursive: true });
});
