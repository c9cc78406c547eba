// Odoo 20 cannot be run, so Odoo 19 stands in for it behind a proxy.
import assert from "node:assert/strict";
import { pending } from "../support/approvals.ts";
import { assertHas, Hands } from "../support/hands.ts";
import { count, create, unique, VERSION } from "../support/odoo.ts";
import { altered, Proxy } from "../support/proxy.ts";
import { taskA } from "../support/tasks.ts";

const options = { ignore: VERSION !== 19 };

/** `change` rewrites the web client's scripts. */
const as20 = (change) =>
  new Proxy(async ({ path }, pass) => {
    if (path.endsWith("/version_info")) return altered(pass(), (info) => ({ ...info, server_version: "20.0" }));
    if (!change || !/^\/web\/assets\/.*\.js$/.test(path)) return undefined;
    return new Response(change(await (await pass()).text()), { headers: { "Content-Type": "text/javascript" } });
  });

Deno.test("connect says that 20 has never been run, and its profile sells", options, async () => {
  using proxy = as20();
  await using hands = await Hands.start(proxy.options());
  const { changes, location } = await hands.ok("connect");
  assertHas(changes, "never been run on Odoo 20");
  assert.equal(location.profile, "odoo20");
  await taskA(hands);
});

Deno.test("a model that cannot be read leaves the general reader, and web_unlink is held", options, async () => {
  const name = unique("Unread");
  const id = await create("res.partner.category", { name });
  using proxy = as20((script) =>
    script.replaceAll("__WOWL_DEBUG__", "__ELSEWHERE__").replace(/(\(model, ?)"unlink"/, '$1"web_unlink"')
  );
  await using hands = await Hands.start({ ...proxy.options(), args: ["--approve", "destructive"] });
  const { location, screen } = await hands.ok("open_url", { path: `/odoo/res.partner.category/${id}` });
  assert.equal(location.profile, "plain");
  assertHas(screen.text, "cannot be read");
  assertHas([JSON.stringify(screen.fields)], name);
  await hands.ok("click_button", { name: "Actions menu" });
  await hands.ok("click_button", { name: "Delete" });
  assert.match((await pending(hands, "click_button", { name: "Delete" })).summary, /^Delete 1 /);
  assert.deepEqual(proxy.seen.filter(({ method }) => /unlink/.test(method)), []);
  assert.equal(await count("res.partner.category", [["id", "=", id]]), 1);
});
