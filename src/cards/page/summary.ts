import type { Column, Related, SummaryCard, Total } from "../../core/cards.ts";
import { type Child, empty, facts, h, header } from "./dom.ts";
import { Format } from "./format.ts";
import type { Host } from "./host.ts";
import { table } from "./table.ts";

export function summary(card: SummaryCard, host: Host): Child {
  const { name, title, record_url, columns, records: [row], related, totals, tabs, ribbons, warnings } = card;
  const format = new Format(card);
  const fact = (column: Column): [string, Child, boolean] => [
    column.label,
    format.value(column, row, card),
    ["text", "html"].includes(column.type),
  ];
  const total = ({ label, amount, currency = 0 }: Total): [string, Child] => [
    label,
    format.money(amount, card.currencies[currency]),
  ];
  /** What is on a tab, or on none. A list that has the tab's name shares its heading. The totals follow the last list. */
  const part = (tab?: string): Child => {
    const isHere = (item: { tab?: string }): boolean => item.tab === tab;
    const [lists, amounts] = [related.filter(isHere), totals.filter(isHere)];
    const between = (start?: number, end?: number): Child => {
      const here = columns.slice(start, end).filter(isHere);
      return here.length > 0 && facts(here.map(fact));
    };
    const drawn = (lines: Related, index: number): Child => [
      between(lists[index - 1]?.position, lines.position),
      lines.label !== tab && h("h3", {}, lines.label),
      table(host, format, lines.model, lines),
      lines.records.length < lines.total &&
      h("p", { class: "muted" }, `The first ${lines.records.length} of ${format.number(lines.total)}`),
    ];
    const sums = amounts.length > 0 && facts(amounts.map(total), "totals");
    const rest = between(lists.at(-1)?.position);
    const content = lists.length ? [lists.map(drawn), sums, rest] : [rest, sums];
    return content.some(Boolean) && h("section", { class: "part" }, tab && h("h2", {}, tab), content);
  };
  const parts = [undefined, ...tabs].map(part);
  return [
    header(
      name,
      title,
      ribbons.map((text) => h("span", { class: "badge" }, text)),
      host.link(record_url, "Open in Odoo"),
    ),
    warnings.map((text) => h("p", { class: "banner" }, text)),
    parts.some(Boolean) ? parts : empty("This record has nothing but its name."),
  ];
}
