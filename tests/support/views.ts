import { F } from "./fixture.ts";
import { create, temporary } from "./odoo.ts";

/** Opens a record in a form view of the test's own. Its priority keeps it from becoming the model's default. */
export async function openInView(hands, model, id, arch) {
  const view_id = await create("ir.ui.view", { name: "Test", model, priority: 999, arch });
  const action = await create("ir.actions.act_window", {
    name: "Test",
    res_model: model,
    res_id: id,
    view_id,
    view_mode: "form",
  });
  await hands.ok("open_url", { path: `/web#action=${action}&id=${id}` });
}

/** Lets the contacts' salesperson be edited in several rows at once, where their own list does not. */
export async function multiEditableContacts(hands) {
  if (!F.hasPlainContactList) return;
  const arch = '<tree multi_edit="1"><field name="display_name"/><field name="user_id"/></tree>';
  await hands.ok("disconnect");
  return await temporary("ir.ui.view", { name: "Test", model: "res.partner", priority: 1, arch });
}
