/** The orders of Odoo 18 and later, which are records under the server's field names. A new one has a text as its id. */
import type { Link } from "../profile.ts";
import type { Order, OrderLine } from "../register.ts";
import { type PosDialect, store } from "./dialect.ts";
import { linkOf } from "./local_orders.ts";

export interface RelatedLine {
  uuid: string;
  product_id: { id: number; display_name: string; tracking: string };
  full_product_name?: string;
  qty: number;
  price_unit: number;
  discount?: number;
  pack_lot_ids: { lot_name: string }[];
}

export interface RelatedOrder {
  id: number | string;
  uuid: string;
  pos_reference: string;
  finalized: boolean;
  partner_id?: Link;
  table_id?: { table_number: number };
  to_invoice?: boolean;
  lines: RelatedLine[];
  payment_ids: { uuid: string; payment_method_id: Link; amount: number }[];
  uiState: { selected_orderline_uuid?: string; lineToRefund: Record<string, { qty: number }> };
}

interface Store {
  selectedOrderUuid?: string;
  models: Record<"pos.order", { getAll(): RelatedOrder[]; getBy(key: "uuid", value?: string): RelatedOrder }>;
  pendingOrder: { write: Set<unknown> };
}

/** How a version works out its amounts. */
export interface Amounts<Own, Line> {
  ofOrder(order: Own): Pick<Order, "total" | "tax" | "due">;
  ofLine(line: Line): number;
}

const orders = (): Store["models"]["pos.order"] => store<Store>().models["pos.order"];

const isUnsent = ({ id, finalized }: RelatedOrder): boolean =>
  finalized && (typeof id !== "number" || store<Store>().pendingOrder.write.has(id));

export function relatedOrders<Own, Line>(amounts: Amounts<Own, Line>): Omit<PosDialect, "cardIds"> {
  const lineOf = ({ uiState }: RelatedOrder, line: RelatedLine): OrderLine => ({
    key: line.uuid,
    product: { id: line.product_id.id, name: line.full_product_name || line.product_id.display_name },
    qty: line.qty,
    price: line.price_unit,
    discount: line.discount ?? 0,
    total: amounts.ofLine(line as Line),
    lots: /lot|serial/.test(line.product_id.tracking) ? line.pack_lot_ids.map(({ lot_name }) => lot_name) : undefined,
    isSelected: line.uuid === uiState.selected_orderline_uuid,
  });
  return {
    current: () => orders().getBy("uuid", store<Store>().selectedOrderUuid),
    all: () => orders().getAll(),
    read: (order: RelatedOrder) => ({
      key: order.uuid,
      id: typeof order.id === "number" && !isUnsent(order) ? order.id : undefined,
      reference: order.pos_reference,
      domain: [["uuid", "=", order.uuid]],
      isPaid: order.finalized,
      partner: order.partner_id ? linkOf(order.partner_id) : null,
      table: order.table_id && String(order.table_id.table_number),
      toInvoice: Boolean(order.to_invoice),
      ...amounts.ofOrder(order as Own),
      lines: order.lines.map((line) => lineOf(order, line)),
      payments: order.payment_ids.map((it) => ({
        key: it.uuid,
        method: linkOf(it.payment_method_id),
        amount: it.amount,
      })),
    }),
    unsent: () => orders().getAll().filter(isUnsent).map(({ uuid }) => uuid),
    toRefund: ({ uiState }: RelatedOrder, key) => uiState.lineToRefund[key]?.qty ?? 0,
  };
}
