/** The Point of Sale. Its order is read from its store, and all else as on any page. */
import { shown } from "../../src/page/dom.ts";
import { hasInputTimers } from "../../src/page/timers.ts";
import { dangersIn } from "../alerts.ts";
import { isRoutine } from "../owl/client.ts";
import { isDrawing, root } from "../owl/tree.ts";
import * as inputs from "../plain/inputs.ts";
import { plain } from "../plain/profile.ts";
import { dataTable, table } from "../plain/table.ts";
import type { FieldOwner, Location, Profile } from "../profile.ts";
import { regionsOf } from "../regions.ts";
import { type PosDialect, store } from "./dialect.ts";
import { control, fieldsOf, linesTable, shownOrder } from "./order_form.ts";
import { configurator, customerPicker, lotDialog, paymentMethods, productPicker, screenTable } from "./pickers.ts";
import { buttons, currentScreen, describeDialog, layerEl, modals } from "./screens.ts";

const KNOWN = `
  input, select, textarea, label, .o_notification, .modal-header .modal-title, .popup > .title, .o_fullscreen_indication,
  .numpad, .pos-loader, :is(.product-screen, .ticket-screen) :is(.order-container, .order-summary, .product-list),
  .payment-screen :is(.paymentlines, .paymentlines-container), .order-row, .header-row`;

const isUp = (): boolean => Boolean(root() && store() && shown(document, ".pos-content, .login-overlay"));

function busy(): string | undefined {
  const loader = shown(document, ".pos-loader .lds-ellipsis, .pos > .loader");
  const hasFailed = modals().length > 0 || shown(document, ".pos-loader:not(:has(.lds-ellipsis))");
  const isLoading = loader?.checkVisibility({ opacityProperty: true }) || !root() || !shown(document, ".pos");
  if (isLoading && !hasFailed) return "the Point of Sale to load";
  if (isDrawing()) return "Odoo to draw the screen";
  if (shown(document, ".o_blockUI, .blockUI") && !modals().length) return "Odoo to unblock the screen";
  return hasInputTimers() ? "the Point of Sale's scripts" : undefined;
}

function locationOf(dialect: PosDialect): Location {
  const [path] = location.pathname.match(/^\/pos\/\w+(\/\d+)?/) ?? [];
  const config = new URLSearchParams(location.search).get("config_id");
  const url = path + (config ? `?config_id=${config}` : "");
  if (!isUp()) return { profile: "pos", url };
  const { name: screen } = currentScreen();
  const [order, unsent] = [shownOrder(dialect), dialect.unsent()];
  const isStored = order?.isPaid && order.id;
  return {
    profile: "pos",
    screen,
    url,
    ...order && { model: "pos.order", state: !order.isPaid ? "draft" : unsent.includes(order.key) ? "unsent" : "paid" },
    ...isStored && { res_id: order.id, name: order.reference },
    unsent_orders: unsent.length || undefined,
  };
}

function inputsOf({ layer, row }: FieldOwner): inputs.InputGroup[] {
  const isUnder = (input: Element): boolean => !layer && modals().some((modal) => modal.contains(input));
  return row ? [] : inputs.groups([layerEl(layer)], (input) => !isUnder(input));
}

export function posProfile(dialect: PosDialect): Profile {
  const ownFields = (owner: FieldOwner) => !owner.layer && isUp() ? fieldsOf(dialect, owner) : [];
  return {
    ...plain,
    applies: () =>
      /^\/pos\/(ui|web)\b/.test(location.pathname) && "pos_session_id" in Object(Reflect.get(self, "odoo")),
    busy,
    scene: () => ({ location: locationOf(dialect), screen: currentScreen().el, dialogs: modals().map(describeDialog) }),
    isRoutine,
    hasOpenMenu: () => Boolean(shown(document, ".o-dropdown--menu")),
    dismisser: (cover) =>
      plain.dismisser(cover) ?? (cover.closest(".dropdown-menu") ? shown(modals().at(-1), ".modal-title") : undefined),
    form(owner) {
      const [el, own] = [layerEl(owner.layer), ownFields(owner)];
      const fields = [...own, ...inputsOf(owner).map(inputs.describe)];
      return el && { el, model: own.length ? owner.row ? undefined : "pos.order" : undefined, dirty: false, fields };
    },
    control: (ref) =>
      ownFields(ref).some(({ name }) => name === ref.name)
        ? control(dialect, ref)
        : inputs.control(inputsOf(ref).find(({ name }) => name === ref.name)),
    table: (layer, list) =>
      (!layer && isUp() ? list ? linesTable(dialect, list) : screenTable(dialect) : undefined) ??
        table(layerEl(layer), list),
    buttons: (layer) => ({ items: buttons(layer), dropdowns: [] }),
    regions: (layer) =>
      regionsOf(layer, {
        modals: modals(),
        bars: ".pos-branding img",
        known: KNOWN,
        floating: ".o_popover, .o-dropdown--menu, .o_notification",
        rows: "tr, td, .order-row, .orderline",
        lineOf: () => undefined,
        alsoKnown: [dataTable(layerEl(layer))],
      }),
    texts: () => [],
    dangers: (layer) => dangersIn(layerEl(layer)),
    chatter: undefined,
    configurator,
    order(key) {
      const orders = isUp() ? key ? dialect.all() : [dialect.current() ?? []].flat() : [];
      const order = orders.values().map(dialect.read).find((order) => !key || order.key === key);
      return order && { ...order, isPaid: order.isPaid || dialect.unsent().includes(order.key) };
    },
    productPicker: (variant) => productPicker(dialect, variant),
    customerPicker,
    paymentMethods,
    lotDialog,
  };
}
