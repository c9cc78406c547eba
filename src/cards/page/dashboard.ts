import type { ApprovalView, Board, DashboardCard } from "../../core/cards.ts";
import { actions, button, type Child, empty, h, header } from "./dom.ts";
import { Format } from "./format.ts";
import type { Host } from "./host.ts";

/** The chart is a table, so that a screen reader can read it. */
function chart({ title, bars }: Board["chart"], format: Format): HTMLElement {
  if (!bars.length) return empty("No records yet.");
  const most = Math.max(...bars.map(({ count }) => count));
  const row = ({ label, count }: Board["chart"]["bars"][0]): HTMLElement => {
    const bar = h("div", { class: "bar" });
    bar.style.width = `${100 * count / most}%`;
    const cells = [h("td", {}, bar), h("td", { class: "number" }, format.number(count))];
    return h("tr", {}, h("th", { scope: "row" }, label), cells);
  };
  return h("table", { class: "chart" }, h("caption", { class: "muted" }, title), h("tbody", {}, bars.map(row)));
}

export function dashboard(card: DashboardCard, host: Host): Child {
  const { name, refreshed_at, url, boards, note } = card;
  const approvals = card.approvals.filter(({ expires }) => Date.parse(expires) > Date.now());
  const format = new Format(card);
  const money = (amount: number, name: string): string => {
    const currency = card.currencies.find((currency) => currency.name === name);
    // Two currencies of one symbol would look alike.
    const isClear = currency && card.currencies.filter(({ symbol }) => symbol === currency.symbol).length === 1;
    return format.money(
      amount,
      isClear ? currency : { name, symbol: name, position: "after", decimals: currency?.decimals ?? 2 },
    );
  };
  const figure = ({ label, filter = label, count, amounts = [] }: Board["figures"][0]): HTMLElement =>
    h(
      "div",
      {},
      h("strong", {}, format.number(count)),
      h("span", { class: "muted" }, filter),
      amounts.map(({ amount, currency }) => h("span", {}, money(amount, currency))),
    );
  const board = ({ app, url, figures, chart: bars }: Board): HTMLElement =>
    h(
      "section",
      {},
      h("h2", {}, host.link(url, app)),
      h("div", { class: "figures" }, figures.map(figure)),
      chart(bars, format),
    );
  const waiting = ({ approval: { id }, summary, expires }: ApprovalView): HTMLElement =>
    h(
      "li",
      {},
      button(id, summary, () => host.load("odoo_approval", { id }, id), { class: "link" }),
      h("span", { class: "muted" }, `until ${format.time(expires)}`),
    );
  const refresh = button("refresh", "Refresh", () => host.load("odoo_dashboard", { name }));
  return [
    header(
      name,
      `${card.db} · refreshed ${format.time(refreshed_at)}`,
      actions(host.link(url, "Open in Odoo"), refresh),
    ),
    note && h("p", { class: "banner" }, note),
    approvals.length > 0 &&
    h("section", {}, h("h2", {}, "Pending approvals"), h("ul", { class: "records" }, approvals.map(waiting))),
    boards.length
      ? h("div", { class: "boards" }, boards.map(board))
      : empty("No such app is installed, or you may not read it."),
  ];
}
