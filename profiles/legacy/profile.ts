/** The profile of every version built on jQuery widgets, put together around that version's dialect. */
import { all, allShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { hasInputTimers } from "../../src/page/timers.ts";
import { dangersIn } from "../alerts.ts";
import { landingHeight, pointOfEvent, pointOfMoment } from "../calendar_grid.ts";
import { formChatter } from "../chatter_markup.ts";
import { restrictions } from "../owl/conditions.ts";
import * as plain from "../plain/inputs.ts";
import { withLooseInputs } from "../plain/loose.ts";
import { dataTable, table as plainTable } from "../plain/table.ts";
import { pointedAt } from "../pointing.ts";
import type { Dialog, FieldOwner, Profile } from "../profile.ts";
import { regionsOf } from "../regions.ts";
import { tourLength } from "../tours/engine.ts";
import { isBus } from "../wire.ts";
import { buttons, leaveEditMode, lineOf } from "./buttons.ts";
import { explanations } from "./conditions.ts";
import type { Dialect } from "./dialect.ts";
import { control, fieldsOf, form, listing, table, unpickedAutocomplete } from "./fields.ts";
import { globals } from "./modules.ts";
import { pager } from "./pager.ts";
import { tourState, triggerOfAssertion } from "./tours.ts";
import { formIn, layerEl, modals, viewWidgets } from "./tree.ts";

/** Chat windows, the viewer of attachments and the rainbow man, with what closes them. */
const CLOSABLE = ".o_thread_window, .o_chat_window, .o_ChatWindow, .o_AttachmentViewer, .o_reward";
const CLOSERS = `.o_thread_window_close, .o_chat_window_close, .o_ChatWindowHeader_commandClose,
  .o_AttachmentViewer_headerItemButtonClose, .o_reward_face_group`;

const SENDS_MAIL = /^send_mail(_action)?$/;

function describeDialog(dialect: Dialect, el: Element, layer: number): Dialog {
  const { warning, crash } = dialect.selectors;
  const own = dialect.dialogOf?.(el);
  const hasView = formIn(dialect, layer) || listing(dialect, layer);
  const details = el.querySelector(crash);
  const kind = own?.kind ?? (details ? "error" : el.querySelector(warning) ? "warning" : hasView ? "view" : "question");
  // A crash dialog has a traceback, whose end names the cause.
  const message = details
    ? squeeze(details.textContent).slice(-400)
    : wordsOf(el.querySelector(".modal-body"), "button");
  return {
    el,
    kind,
    title: wordsOf(el.querySelector(".modal-title"), ".o_subtitle"),
    text: hasView ? "" : own?.text || message,
    close: shown(el, ".modal-header .close"),
  };
}

/** The content of a layer that is no view, such as the import screen or a report's frame, to read as a plain page. */
function plainContent(dialect: Dialect, layer: number): Element | undefined {
  const el = layerEl(dialect, layer);
  const isView = formIn(dialect, layer) || listing(dialect, layer) ||
    (!layer && dialect.currentScreen().location.view_type);
  return isView ? undefined : shown<HTMLIFrameElement>(el, "iframe")?.contentDocument?.body ?? el;
}

export function legacyProfile(dialect: Dialect): Profile {
  const { selectors } = dialect;
  const dialogs = (): Dialog[] => modals().map((el, index) => describeDialog(dialect, el, index + 1));
  const neutral = (layer: number): Element | undefined =>
    allShown(
      layerEl(dialect, layer),
      layer ? ".modal-header:has(.modal-title:empty), .modal-title:not(:empty)" : selectors.neutral,
    ).at(-1);
  const plainInputs = ({ layer, row }: FieldOwner): plain.InputGroup[] =>
    row ? [] : plain.withOneFile(plain.groups([plainContent(dialect, layer)]));
  const profile: Profile = {
    ...dialect,
    busy() {
      if (!dialect.root()) return "the web client to start";
      if (hasInputTimers()) return "Odoo to take the input in";
      // Odoo clicks this link a moment after it has the file.
      if (document.querySelector(".download-js-link")) return "a download to begin";
      return dialogs().some(({ kind }) => kind !== "view") ? undefined : dialect.busy();
    },
    scene() {
      const { location, ...screen } = dialect.root() ? dialect.currentScreen() : { location: {} };
      return {
        location: { profile: dialect.profile, ...location },
        savesOnLeave: false,
        ...screen,
        dialogs: dialogs(),
      };
    },
    isBus,
    isRoutine: (error) => !(error instanceof Error),
    css: () =>
      `${selectors.tourPointers} { display: none !important }
      ${selectors.inputOverlays} { pointer-events: none; * { pointer-events: auto } }`,
    dismisser(cover) {
      const notification = cover.closest(selectors.notification);
      if (notification) return shown(notification, selectors.closeNotification);
      const closer = shown(cover.closest(CLOSABLE), CLOSERS);
      if (closer) return closer;
      // Up to 12 a long text that is being edited hangs over the rows below it.
      return cover.closest(`${selectors.openMenu}, .o_selected_row textarea`) ? neutral(modals().length) : undefined;
    },
    neutral,
    calendar: () => dialect.calendar?.(),
    pointedAt,
    pointOfMoment,
    pointOfEvent,
    landingHeight,
    hasOpenMenu: () => Boolean(shown(document, selectors.openMenu)),
    form(owner) {
      const [fields, el] = [plainInputs(owner).map(plain.describe), layerEl(dialect, owner.layer)];
      return el && fields.length ? { el, dirty: false, fields } : form(dialect, owner);
    },
    control(ref) {
      const input = plainInputs(ref).find(({ name }) => name === ref.name);
      return input ? plain.control(input) : control(dialect, ref);
    },
    async flush(ref) {
      const widget = fieldsOf(dialect, ref).find(({ field }) => field.name === ref.name)?.widget;
      if (widget) await dialect.commit(widget);
    },
    table: (layer, list) =>
      table(dialect, layer, list) ?? (list ? undefined : plainTable(plainContent(dialect, layer))),
    buttons: (layer) => buttons(dialect, layer),
    regions: (layer) =>
      regionsOf(layer, {
        modals: modals(),
        bars: selectors.bars,
        known: `${selectors.known}, ${selectors.field}, ${selectors.texts}, ${selectors.notification}`,
        floating: `${selectors.floating}, ${selectors.notification}`,
        rows: `${selectors.row}, :is(${selectors.row}) > :is(td, th)`,
        lineOf: (el) => lineOf(dialect, el),
        alsoKnown: [
          listing(dialect, layer)?.el,
          dataTable(plainContent(dialect, layer)),
          // A dialog that only asks or tells is given whole, as its text.
          dialogs()[layer - 1]?.text && !plainInputs({ layer }).length ? layerEl(dialect, layer) : undefined,
        ],
      }),
    texts: (layer) => allShown(layerEl(dialect, layer), selectors.texts).map((el) => wordsOf(el)).filter(Boolean),
    dangers: (layer) => dangersIn(layerEl(dialect, layer)),
    pager: (layer, list) => pager(dialect, layer, list),
    unpickedAutocomplete: (layer) => unpickedAutocomplete(dialect, layer),
    wayBack: () => allShown(layerEl(dialect, 0), selectors.wayBack).at(-1),
    chatter() {
      const { chatter } = dialect;
      const el = chatter && shown(layerEl(dialect, 0), chatter.root);
      if (!el) return undefined;
      const found = formChatter(el, chatter, modals().at(-1), all(layerEl(dialect, 0), chatter.fileInput).at(-1));
      // Up to 10 only a button's widget knows its name.
      const send = modals().length && buttons(dialect, modals().length).items.find(({ name }) => SENDS_MAIL.test(name));
      return send ? { ...found, fullComposer: { field: "body", send: send.el as Element } } : found;
    },
    explanations: (owner) => explanations(dialect, owner),
    viewId(layer) {
      const form = formIn(dialect, layer);
      return form && dialect.viewOf(form).id;
    },
    restrictions,
    tourState: tourState(dialect),
    tourLength,
    triggerOfAssertion: (assertion) => triggerOfAssertion(dialect, assertion),
    debugMode: () => String(Object(globals.odoo).debug || "").replace("true", "1"),
    actionMenu(layer) {
      const { items, dropdowns } = dialect.actionMenu(layer);
      return { items, dropdowns: [...leaveEditMode(dialect, layer), ...dropdowns] };
    },
    configurator: () => dialect.configurator?.(),
    searchBar(layer) {
      const bar = dialect.searchBarIn(viewWidgets(dialect, layer), layer);
      return bar && { ...bar, search: bar.search ?? listing(dialect, layer)?.search };
    },
  };
  return withLooseInputs(profile, {
    isReadIn(layer) {
      const own = plainInputs({ layer }).flatMap(({ inputs }): Element[] => inputs);
      return (input) => own.includes(input) || Boolean(input.closest(selectors.ownInputs));
    },
  });
}
