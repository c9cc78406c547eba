import * as buttons from "../odoo/actions/buttons.ts";
import { count, name, timeout } from "./arguments.ts";
import { defineAction } from "./tool.ts";

export const clickButton = defineAction({
  name: "click_button",
  description: "Click a button, tab or stage by technical name or label, in the top dialog if one is open. " +
    "Also new, save, discard, ok, cancel, close. line: the row that it is in.",
  input: { name, line: count.optional(), timeout },
  effect: "destroys",
  answersRefusal: true,
  run: (screen, { name, line }) => buttons.clickButton(screen, name, line),
});

export const actionMenu = defineAction({
  name: "action_menu",
  description: "Choose an entry of the cog, Actions or Print menu, such as Delete or Duplicate.",
  input: { item: name, timeout },
  effect: "destroys",
  run: (screen, { item }) => buttons.actionMenu(screen, item),
});
