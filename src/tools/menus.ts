import * as menus from "../crawl/check_menus.ts";
import type { CheckedMenu } from "../crawl/places.ts";
import { flag, name } from "./arguments.ts";
import { defineAction } from "./tool.ts";

export const checkMenus = defineAction({
  name: "check_menus",
  description: "Open every menu under path (default: all) and list those that fail. " +
    "deep: also each view, filter, tab and report, a record and a new form.",
  toolset: "testing",
  more: "Check one app or branch at a time with path.",
  input: { path: name.optional(), deep: flag },
  isStep: () => false,
  run: (screen, request, call) =>
    menus.checkMenus(screen, request, call.session, (call.reached ??= []) as CheckedMenu[]),
});
