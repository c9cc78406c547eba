import assert from "node:assert/strict";
import { appsHost, atTerminal, byCard, pending } from "../support/approvals.ts";
import { F } from "../support/fixture.ts";
import { assertHas, Hands } from "../support/hands.ts";
import { idOf, rows, rpc } from "../support/odoo.ts";

Deno.test("a module is installed and uninstalled through approval", async () => {
  await using hands = await Hands.start({ client: appsHost() });
  const modules = [F.smallModule];
  const state = async () => (await rows("ir.module.module", [["name", "=", F.smallModule]], "state"))[0].state;
  assertHas((await hands.ok("odoo_apps", { action: "list" })).modules, '"name":"stock"');
  await hands.fails("not_found", "odoo_apps", { action: "install", modules: ["no_such_module"] });
  await hands.fails("bad_argument", "odoo_apps", { action: "uninstall", modules });

  const wide = await pending(hands, "odoo_apps", { action: "uninstall", modules: ["product"] });
  for (const name of ["sale", "stock", "sale_stock"]) {
    assert.ok(wide.also.includes(name) && wide.card.also.includes(name));
  }
  assert.ok(!wide.also.includes("mail"));
  await hands.fails("forbidden", ...byCard(wide, false));

  await hands.fails("forbidden", ...byCard(await pending(hands, "odoo_apps", { action: "install", modules }), false));
  const args = [[await idOf("ir.module.module", F.smallModule)]];
  await pending(hands, "orm_call", { model: "ir.module.module", method: "button_immediate_install", args });

  const install = await pending(hands, "odoo_apps", { action: "install", modules, reason: "To try it" });
  assert.equal(await state(), "uninstalled");
  assertHas((await hands.ok(...byCard(install, true))).changes, `installed ${F.smallModule}`);
  assert.equal(await state(), "installed");
  const uninstall = await pending(hands, "odoo_apps", { action: "uninstall", modules });
  assert.match((await atTerminal(hands, uninstall.id, "y")).out, /Done. uninstalled/);
  assert.equal(await state(), "uninstalled");
  await hands.ok("odoo_approval", { id: uninstall.id });
  await hands.ok("open_menu", { path: F.quotations });
  assert.equal(await rpc("ir.module.module", "search_count", [[["state", "=like", "to %"]]]), 0);
});
