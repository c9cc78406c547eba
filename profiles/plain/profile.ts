/** Any page of the host that is not the web client: a portal, a shop, a kiosk. */
import { all, allShown, captionOf, isDisabled, isShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { isAnimating, isLoading } from "../../src/page/loading.ts";
import { effectOf } from "../../src/page/reader/controls.ts";
import { LONGEST_NAME, namesOf } from "../../src/page/reader/names.ts";
import type { Regions } from "../../src/page/reader/regions.ts";
import { allDeep } from "../../src/page/reader/tree.ts";
import { hasInputTimers } from "../../src/page/timers.ts";
import { dangersIn } from "../alerts.ts";
import type { Button, Dialog, Notice, Profile } from "../profile.ts";
import { regionsOf, SITE_BARS, SPINNERS } from "../regions.ts";
import { messageTrigger } from "../tours/assertions.ts";
import { tourLength } from "../tours/engine.ts";
import { tourStateOf } from "../tours/triggers.ts";
import { portalChatter } from "./chatter.ts";
import { control, describe, groups } from "./inputs.ts";
import { dataTable, table } from "./table.ts";

const CLICKABLE = `button, a[href], summary, [role=button], [role=tab], [role=menuitem],
  input:is([type=submit], [type=button], [type=reset], [type=image])`;
const TEXTS = "h1, h2, h3, h4, .alert, [role=alert], [role=status], output, [aria-live], .invalid-feedback";

const modals = (): HTMLElement[] => allDeep(document, "dialog[open], .modal").filter(isShown);
const layerEl = (layer: number): Element | undefined => layer ? modals()[layer - 1] : document.body ?? undefined;

function describeDialog(el: Element): Dialog {
  const isError = el.querySelector(".o_error_dialog, .o_dialog_error, .o_dialog_warning");
  return {
    el,
    kind: isError ? "error" : groups([el]).length ? "view" : "question",
    title: wordsOf(el.querySelector(".modal-title, h1, h2, h3, h4")),
    text: wordsOf(el.querySelector(".modal-body") ?? el, "button, select, h1, h2, h3, h4"),
    close: shown(el, ".btn-close, .close"),
  };
}

/** Odoo's notifications, and the alerts that a form's page comes back with. */
function notices(): Notice[] {
  return allShown(document, ".o_notification, .alert-danger").filter((el) => wordsOf(el)).map((el) => {
    const is = (level: string): boolean => el.matches(`.alert-${level}, .border-${level}, :has(> .bg-${level})`);
    return { el, level: is("danger") ? "danger" : is("warning") ? "warning" : "info", text: wordsOf(el, "button") };
  });
}

/** Makes a function that gives the row of the page's table that an element is in. */
function lineFinder(layer: number): Regions["lineOf"] {
  const lines = new Map(all(dataTable(layerEl(layer)), ":scope > tbody > tr").map((row, line) => [row, line]));
  return (el) => lines.get(el.closest("tr")!);
}

function regions(layer: number): Regions {
  return regionsOf(layer, {
    modals: modals(),
    bars: SITE_BARS,
    known: "input, select, textarea, label, .o_notification, .tooltip, .modal-header",
    floating: ".popover, .o_popover, .o_notification, :popover-open",
    rows: "tr, td",
    lineOf: lineFinder(layer),
    alsoKnown: [dataTable(layerEl(layer))],
  });
}

function buttons(layer: number): (Button & { el: Element })[] {
  const lineOf = lineFinder(layer);
  return allShown<HTMLAnchorElement & HTMLInputElement>(layerEl(layer), CLICKABLE).flatMap((el, index) => {
    const caption = el.tagName === "INPUT" ? squeeze(el.value || el.alt) : captionOf(el);
    // A whole card may be one link.
    const label = caption.length > LONGEST_NAME ? namesOf(el, false).label : caption;
    const isLink = el.tagName === "A" && !el.matches(".btn, [role=button]");
    if (!label) return [];
    const line = lineOf(el);
    const aliases = [el.id, caption, wordsOf(el.querySelector("h1, h2, h3, h4, h5, h6, .fw-bold"))].filter(Boolean);
    const kind = line !== undefined ? "line" : isLink ? "link" : "inline";
    const name = el.getAttribute("name") ?? "";
    const [effect, place] = [effectOf(el) ?? `button ${index}`, el.closest(SITE_BARS) ? "bar" as const : undefined];
    return [{ name, label, aliases, kind, line, disabled: isDisabled(el), effect, place, el } as const];
  });
}

/** How long the page of a payment's status is left to ask Odoo. It moves on by itself once the payment has an end. */
const PAYMENT_MS = 8_000;

const awaitsPayment = (): boolean =>
  performance.now() < PAYMENT_MS && Boolean(document.querySelector("[name=o_payment_status]:not(:has(.alert))"));

export const plain: Profile = {
  applies: () => true,
  // Odoo's own pages ignore clicks until their scripts have started.
  busy: () =>
    document.querySelector("script[data-src], .o_lazy_js_waiting") || hasInputTimers()
      ? "the page's scripts"
      : awaitsPayment()
      ? "the payment's outcome"
      : isLoading(layerEl(modals().length), SPINNERS) || isAnimating()
      ? "a part of the page to load"
      : undefined,
  scene: () => ({
    location: { profile: "plain", name: document.title, url: location.href.replace(location.origin, "") },
    screen: document.body ?? undefined,
    dialogs: modals().map(describeDialog),
  }),
  notices,
  isRoutine: (error) => !(error instanceof Error) || /^(RPC_?Error|ConnectionAborted)/i.test(error.constructor.name),
  css: () => "",
  dismisser: (cover) => shown(cover.closest(".o_notification"), ".o_notification_close"),
  neutral: () => undefined,
  hasOpenMenu: () => false,
  form({ layer }) {
    const el = layerEl(layer);
    return el && { el, dirty: false, fields: groups([el]).map(describe) };
  },
  control: ({ layer, name }) => control(groups([layerEl(layer)]).find((group) => group.name === name)),
  takenTime: (time) => time,
  typed: (_field, value) => String(value).replace(/(T\d\d:\d\d):00$/, "$1"),
  unpickedAutocomplete: () => undefined,
  table: (layer, name) => table(layerEl(layer), name),
  buttons: (layer) => ({ items: buttons(layer), dropdowns: [] }),
  regions,
  texts(layer) {
    const texts = allShown(layerEl(layer), TEXTS).filter((el) => !el.closest(SITE_BARS)).map((el) => wordsOf(el));
    return [...new Set(texts.filter(Boolean))];
  },
  dangers: (layer) => dangersIn(layerEl(layer)),
  pager: () => undefined,
  chatter: portalChatter,
  tourState: (el, avoided) => ({ ...tourStateOf(el, avoided), waitConditions: [] }),
  tourLength,
  triggerOfAssertion: (assertion) => assertion.says && messageTrigger(assertion),
};
