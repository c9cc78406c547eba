/** The steps of a tour that are no recorded gesture: menus, saving, discarding, and waiting for rows. */
import { type MenuGesture, type TourStep, VIEW_ROWS } from "./gestures.ts";

export interface StandardSteps {
  /** The clicks that open a menu. `from` is the app that the tour is in. */
  menu(gesture: MenuGesture, from: string | undefined): TourStep[];
  save: TourStep[];
  discard: TourStep[];
  close: TourStep[];
}

/** The attribute that marks a row which is about to be replaced. */
export const MARK = "data-tour-stale";

const click = (words: string, css: string): TourStep => ({ does: "click", words, trigger: [{ css }] });
const wait = (words: string, css: string): TourStep => ({
  does: "wait",
  words: `Wait until ${words}`,
  trigger: [{ css }],
});

const entry = (xmlid: string): string => `[data-menu-xmlid='${xmlid}']`;
const openEntry = ({ xmlid, name }: MenuGesture["app"]): TourStep => click(`Open the menu ${name}`, entry(xmlid));

const menuBehind = (appsButton: string): StandardSteps["menu"] => ({ app, entries }, from) => {
  const switching = [
    click("Open the list of apps", appsButton),
    click(`Open the app ${app.name}`, `.o_app${entry(app.xmlid)}`),
  ];
  return [...from === app.xmlid && entries.length ? [] : switching, ...entries.map(openEntry)];
};

const DISCARD = click("Discard the unsaved changes, since a test must not end on them", ".o_form_button_cancel");

export const odoo16Steps: StandardSteps = {
  // Community's button; else Enterprise's home menu if it is open already, where a click does nothing; else its button.
  menu: menuBehind(
    ".o_navbar_apps_menu button, .o_home_menu, .o_web_client:not(.o_home_menu_background) .o_menu_toggle",
  ),
  save: [click("Save", ".o_form_button_save"), wait("the record is saved", ".o_form_saved")],
  discard: [DISCARD, wait("they are gone", "body:not(:has(.o_form_dirty))")],
  close: [click("Close the dialog", ".modal:not(.o_inactive_modal) .btn-close")],
};

const LEFT_EDIT_MODE = wait("they are gone", "body:not(:has(.o_form_editable))");

export const odoo15Steps: StandardSteps = {
  ...odoo16Steps,
  save: [click("Save", ".o_form_button_save"), wait("the record is saved", ".o_form_readonly")],
  discard: [DISCARD, LEFT_EDIT_MODE],
  close: [click("Close the dialog", ".modal:last .modal-header .close")],
};

export const odoo14Steps: StandardSteps = {
  ...odoo15Steps,
  menu: menuBehind(".o_menu_apps a.full, .o_home_menu, .o_web_client:not(.o_home_menu_background) .o_menu_toggle"),
  discard: [DISCARD, click("Confirm", ".modal .btn-primary"), LEFT_EDIT_MODE],
};

/**
 * Every menu is in the page, though only those of one app show. Going through the app would not do: its own screen may
 * load later than that of the menu, and take its place.
 */
export const odoo11Steps: StandardSteps = {
  ...odoo14Steps,
  menu({ app, entries }) {
    const { name, xmlid } = entries.at(-1) ?? app;
    return [{ ...click(`Open the menu ${name}`, "body:has(a[data-menu])"), menu: xmlid }];
  },
};

/**
 * The steps before and after one that makes the view load its rows again. A search's facet shows before its rows do, and
 * the old rows may look just like the new ones, so only their going tells that the view is ready.
 */
export const BEFORE_RELOAD: TourStep = {
  does: "mark",
  text: `:is(.modal:not(.o_inactive_modal), body:not(:has(.modal))) :is(${VIEW_ROWS})`,
  words: "Mark the rows that are about to be replaced",
  trigger: [{ css: "body" }],
};
export const AFTER_RELOAD: TourStep = {
  does: "wait",
  words: "Wait until the rows are loaded",
  trigger: [{ css: `body:not(:has([${MARK}]))` }],
};
