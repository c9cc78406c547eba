import { create } from "./odoo.ts";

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
