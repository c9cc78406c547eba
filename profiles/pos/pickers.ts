/** What the Point of Sale has a cashier pick from: products, customers, payment methods, attributes and lots. */
import { all, allShown, cardText, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { visiblePart } from "../../src/page/reader/controls.ts";
import type { Configurator, Table } from "../profile.ts";
import type { LotDialog, Picker, Variant } from "../register.ts";
import type { PosDialect } from "./dialect.ts";
import { currentScreen, describeDialog, modals, ticketScreen } from "./screens.ts";

const CARDS = ".product-screen .product-list .product";
const SEARCH_MORE = ".search-more-button :is(button, .button)";

export function productPicker(dialect: PosDialect, variant: Variant): Picker {
  const cards = allShown(document, CARDS);
  const search = shown<HTMLInputElement>(document, ".pos-topheader input, .product-screen .rightpane input");
  return {
    item: dialect.cardIds(variant).map((id) => cards.find(({ dataset }) => dataset.productId === `${id}`)).find(
      Boolean,
    ),
    search,
    text: search?.value ?? "",
    allCategories: shown(document, ".product-screen .fa-home")?.parentElement ?? undefined,
    searchMore: shown(currentScreen().el, SEARCH_MORE),
  };
}

export function customerPicker(id: number): Picker | undefined {
  const list = shown(document, ".partnerlist-screen, .modal:has(.partner-list)");
  if (!list) return undefined;
  const search = shown<HTMLInputElement>(list, "input");
  const selected = shown(list, ".partner-line:is(.highlight, .selected)");
  return {
    item: shown(list, `.partner-line[data-id="${id}"] td`),
    search,
    text: search?.value ?? "",
    searchMore: shown(list, SEARCH_MORE),
    unselect: shown(selected, ".unselect-tag") ?? shown(selected, "td"),
    close: shown(list, ".back, .modal-footer .btn-secondary"),
  };
}

export function paymentMethods(): { name: string; el: Element }[] {
  return allShown(document, ".payment-screen .paymentmethod")
    .map((el) => ({ name: wordsOf(el.querySelector(".payment-name") ?? el), el }));
}

const CONFIRM = ":is(.footer .confirm, .modal-footer .btn-primary)";

type Values = Configurator["attributes"][number]["values"];

function valuesOf(attribute: Element): Values {
  const select = attribute.querySelector("select");
  if (select) {
    return [...select.options].map(({ text, selected, index }) => (
      { name: squeeze(text).replace(/ [+-] ?\D{0,4}[\d.,\s]+\D{0,4}$/, ""), selected, index, el: select }
    ));
  }
  return all<HTMLInputElement>(attribute, "input:is([type=radio], [type=checkbox])").map((input) => ({
    name: input.closest<HTMLElement>("[data-color]")?.dataset.color ??
      wordsOf(input.parentElement, ".price-extra-cell, .price_extra"),
    selected: input.checked,
    el: input.closest("label") ?? visiblePart(input) ?? input,
  }));
}

export function configurator(): Configurator | undefined {
  const dialog = modals().at(-1);
  const attributes = all(dialog, ".attribute:has(.attribute_name)");
  const [confirm, cancel] = [shown(dialog, CONFIRM), dialog && describeDialog(dialog).close];
  if (!attributes.length || !confirm || !cancel) return undefined;
  return {
    attributes: attributes.map((el) => ({ name: wordsOf(el.querySelector(".attribute_name")), values: valuesOf(el) })),
    possible: !confirm.matches(".disabled, :disabled") && !shown(dialog, ".alert-warning"),
    confirm,
    cancel,
  };
}

export function lotDialog(): LotDialog | undefined {
  const dialog = modals().at(-1);
  const input = allShown<HTMLInputElement>(dialog, ".list-line-input, .lot-container input").at(-1);
  if (!input) return undefined;
  const options = allShown(dialog, ".o-autocomplete--dropdown-item, .options-dropdown .option");
  const remove = allShown(dialog, ".fa-trash-o");
  return {
    input,
    // The last input has a trash can too.
    remove: input.matches(".list-line-input") ? remove.slice(1) : remove,
    options: input.matches(".o-autocomplete--input") || input.readOnly
      ? options.map((el) => ({ name: wordsOf(el), el }))
      : undefined,
    confirm: shown(dialog, CONFIRM),
  };
}

/** The products on offer, or the orders on the screen that lists them. */
export function screenTable(dialect: PosDialect): Table | undefined {
  const { name } = currentScreen();
  if (name !== "products" && name !== "orders") return undefined;
  const drawn = allShown(document, name === "orders" ? ".ticket-screen .order-row" : CARDS);
  const orders = name === "orders" ? ticketScreen()?.getFilteredOrderList().map(dialect.read) : undefined;
  return {
    model: orders && "pos.order",
    columns: [{ name: "card", label: orders ? "Order" : "Product" }],
    total: drawn.length,
    rows: drawn.map((el, index) => {
      const { id, reference = wordsOf(el.querySelector(".product-name")) } = orders?.[index] ?? {};
      const card = cardText(el).replaceAll("\t", " ");
      return { key: String(index), id, title: reference, cells: { card }, el };
    }),
  };
}
