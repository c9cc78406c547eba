/** The settings form, whose tabs are apps and whose fields lie in sections. Odoo 16 writes both as plain HTML. */
import { allShown, squeeze } from "../../src/page/dom.ts";

export const APP = "app, div.app_settings_block";

export function appLinks(within: Element | undefined): HTMLElement[] {
  return allShown(within, ".settings_tab .tab");
}

export function sectionOf(field: Element): string | undefined {
  const block = field.closest("block, .o_settings_container");
  if (!block || block.tagName === "block") return squeeze(block?.getAttribute("title")) || undefined;
  let before = block.previousElementSibling;
  while (before && before.tagName !== "h2") before = before.previousElementSibling;
  return squeeze(before?.textContent) || undefined;
}

/** The title of a `<setting>` is the label of its first field. */
export function settingTitle(field: Element): string | null | undefined {
  return field.matches("setting > field:first-child") ? field.parentElement?.getAttribute("string") : undefined;
}
