/** The orders of Odoo 16 and 17, which have classes of their own, and wait in `localStorage` once they are paid. */
import type { Link } from "../profile.ts";
import type { Order, OrderLine } from "../register.ts";
import { type PosDialect, store } from "./dialect.ts";

interface LocalLine {
  id: number;
  product: { id: number; tracking: string };
  quantity: number;
  discount: number;
  selected: boolean;
  pack_lot_lines?: { lot_name: string | null }[] | false;
  get_full_product_name(): string;
  get_unit_price(): number;
  get_price_with_tax(): number;
}

interface LocalOrder {
  uid: string;
  name: string;
  backendId?: number;
  finalized: boolean;
  locked?: boolean;
  partner: Link | null;
  to_invoice: boolean;
  orderlines: LocalLine[];
  paymentlines: { cid: string; payment_method: Link; amount: number }[];
  getTable?(): { name: string } | null;
  get_total_with_tax(): number;
  get_total_tax(): number;
  get_due(): number;
}

interface Store {
  orders: LocalOrder[];
  get_order(): LocalOrder | null;
  db: { get_orders(): { id: string }[] };
  validated_orders_name_server_id_map: Record<string, number>;
  toRefundLines: Record<string, { qty: number }>;
}

export const linkOf = ({ id, name }: Link): Link => ({ id, name });

function lineOf(line: LocalLine): OrderLine {
  const lots = [...line.pack_lot_lines || []].flatMap(({ lot_name }) => lot_name ?? []);
  return {
    key: String(line.id),
    product: { id: line.product.id, name: line.get_full_product_name() },
    qty: line.quantity,
    price: line.get_unit_price(),
    discount: line.discount,
    total: line.get_price_with_tax(),
    lots: line.product.tracking === "none" ? undefined : lots,
    isSelected: line.selected,
  };
}

function read(order: LocalOrder): Order {
  return {
    key: order.uid,
    id: order.backendId ?? store<Store>().validated_orders_name_server_id_map[order.name],
    reference: order.name,
    domain: [["pos_reference", "=", order.name]],
    isPaid: Boolean(order.finalized || order.locked),
    partner: order.partner ? linkOf(order.partner) : null,
    table: order.getTable?.()?.name,
    toInvoice: order.to_invoice,
    total: order.get_total_with_tax(),
    tax: order.get_total_tax(),
    due: order.get_due(),
    lines: Array.from(order.orderlines, lineOf),
    payments: Array.from(order.paymentlines, (it) => ({
      key: it.cid,
      method: linkOf(it.payment_method),
      amount: it.amount,
    })),
  };
}

export const localOrders: PosDialect = {
  current: () => store<Store>().get_order(),
  all: () => [...store<Store>().orders],
  read,
  unsent: () => store<Store>().db.get_orders().map(({ id }) => id),
  toRefund: (_order, key) => store<Store>().toRefundLines[key]?.qty ?? 0,
  cardIds: ({ id }) => [id],
};
