/** Odoo 14: 13 with a control panel and a chatter in OWL 1. */
import { all, shown, squeeze } from "../../src/page/dom.ts";
import { basicDialect } from "../basic/dialect.ts";
import { isController } from "../basic/fields.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { type MenuItem, type SearchMenus, searchMenus } from "../legacy/search_menus.ts";
import { viewWidgets } from "../legacy/tree.ts";
import type { TreeNode } from "../legacy/widget.ts";
import { walkOwl1 } from "../owl/tree.ts";
import type { Component } from "../owl/types/components.ts";
import type { SearchBar } from "../profile.ts";
import { v12Shell } from "../v12/dialect.ts";
import { facetsIn, nameInView, searchArch } from "../v13/dialect.ts";
import { v16 } from "../v16/dialect.ts";

interface Filter {
  id: number;
  type: string;
  name?: string;
  description: string;
  isActive: boolean;
  fieldName: string;
  defaultOptionId?: string;
  options?: { id: string; description: string; isActive: boolean }[];
}

interface Searching {
  searchModel?: { get(what: "filters", fits: (filter: Filter) => boolean): Filter[] };
  _controlPanelWrapper?: Component;
}

const KINDS: Record<string, MenuItem["kind"]> = { filter: "filter", groupBy: "group_by", favorite: "favorite" };

function panelIn(widgets: TreeNode[]) {
  const { searchModel, _controlPanelWrapper: wrapper } = widgets.find(isController) as Searching | undefined ?? {};
  if (!searchModel || !wrapper) return undefined;
  const nodes = walkOwl1(wrapper, []).map(({ el, component }) => ({ el, own: Object(component) }));
  return { filters: searchModel.get("filters", () => true) ?? [], nodes };
}

export function searchBarIn(widgets: TreeNode[]): SearchBar | undefined {
  const { filters = [], nodes = [] } = panelIn(widgets) ?? {};
  const bar = nodes.find(({ own }) => own.autoCompleteSources);
  const input = shown(bar?.el, ".o_searchview_input");
  if (!bar || !input) return undefined;
  const fields = filters.filter(({ type }) => type === "field");
  const sources: { id: number; filterId: number; label?: string; active: boolean }[] = bar.own.state.sources;
  const entries = all(bar.el, ".o_searchview_autocomplete > li");
  return {
    input,
    facets: facetsIn(bar.el),
    fields: fields.map(({ fieldName, description }) => ({ name: fieldName, label: description })),
    choices: sources.flatMap(({ filterId, label, active }, index) => {
      const name = fields.find(({ id }) => id === filterId)?.fieldName;
      return name && active && entries[index] ? { name, value: label, el: entries[index] } : [];
    }),
  };
}

export function menusIn(widgets: TreeNode[], arch: string | undefined): SearchMenus | undefined {
  const panel = panelIn(widgets);
  if (!panel) return undefined;
  const items = panel.filters.filter(({ type }) => type in KINDS).map((filter): MenuItem => {
    const { type, isActive: active, fieldName: field, defaultOptionId: usualOption } = filter;
    const title = squeeze(filter.description);
    const options = filter.options?.map(({ id, description, isActive }) => (
      { id, title: squeeze(String(description)), active: isActive }
    ));
    return {
      kind: KINDS[type],
      name: filter.name ?? nameInView(arch, title),
      title,
      field,
      active,
      options,
      usualOption,
    };
  });
  const groupable = panel.nodes.find(({ el, own }) => el.matches(".o_group_by_menu") && Array.isArray(own.fields))?.own
    .fields;
  return { items, groupable: groupable ?? [], groupedBy: [] };
}

/** Whether OWL 1 has something to draw. */
export function isDrawing(): boolean {
  return Reflect.get(globalThis, "owl")?.Component.scheduler.tasks.length > 0;
}

export const v14Chatter: Dialect["chatter"] = {
  ...v16.chatter,
  root: ".o_Chatter",
  tracking: ".o_Message_trackingValue",
  feedback: ".o_ActivityMarkDonePopover_feedback",
  confirmDone: ".o_ActivityMarkDonePopover_doneButton",
  showFiles: ".o_ChatterTopbar_buttonAttachments",
  file: ".o_AttachmentBox :is(.o_Attachment, .o_AttachmentCard, .o_AttachmentImage)",
  fileInput: ".o_AttachmentBox .o_FileUploader_input",
};

export const v14: Dialect = basicDialect({
  ...v12Shell,
  profile: "odoo14",
  busy: () => isDrawing() ? "Odoo to draw the screen" : undefined,
  chatter: v14Chatter,
  searchBarIn,
  ...searchMenus((layer) => menusIn(viewWidgets(v14, layer), searchArch())),
});
