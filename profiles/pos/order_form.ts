/** The order on the screen, as a form of `pos.order`. */
import { all, allShown, shown, wordsOf } from "../../src/page/dom.ts";
import type { Control, Field, FieldOwner, FieldRef, Table, Value } from "../profile.ts";
import type { Order, OrderLine, Payment } from "../register.ts";
import type { PosDialect, StoredOrder } from "./dialect.ts";
import { currentScreen, namedButton, ticketScreen } from "./screens.ts";

const field = (name: string, label: string, type: string, value: Value, more?: Partial<Field>): Field => (
  { name, label, type, value, ...more }
);

function storedOrder(dialect: PosDialect): StoredOrder | undefined {
  const { name } = currentScreen();
  if (name !== "orders") return /products|payment|receipt/.test(name) && dialect.current() || undefined;
  const list = ticketScreen();
  return (list?.getSelectedSyncedOrder ?? list?.getSelectedOrder)?.call(list) ?? undefined;
}

/** That of the cashier, or the one that is selected in the list of orders. */
export function shownOrder(dialect: PosDialect): Order | undefined {
  const order = storedOrder(dialect);
  return order && dialect.read(order);
}

const isLocked = (order: Order): boolean => order.isPaid || currentScreen().name === "orders";

function lineFields(dialect: PosDialect, order: Order, line: OrderLine): Field[] {
  const readonly = isLocked(order);
  const stored = order.isPaid && currentScreen().name === "orders" && storedOrder(dialect);
  const lots = line.lots?.join(", ") ?? null;
  return [
    field("product_id", "Product", "many2one", line.product, { readonly: true }),
    field("qty", "Quantity", "float", line.qty, { readonly, aliases: ["Qty"] }),
    field("price_unit", "Unit Price", "float", line.price, { readonly, aliases: ["Price"] }),
    field("discount", "Discount (%)", "float", line.discount, { readonly, aliases: ["Discount"] }),
    field("pack_lot_ids", "Lot/Serial Number", "char", lots || null, { readonly: readonly || lots === null }),
    field("price_subtotal_incl", "Subtotal", "monetary", line.total, { readonly: true }),
    ...stored ? [field("to_refund", "To Refund", "float", dialect.toRefund(stored, line.key))] : [],
  ];
}

const paymentFields = (order: Order, { method, amount }: Payment): Field[] => [
  field("payment_method_id", "Payment Method", "many2one", method, { readonly: true }),
  field("amount", "Amount", "monetary", amount, { readonly: isLocked(order) }),
];

const tables = (): { key: string; label: string; el: Element }[] =>
  allShown(document, ".floor-screen .floor-map .table").map((el) => {
    const label = wordsOf(el.querySelector(".label"));
    return { key: label, label, el };
  });

function orderFields(order: Order): Field[] {
  const readonly = isLocked(order);
  // The receipt has them in its own words.
  const lines = { readonly, role: "lines", offscreen: currentScreen().name === "receipt" } as const;
  const amount = (name: string, label: string, value: number): Field =>
    field(name, label, "monetary", value, { readonly: true });
  return [
    ...order.table ? [field("table_id", "Table", "selection", order.table, { readonly: true })] : [],
    field("partner_id", "Customer", "many2one", order.partner, { readonly }),
    field("lines", "Order Lines", "one2many", order.lines.length, lines),
    field("payment_ids", "Payments", "one2many", order.payments.length, lines),
    field("to_invoice", "Invoice", "boolean", order.toInvoice, { readonly }),
    amount("amount_tax", "Taxes", order.tax),
    amount("amount_total", "Total", order.total),
    ...readonly ? [] : [amount("amount_due", "Remaining", order.due), field("barcode", "Barcode", "char", null)],
  ];
}

export function fieldsOf(dialect: PosDialect, { row }: FieldOwner): Field[] {
  if (currentScreen().name === "floor") {
    const options = tables().map(({ key, label }) => ({ key, label }));
    return row ? [] : [field("table_id", "Table", "selection", null, { options })];
  }
  const order = shownOrder(dialect);
  if (!order || !row) return order ? orderFields(order) : [];
  const [line, payment] = [order.lines[row.line], order.payments[row.line]];
  if (row.list === "lines") return line ? lineFields(dialect, order, line) : [];
  return row.list === "payment_ids" && payment ? paymentFields(order, payment) : [];
}

const ROWS: Record<string, string> = {
  lines: ":is(.product-screen, .ticket-screen) .orderline",
  payment_ids: ".payment-screen .paymentline:not(.electronic_payment)",
};

export function linesTable(dialect: PosDialect, list: string): Table | undefined {
  const order = list in ROWS ? shownOrder(dialect) : undefined;
  if (!order) return undefined;
  const drawn = allShown(document, ROWS[list]);
  const rows = list === "lines"
    ? order.lines.map((line) => ({ ...line, title: line.product.name, fields: lineFields(dialect, order, line) }))
    : order.payments.map((it) => ({ ...it, title: it.method.name, fields: paymentFields(order, it) }));
  return {
    model: list === "lines" ? "pos.order.line" : "pos.payment",
    columns: rows[0]?.fields.map(({ name, label }) => ({ name, label })) ?? [],
    total: rows.length,
    rows: rows.map(({ key, title, fields }, line) => ({
      key,
      title,
      cells: Object.fromEntries(fields.map(({ name, value }) => [name, value])),
      el: drawn[line],
      remove: shown(drawn[line], ".delete-button"),
    })),
  };
}

/** The way to a screen, unless it is the current one. */
function wayTo(screen: "products" | "payment"): Control | undefined {
  const opener = namedButton(screen === "payment" ? "payment" : "back");
  if (currentScreen().name === screen) return undefined;
  return opener ? { kind: "behind", opener, step: `go to the ${screen} screen` } : {
    kind: "unknown",
    why: `No button leads to the ${screen} screen, as when the order is empty.`,
  };
}

/** The last key of the numpad's first, second and third row chooses what it sets. */
const MODES = ["qty", "discount", "price_unit"];

function cellControl(dialect: PosDialect, { name }: FieldRef, list: string, line: number): Control {
  const row = allShown(document, ROWS[list])[line];
  const amount = shown(row, ".payment-amount");
  if (list === "payment_ids") {
    return wayTo("payment") ?? (amount ? { kind: "numpad", start: amount } : { kind: "unknown" });
  }
  if (name === "to_refund") return { kind: "numpad", start: row };
  const isSelected = shownOrder(dialect)?.lines[line]?.isSelected;
  const way = wayTo("products") ?? (!isSelected && { kind: "behind", opener: row, step: "select the line" } as const);
  if (way) return way;
  if (name === "pack_lot_ids") return { kind: "lots", opener: shown(row, ".line-lot-icon") };
  return { kind: "numpad", start: all(document, ".product-screen .numpad button")[4 * MODES.indexOf(name) + 3] };
}

export function control(dialect: PosDialect, ref: FieldRef): Control {
  const { name, row } = ref;
  if (row?.list) return cellControl(dialect, ref, row.list, row.line);
  const isOnOrders = currentScreen().name === "orders";
  const invoice = shown(document, ".js_invoice");
  switch (name) {
    case "table_id":
      return { kind: "choices", items: tables(), dropdowns: [] };
    case "partner_id":
      return {
        kind: "customer",
        opener: shown(document, ".set-partner, button.partner-button, .partner-button .button"),
      };
    case "to_invoice":
      return wayTo("payment") ?? (invoice ? { kind: "checkbox", box: invoice } : { kind: "unknown" });
    case "barcode":
      return wayTo("products") ?? { kind: "scanner" };
    case "lines":
      return !isOnOrders && wayTo("products") || { kind: "lines" };
    default:
      return !isOnOrders && wayTo("payment") || { kind: "lines" };
  }
}
