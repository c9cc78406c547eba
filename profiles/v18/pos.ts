import type { PosDialect } from "../pos/dialect.ts";
import { relatedOrders } from "../pos/related_orders.ts";

type Order = Record<"get_total_with_tax" | "get_total_tax" | "get_due", () => number>;

export const v18Pos: PosDialect = {
  ...relatedOrders<Order, { get_price_with_tax(): number }>({
    ofOrder: (order) => ({ total: order.get_total_with_tax(), tax: order.get_total_tax(), due: order.get_due() }),
    ofLine: (line) => line.get_price_with_tax(),
  }),
  // One variant stands for all of its template.
  cardIds: ({ id, siblings }) => [id, ...siblings],
};
