import * as buttons from "../odoo/actions/buttons.ts";
import { count, name, timeout } from "./arguments.ts";
import { defineAction } from "./tool.ts";

export const clickButton = defineAction({
  name: "click_button",
  description: "Click any control, tab or stage by technical name or label, in the top dialog if one is open. " +
    "Also new, save, discard, ok, cancel, close. line: its row. nth: which twin, from 0. file: for its file chooser.",
  input: { name, line: count.optional(), nth: count.optional(), file: name.optional(), timeout },
  effect: "destroys",
  answersRefusal: true,
  run: buttons.clickButton,
});

export const actionMenu = defineAction({
  name: "action_menu",
  description: "Choose an entry of the cog, Actions or Print menu, such as Delete or Duplicate.",
  input: { item: name, timeout },
  effect: "destroys",
  run: (screen, { item }) => buttons.actionMenu(screen, item),
});
