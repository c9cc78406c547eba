/** The screens of the Point of Sale, and its popups. */
import { allShown, shown, wordsOf } from "../../src/page/dom.ts";
import { modals as owlModals, nodes } from "../owl/tree.ts";
import { groups } from "../plain/inputs.ts";
import type { Button, Dialog } from "../profile.ts";
import type { StoredOrder } from "./dialect.ts";

/** Each by its name in a result's `location`. */
const SCREENS = {
  products: ".product-screen",
  payment: ".payment-screen",
  receipt: ".receipt-screen, .feedback-screen",
  orders: ".ticket-screen",
  floor: ".floor-screen",
  login: ".login-overlay:has(button)",
  saver: ".login-overlay",
  customers: ".partnerlist-screen",
};

export function currentScreen(): { name: keyof typeof SCREENS | "other"; el?: Element } {
  for (const [name, selector] of Object.entries(SCREENS)) {
    const el = shown(document, selector);
    if (el) return { name: name as keyof typeof SCREENS, el };
  }
  return { name: "other", el: shown(document, ".pos-content .screen, .pos-content > *, .pos") };
}

/** Up to 17 the Point of Sale has popups of its own, and may hide one under the next. */
export const modals = (): Element[] => [...allShown(document, ".popups .popup"), ...owlModals()];

export const layerEl = (layer: number): Element | undefined => layer ? modals()[layer - 1] : document.body;

const TITLE = ".modal-title, .title, .modal-header h4";
const FOOTER_BUTTONS = ":is(.footer, .modal-footer) :is(button, .button)";

export function describeDialog(el: Element): Dialog {
  const buttons = allShown(el, FOOTER_BUTTONS);
  const hasInputs = groups([el]).length > 0;
  const isError = el.matches(".popup-error, .popup-barcode, :has(.o_error_dialog)");
  const onlyTells = !hasInputs && buttons.length === 1 && !el.querySelector(".modal-body :is(button, tr, article)");
  const body = el.querySelector(".modal-body, .body");
  const cancel = buttons.find((button) => button.matches(".cancel, .btn-secondary"));
  return {
    el,
    kind: isError ? "error" : onlyTells ? "warning" : hasInputs ? "view" : "question",
    title: wordsOf(el.querySelector(TITLE)),
    // The general reader gives the rest line by line.
    text: hasInputs || body?.querySelector("button, .button, table") ? "" : wordsOf(body),
    close: shown(el, ".modal-header .btn-close") ?? (isError || onlyTells ? buttons[0] : cancel),
  };
}

/** The buttons that every version has, each under one name and with the English labels of all versions. */
const NAMED: [name: string, selector: string, ...aliases: string[]][] = [
  ["validate", ".payment-screen .next", "Validate"],
  ["payment", ".product-screen :is(.pay, .pay-order-button)", "Payment", "Pay"],
  ["back", ".payment-screen .back"],
  ["new", ".receipt-screen .next:not([name=resume])", "New Order"],
  ["open_register", ".login-overlay .open-register-btn", "Open Register", "Unlock Register"],
  ["refund", ".ticket-screen .pay", "Refund"],
  [
    "open_register",
    ":is(.opening-cash-control .footer, .modal:has(.opening-cash-section) .modal-footer) .button:first-child",
    "Open Register",
    "Open session",
  ],
  [
    "close_register",
    ".close-pos-popup :is(.footer, .modal-footer) .highlight",
    "Close Register",
    "Close Session",
  ],
];

export const namedButton = (name: string): Element | undefined =>
  shown(document, NAMED.find(([own]) => own === name)![1]);

export function buttons(layer: number): (Button & { el: Element })[] {
  const dialog = modals()[layer - 1];
  const named = NAMED.flatMap(([name, selector, ...aliases]) => {
    const el = shown(dialog ?? currentScreen().el, selector);
    return el ? [{ name, label: wordsOf(el), aliases, kind: "header" as const, el }] : [];
  });
  const close = dialog && describeDialog(dialog).close;
  return [...named, ...close ? [{ name: "close", label: wordsOf(close), kind: "dialog" as const, el: close }] : []];
}

/** The component of the screen that lists the orders. */
export interface TicketScreen {
  getFilteredOrderList(): StoredOrder[];
  getSelectedSyncedOrder?(): StoredOrder | null;
  getSelectedOrder?(): StoredOrder | null;
}

export const ticketScreen = (): TicketScreen | undefined =>
  nodes().map(({ component }) => component as object).find((it): it is TicketScreen => "getFilteredOrderList" in it);
