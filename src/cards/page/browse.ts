import type { BrowseCard } from "../../core/cards.ts";
import { actions, button, type Child, empty, h, header } from "./dom.ts";
import { Format } from "./format.ts";
import type { Host } from "./host.ts";
import { table } from "./table.ts";

export function browse(card: BrowseCard, host: Host): Child {
  const { model, title, domain, limit, offset, order, total, records } = card;
  const fields = card.has_given_fields ? card.fields : undefined;
  const format = new Format(card);
  const load = (change: object): Promise<void> =>
    host.load("odoo_search_read", { model, domain, fields, limit, offset, order, show_ui: true, ...change });
  const [, by, direction] = order?.match(/^\s*(\w+)\s*(desc)?/i) ?? [];
  const sorting = { by, isDescending: Boolean(direction), sort: (order: string) => load({ order, offset: 0 }) };
  const end = offset + records.length;
  const range = records.length ? `${format.number(offset + 1)}–${format.number(end)} of ${format.number(total)}` : "";
  return [
    header(title, `${format.number(total)} ${total === 1 ? "record" : "records"}`),
    records.length
      ? table(host, format, model, card, sorting)
      : empty(total ? "This page is empty." : "No record matches."),
    total > records.length && h(
      "footer",
      {},
      h("span", { class: "muted" }, range),
      actions(
        button("previous", "Previous", () => load({ offset: Math.max(0, Math.min(offset, total) - limit) }), {
          disabled: !offset,
        }),
        button("next", "Next", () => load({ offset: end }), { disabled: end >= total }),
      ),
    ),
  ];
}
