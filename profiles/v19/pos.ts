import type { PosDialect } from "../pos/dialect.ts";
import { relatedOrders } from "../pos/related_orders.ts";

export const v19Pos: PosDialect = {
  ...relatedOrders<Record<"priceIncl" | "amountTaxes" | "remainingDue", number>, { priceIncl: number }>({
    ofOrder: (order) => ({ total: order.priceIncl, tax: order.amountTaxes, due: order.remainingDue }),
    ofLine: (line) => line.priceIncl,
  }),
  cardIds: ({ templateId }) => [templateId],
};
