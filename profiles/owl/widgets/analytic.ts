/** The analytic distribution. Odoo 16 draws a table for each plan; later versions a column. */
import { all, shown } from "../../../src/page/dom.ts";
import type { Control } from "../../profile.ts";
import { hasTemplate, type Node, raw } from "../tree.ts";
import type { AnalyticDistribution, AutoComplete } from "../types/components.ts";
import { autocomplete, behind, isAutocomplete, type Reader, type Widget } from "../widget.ts";

const source = { model: "account.analytic.account", domain: [], context: {} };

/** The account that an autocomplete of the popup holds, and the plan that it picks from. */
function planAndAccountOf(
  component: AnalyticDistribution,
  box: Node<AutoComplete>,
): { plan: number; account?: number } {
  const table = box.el.closest("table[id^=plan_]");
  if (table) {
    const plan = Number(table.id.slice("plan_".length));
    const tag = raw(component.list[plan].distribution).find((tag) => String(tag.id) === box.props.id);
    return { plan, account: tag?.analytic_account_id };
  }
  const cell = box.el.closest("td")!;
  const account = raw(component.state.formattedData)[Number(cell.parentElement?.id)]?.analyticAccounts[cell.cellIndex];
  return { plan: account?.planId, account: account?.accountId };
}

function partOf(widget: Widget, popup: Element, component: AnalyticDistribution): Control | undefined {
  const { dialect, nodes, part } = widget;
  const boxes = nodes.filter(isAutocomplete)
    .map((box) => ({ box, row: box.el.closest("tr"), ...planAndAccountOf(component, box) }));
  if (part?.account) {
    const { row } = boxes.find(({ account }) => account === part.account) ?? {};
    const input = shown(row, ".o_analytic_percentage input, [name=percentage] input");
    return input && { kind: "text", input };
  }
  const isBlank = (row: Element | null): boolean => !boxes.some((other) => other.row === row && other.account);
  const free = boxes.find(({ plan, row }) => plan === part?.plan && isBlank(row));
  if (free) return { kind: "autocomplete", ...autocomplete(dialect, free.box), ...source };
  return behind(shown(popup, ".o_field_x2many_list_row_add a"), "add a line for that plan");
}

export const distribution: Reader = (widget) => {
  const component = widget.nodes.find(hasTemplate("analytic.AnalyticDistribution"))?.component;
  if (!component) return undefined;
  const popup = shown(widget.el, ".analytic_distribution_popup");
  if (!popup) return behind(shown(widget.el, ".o_input_dropdown"), "open the distribution");
  if (widget.part) return partOf(widget, popup, component) ?? { kind: "unknown" };
  const filled = widget.nodes.filter(isAutocomplete).filter((box) => planAndAccountOf(component, box).account);
  const rows = new Set(filled.map(({ el }) => el.closest("tr")));
  const remove = [...rows].flatMap((row) => all(row, ".fa-trash-o"));
  return { kind: "distribution", source, remove, close: popup.querySelector(".popupButtons .fa-close")! };
};
