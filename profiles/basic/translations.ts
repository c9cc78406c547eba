import { shown } from "../../src/page/dom.ts";
import { modals } from "../legacy/tree.ts";
import type { TreeNode } from "../legacy/widget.ts";
import type { Translations } from "../screens.ts";

/** From 13 on they are in a dialog. Before, Odoo opens a list of `ir.translation`. */
export function translationsIn(widgets: TreeNode[]): Translations | undefined {
  const modal = modals().at(-1);
  const dialog = widgets.map(Object).find(({ userLanguageValue, data }) => userLanguageValue !== undefined && data);
  const terms: { id: number; lang: string; langName: string }[] | undefined = dialog?.data;
  const save = shown(modal, ".modal-footer .btn-primary");
  return terms && save && {
    terms: terms.flatMap(({ id, lang, langName }) => {
      const input = shown(modal, `[data-id="${id}"]`);
      return input ? { name: lang, label: langName, input } : [];
    }),
    save,
  };
}
