/**
 * The Point of Sale shows a receipt whether or not the server has the order. So an action that has paid an order, by
 * whatever button, is held against the database.
 */
import type { Order } from "../../../../profiles/register.ts";
import { failedWith, Failure } from "../../../core/failure.ts";
import type { Orm } from "../../client/orm.ts";
import { blockedBy, type Screen } from "../../screen/screen.ts";

type Pair = [number, string];

interface StoredOrder {
  id: number;
  state: string;
  partner_id: Pair | false;
  amount_total: number;
}

/** Half of the smallest coin of any currency. */
const SLACK = 0.0005;
const isNear = (a: number, b: number): boolean => Math.abs(a - b) < SLACK;

async function readStored(orm: Orm, { domain }: Order): Promise<StoredOrder | undefined> {
  const fields = ["state", "partner_id", "amount_total"];
  return (await orm.call<StoredOrder[]>("pos.order", "search_read", [domain, fields]))[0];
}

/** The first of `wanted` that none of `stored` stands for. Each of those stands for one. */
function unmatched<A, B>(wanted: A[], stored: B[], fits: (a: A, b: B) => boolean): A | undefined {
  const left = new Set(stored);
  return wanted.find((item) => !left.delete(left.values().find((other) => fits(item, other)) as B));
}

/** What the database has otherwise than the screen had, in words that follow "has". */
async function differenceOf(orm: Orm, order: Order, { id, partner_id, amount_total }: StoredOrder) {
  const [lines, payments] = await Promise.all([
    orm.call<{ product_id: Pair; qty: number; discount: number }[]>("pos.order.line", "search_read", [
      [["order_id", "=", id]],
      ["product_id", "qty", "discount"],
    ]),
    orm.call<{ payment_method_id: Pair; amount: number }[]>("pos.payment", "search_read", [
      [["pos_order_id", "=", id]],
      ["payment_method_id", "amount"],
    ]),
  ]);
  const line = unmatched(
    order.lines.filter(({ qty }) => qty),
    lines,
    (own, it) => own.product.id === it.product_id[0] && isNear(own.qty, it.qty) && isNear(own.discount, it.discount),
  );
  const payment = unmatched(
    order.payments.filter(({ amount }) => amount),
    payments,
    (own, it) => own.method.id === it.payment_method_id[0] && isNear(own.amount, it.amount),
  );
  if (order.partner && order.partner.id !== (partner_id && partner_id[0])) {
    return `${partner_id ? partner_id[1] : "no customer"}, not ${order.partner.name}`;
  }
  if (line) return `no line of ${line.qty} ${line.product.name} with a discount of ${line.discount}%`;
  if (payment) return `no payment of ${payment.amount} by ${payment.method.name}`;
  return isNear(amount_total, order.total) ? undefined : `a total of ${amount_total}, not ${order.total}`;
}

function waits(screen: Screen, { reference }: Order, cause: unknown): Failure {
  if (screen.connection.rpc.config.readOnly) {
    return new Failure("forbidden", `${reference} was not sent, and never will be: odoo-hands runs with --read-only.`);
  }
  const why = cause instanceof Failure && cause.code !== "unreachable" ? ` Odoo says: ${cause.message}` : "";
  return new Failure(
    failedWith(cause, "odoo_error") ? "odoo_error" : "unreachable",
    `The order ${reference} waits in the browser: the server is not known to hold it. Do not enter it again. The ` +
      `Point of Sale sends it later, and a result then says so. It is lost if the browser closes first.${why}`,
  );
}

/** `order` is the one from before the action, and `error` what the action failed with, if it did. */
async function requireStored(screen: Screen, order: Order, error?: unknown): Promise<void> {
  const orm = screen.orm.quiet;
  const now = await screen.profile.order(order.key).catch(() => undefined);
  if (now && !now.isPaid) return;
  const stored = await readStored(orm, order).catch((failure) => {
    if (now) throw waits(screen, order, error ?? failure);
  });
  const isPaid = stored && !["draft", "cancel"].includes(stored.state);
  // An order that has gone unpaid was deleted, or the Point of Sale was left.
  if (!isPaid && !now && !screen.scene.location.unsent_orders) return;
  if (!stored || (!isPaid && screen.scene.location.unsent_orders)) throw waits(screen, order, error);
  const subject = `The server's pos.order ${stored.id}`;
  if (!isPaid) throw new Failure("invalid", `${subject} is ${stored.state}, though the screen shows it as paid.`);
  const difference = await differenceOf(orm, order, stored);
  if (difference) throw new Failure("invalid", `${subject} is paid, but has ${difference}.`);
  if (error instanceof Failure) error.message += ` ${subject} is paid all the same: do not enter it again.`;
}

/** Runs an action. In the Point of Sale it fails unless the server holds the order that it has paid. */
export async function confirmingPayment<T>(screen: Screen, action: () => Promise<T>): Promise<T> {
  const order = screen.has("register") && !screen.tab.dialog ? await screen.profile.order() : undefined;
  if (!order || order.isPaid || !order.lines.length) return await action();
  const result = await action().catch(async (error) => {
    if (!screen.signal.aborted && !screen.tab.dialog) await requireStored(screen, order, error);
    else if (failedWith(error, "timeout")) error.message += " If the order was validated, it may wait in the browser.";
    throw error;
  });
  if (!screen.tab.dialog) await requireStored(screen, order);
  return result;
}

/** For a click on Validate, which the Point of Sale may ignore without a word. */
export async function requireValidated(screen: Screen): Promise<void> {
  const order = screen.scene.location.screen === "payment" ? await screen.profile.order() : undefined;
  if (!order || order.isPaid) return;
  if (screen.dialog) throw blockedBy(screen.dialog);
  const why = isNear(order.due, 0) ? "It gave no reason." : `${order.due.toFixed(2)} is still due: add to payment_ids.`;
  throw new Failure("invalid", `Odoo did not validate the order. ${why}`);
}
