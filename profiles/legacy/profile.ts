/** The profile of every version built on jQuery widgets, put together around that version's dialect. */
import { clockTime } from "../../src/core/clock.ts";
import { allShown, shown, wordsOf } from "../../src/page/dom.ts";
import { hasInputTimers } from "../../src/page/timers.ts";
import { dangersIn } from "../alerts.ts";
import { withLooseInputs } from "../plain/loose.ts";
import type { Dialog, Profile } from "../profile.ts";
import { regionsOf } from "../regions.ts";
import { buttons, leaveEditMode, lineOf } from "./buttons.ts";
import type { Dialect } from "./dialect.ts";
import { control, form, table } from "./fields.ts";
import { formIn, layerEl, modals, viewWidgets } from "./tree.ts";

function describeDialog(dialect: Dialect, el: Element, layer: number): Dialog {
  const { warning, crash } = dialect.selectors;
  const hasView = formIn(dialect, layer) || dialect.listingIn(viewWidgets(dialect, layer));
  const kind = el.querySelector(crash)
    ? "error"
    : el.querySelector(warning)
    ? "warning"
    : hasView
    ? "view"
    : "question";
  const message = hasView ? "" : wordsOf(el.querySelector(".modal-body"), "button");
  return {
    el,
    kind,
    title: wordsOf(el.querySelector(".modal-title")),
    // A crash dialog shows a traceback, whose end names the cause.
    text: kind === "error" ? message.slice(-400) : message,
    close: shown(el, ".modal-header .close"),
  };
}

export function legacyProfile(dialect: Dialect): Profile {
  const { selectors } = dialect;
  const dialogs = (): Dialog[] => modals().map((el, index) => describeDialog(dialect, el, index + 1));
  const neutral = (layer: number): Element | undefined =>
    allShown(layerEl(dialect, layer), layer ? ".modal-title" : selectors.neutral).at(-1);
  const profile: Profile = {
    ...dialect,
    busy() {
      if (!dialect.root()) return "the web client to start";
      if (hasInputTimers()) return "Odoo to take the input in";
      return dialogs().some(({ kind }) => kind !== "view") ? undefined : dialect.busy();
    },
    scene() {
      const { location, screen } = dialect.root() ? dialect.currentScreen() : { location: {}, screen: undefined };
      return { location: { profile: dialect.profile, ...location }, screen, dialogs: dialogs(), savesOnLeave: false };
    },
    isRoutine: (error) => !(error instanceof Error),
    css: () =>
      `${selectors.tourPointers} { display: none !important }
      ${selectors.inputOverlays} { pointer-events: none; * { pointer-events: auto } }`,
    dismisser(cover) {
      const notification = cover.closest(selectors.notification);
      if (notification) return shown(notification, selectors.closeNotification);
      return cover.closest(selectors.openMenu) ? neutral(modals().length) : undefined;
    },
    neutral,
    // These clients put a function of their own in the place of `Date.parse`.
    takenTime: (time) => clockTime(new Date(time).getTime()),
    hasOpenMenu: () => Boolean(shown(document, selectors.openMenu)),
    form: (owner) => form(dialect, owner),
    control: (field) => control(dialect, field),
    table: (layer, list) => table(dialect, layer, list),
    buttons: (layer) => buttons(dialect, layer),
    regions: (layer) =>
      regionsOf(layer, {
        modals: modals(),
        bars: selectors.bars,
        known: `${selectors.known}, ${selectors.field}, ${selectors.texts}, ${selectors.notification}`,
        floating: `${selectors.floating}, ${selectors.notification}`,
        rows: `${selectors.row}, :is(${selectors.row}) > :is(td, th)`,
        lineOf: (el) => lineOf(dialect, el),
        alsoKnown: dialogs()[layer - 1]?.text ? [layerEl(dialect, layer)] : [],
      }),
    texts: (layer) => allShown(layerEl(dialect, layer), selectors.texts).map((el) => wordsOf(el)).filter(Boolean),
    dangers: (layer) => dangersIn(layerEl(dialect, layer)),
    pager(layer) {
      const el = allShown(layerEl(dialect, layer), selectors.pager).find((el) => !el.closest(selectors.field));
      return el && { range: wordsOf(el, "a"), next: shown(el, selectors.nextPage) };
    },
    actionMenu(layer) {
      const { items, dropdowns } = dialect.actionMenu(layer);
      return { items, dropdowns: [...leaveEditMode(dialect, layer), ...dropdowns] };
    },
    configurator: () => undefined,
    searchBar: (layer) => dialect.searchBarIn(viewWidgets(dialect, layer)),
  };
  return withLooseInputs(profile, { isReadIn: () => (input) => Boolean(input.closest(selectors.ownInputs)) });
}
