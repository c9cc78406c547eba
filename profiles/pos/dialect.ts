/** What each version's Point of Sale has of its own. Its store is the global `posmodel`. */
import type { Order, Variant } from "../register.ts";

/** An order of the store. Only the dialect that gave it knows its shape. */
export type StoredOrder = object;

export interface PosDialect {
  current(): StoredOrder | null | undefined;
  /** Those that the browser holds, paid or not. */
  all(): StoredOrder[];
  read(order: StoredOrder): Order;
  /** The keys of the orders that are paid, and have not reached the server. */
  unsent(): string[];
  /** How much of a line has been chosen for a refund. */
  toRefund(order: StoredOrder, key: string): number;
  /** The ids that the card of a product may have, the likeliest first. */
  cardIds(variant: Variant): number[];
}

export const store = <T>(): T => Reflect.get(globalThis, "posmodel");
