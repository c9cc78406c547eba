import * as menus from "../odoo/actions/check_menus.ts";
import { name } from "./arguments.ts";
import { defineAction } from "./tool.ts";

export const checkMenus = defineAction({
  name: "check_menus",
  description: "Open every menu under path (default: all) and list those that fail.",
  toolset: "testing",
  more: "Check one app or branch at a time with path.",
  input: { path: name.optional() },
  isStep: () => false,
  run: (screen, { path }, call) => menus.checkMenus(screen, path, (call.reached ??= []) as menus.CheckedMenu[]),
});
