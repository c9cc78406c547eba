import { F, ORDER } from "../support/fixture.ts";
import { BUNDLE } from "../support/hands.ts";

const remove = async (server, options) => [
  await server.call("action_menu", { item: "Delete" }),
  await server.call("click_button", { name: "ok" }, options),
];

const TASKS = {
  async A(server) {
    await server.call("open_menu", { path: F.quotations });
    await server.call("fill_form", { new: true, values: ORDER });
    await server.call("click_button", { name: F.confirm });
  },
  async B(server) {
    await remove(server, { fails: true });
    for (const name of F.cancel) await server.call("click_button", { name });
    await remove(server);
  },
  async C(server) {
    await server.call("open_menu", { path: F.products });
    await server.call("click_row", { index_or_text: F.product.name });
    if (F.showCost) await server.call(...F.showCost);
  },
};

/** As it comes: all tools, and the recording with its screenshots. */
export const ours = {
  name: "odoo-hands",
  launch: ({ browser }) => ({
    command: Deno.execPath(),
    args: ["run", "-A", BUNDLE, "--headless", "--browser", browser],
  }),
  logIn: (server) => server.call("open_menu", { path: F.contacts }),
  run: (server, task) => TASKS[task](server),
};
