/** The lines and payments of the order in the Point of Sale. Each is begun by a click on its product or method. */
import type { Field, FieldOwner } from "../../../../profiles/profile.ts";
import type { Order } from "../../../../profiles/register.ts";
import { badArgument, failedWith, Failure } from "../../../core/failure.ts";
import { allNamed, fold, pickByName } from "../../../core/matching.ts";
import { asNumber } from "../../../core/values.ts";
import { recordQueryOf } from "../../client/find_record.ts";
import { configure } from "../../fields/configurator.ts";
import { linesOf, reachControl } from "../../fields/locate.ts";
import { pressOnNumpad } from "../../fields/register/keys.ts";
import { bringUp, enterLots, lotsIn } from "../../fields/register/pickers.ts";
import { Screen, stillThere } from "../../screen/screen.ts";
import { type ChosenVariant, findVariant } from "./variants.ts";

type Values = Record<string, unknown>;

/** Sets the cells of a line. */
export type Fill = (screen: Screen, owner: FieldOwner, values: Values) => Promise<unknown>;

const cell = (name: string, label: string, ...aliases: string[]): Field => (
  { name, label, aliases, type: "many2one", value: null }
);
const [PRODUCT, METHOD] = [cell("product_id", "Product"), cell("payment_method_id", "Payment Method")];
const [QTY, LOTS] = [cell("qty", "Quantity"), cell("pack_lot_ids", "Lot/Serial Number")];

const keyOf = (values: Values, field: Field): string | undefined =>
  Object.keys(values).find((key) => allNamed(key, [field]).length);

const readOrder = async (screen: Screen): Promise<Order> => stillThere(await screen.profile.order(), "the order");

/** Runs `pick` on the value that begins the line, as the setting of a field. @returns its result, and the other values. */
async function pickFirst<T>(screen: Screen, values: Values, field: Field, pick: (value: unknown) => Promise<T>) {
  const given = keyOf(values, field) ?? badArgument(`A line here needs ${field.name}.`);
  await screen.emit("fieldBegun", given, field, field);
  const picked = await pick(values[given]);
  await screen.emit("fieldSet");
  const { [given]: _, ...others } = values;
  return { picked, others };
}

/** Clicks the card, and answers the dialogs that it opens. */
async function clickProduct(screen: Screen, variant: ChosenVariant, lots?: string[]): Promise<void> {
  const readPicker = () => screen.profile.productPicker(variant);
  const clearSearch = async (): Promise<void> => {
    if ((await readPicker()).text) {
      await screen.typeToSearch("The search box", async () => (await readPicker()).search, "");
    }
  };
  if (!await bringUp(screen, readPicker, variant.name)) {
    await clearSearch();
    throw new Failure("not_found", `This Point of Sale does not offer ${variant.name}.`);
  }
  await screen.click(`The product ${variant.name}`, async () => (await readPicker()).item);
  const offered = (await screen.profile.configurator())?.attributes.map(({ name }) => fold(name));
  const attributes = Object.entries(variant.attributes).filter(([name]) => offered?.includes(fold(name)));
  if (offered) await configure(screen, { layer: 0, name: PRODUCT.name }, Object.fromEntries(attributes));
  if (lots && await screen.profile.lotDialog()) await enterLots(screen, lots);
  screen.requireOnTop(0);
  await clearSearch();
}

/** A screen of its own for taking something back, so that the recording does not hear of it. */
const aside = ({ connection, deadline }: Screen): Screen => new Screen(connection, deadline);

async function orRemove(screen: Screen, list: string, line: number, work: Promise<unknown>): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!failedWith(error, "not_found", "ambiguous", "bad_argument", "readonly", "invalid") || screen.layer) {
      throw error;
    }
    await removeOrderLine(aside(screen), list, line);
    error.message += " The line was not added.";
    throw error;
  }
}

async function addProduct(screen: Screen, values: Values, fill: Fill): Promise<number> {
  const [qtyKey, lotsKey] = [keyOf(values, QTY), keyOf(values, LOTS)];
  const qty = qtyKey === undefined ? undefined : asNumber(QTY.name, values[qtyKey], false);
  const lots = lotsKey === undefined ? undefined : lotsIn(LOTS.name, values[lotsKey]);
  const before = await readOrder(screen);
  const { picked: variant, others } = await pickFirst(screen, values, PRODUCT, async (value) => {
    const variant = await findVariant(screen, value);
    await clickProduct(screen, variant, lots);
    return variant;
  });
  const { lines } = await readOrder(screen);
  const earlier = new Map(before.lines.map(({ key, qty }) => [key, qty]));
  const changed = lines.filter(({ key, qty }) => earlier.get(key) !== qty);
  const found = changed.find(({ product }) => product.id === variant.id) ?? changed[0];
  if (!found) throw new Failure("invalid", `Odoo added no line for ${variant.name}.`);
  const [line, had] = [lines.indexOf(found), earlier.get(found.key)];
  const owner = { layer: 0, row: { list: "lines", line } };
  if (had === undefined) {
    const wrong = found.product.id !== variant.id &&
      new Failure("invalid", `Odoo put ${found.product.name} on the line.`);
    await orRemove(screen, "lines", line, wrong ? Promise.reject(wrong) : fill(screen, owner, others));
    return line;
  }
  if (Object.keys(others).some((key) => key !== qtyKey)) {
    await fill(aside(screen), owner, { qty: had });
    const cure = "Add the line with the discount, price or lot before the plain one, or use set_field on that line.";
    throw new Failure(
      "invalid",
      `Odoo adds ${variant.name} to line ${line}, whose ${had} would get these values too. ${cure}`,
    );
  }
  if (qtyKey !== undefined) await fill(screen, owner, { [qtyKey]: had + Number(qty) });
  screen.journal.note(`Odoo merged ${variant.name} into line ${line}`);
  return line;
}

async function addPayment(screen: Screen, values: Values, fill: Fill): Promise<number> {
  const { length: line } = (await readOrder(screen)).payments;
  const { picked: name, others } = await pickFirst(screen, values, METHOD, async (value) => {
    const { name: text, id } = recordQueryOf(METHOD.name, value);
    const wanted = text ?? (await screen.orm.named("pos.payment.method", [id ?? 0]))[0].name;
    const method = async () => pickByName("payment method", wanted, await screen.profile.paymentMethods());
    const { name } = await method();
    await screen.click(`The payment method ${name}`, async () => (await method()).el);
    screen.requireOnTop(0);
    return name;
  });
  if (!(await readOrder(screen)).payments[line]) throw new Failure("invalid", `Odoo added no payment by ${name}.`);
  await orRemove(screen, "payment_ids", line, fill(screen, { layer: 0, row: { list: "payment_ids", line } }, others));
  return line;
}

/** The screen of that list has to be open. @returns the number of the line. */
export function addOrderLine(screen: Screen, list: string, values: Values, fill: Fill): Promise<number> {
  return (list === "lines" ? addProduct : addPayment)(screen, values, fill);
}

/** The first Backspace clears the number that was typed, the next the quantity, and the last the line. */
const BACKSPACES = 3;

export async function removeOrderLine(screen: Screen, list: string, line: number): Promise<void> {
  const { rows } = await linesOf(screen, 0, list);
  const isThere = async (): Promise<boolean> =>
    (await linesOf(screen, 0, list)).rows.some(({ key }) => key === rows[line].key);
  if (list === "lines") {
    const control = await reachControl(screen, { layer: 0, row: { list, line }, name: QTY.name });
    await screen.click(
      "The numpad's Qty key",
      () => Promise.resolve(control.kind === "numpad" ? control.start : undefined),
    );
    for (let presses = 0; presses < BACKSPACES && !screen.layer && await isThere(); presses++) {
      await pressOnNumpad(screen, ["Backspace"]);
    }
  } else {
    await screen.click("The payment's Delete button", async () => (await linesOf(screen, 0, list)).rows[line]?.remove);
  }
  screen.requireOnTop(0);
  if (await isThere()) throw new Failure("invalid", `Odoo kept line ${line} of ${list}.`);
}
