import type { Related, SummaryCard } from "../../core/cards.ts";
import { type Child, empty, facts, h, header } from "./dom.ts";
import { Format } from "./format.ts";
import type { Host } from "./host.ts";
import { table } from "./table.ts";

export function summary(card: SummaryCard, host: Host): Child {
  const { name, title, record_id, record_url, columns, records: [row], related } = card;
  const format = new Format(card);
  const section = (lines: Related): HTMLElement => {
    const { label, total, records: { length } } = lines;
    const count = length < total ? `${length} of ${format.number(total)}` : `${total}`;
    const heading = h("h2", {}, label, h("span", { class: "muted" }, count));
    return h("section", {}, heading, table(host, format, lines.model, lines));
  };
  return [
    header(name, `${title} · ${record_id}`, host.link(record_url, "Open in Odoo")),
    columns.length
      ? facts(columns.map((column) => [column.label, format.value(column, row, card)]))
      : empty("This record has nothing but its name."),
    related.map(section),
  ];
}
