/** What Odoo 11 to 15 share. Each has a shell of its own around the views: its menus, actions and search. */
import { firstLine, shown } from "../../src/page/dom.ts";
import { hasFallenSilent } from "../../src/page/replies.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { fieldsOf as ownFields } from "../legacy/fields.ts";
import { actionMenu, nameOfWords, notices, screenEl, SELECTORS, views } from "../legacy/markup.ts";
import { allWidgets, elementOf, viewWidgets } from "../legacy/tree.ts";
import type { FieldRef } from "../profile.ts";
import { controlOf, isUnpicked, revealDomain } from "./controls.ts";
import { fieldsOf, isController, isForm, recordOf, stateOf, viewOf } from "./fields.ts";
import { listingIn } from "./lists.ts";
import { calendarIn, reportIn, showDayIn } from "./reports.ts";
import { translationsIn } from "./translations.ts";
import type { FieldWidget, Mutex } from "./types.ts";
import { nameOf, session, takenTime, typed } from "./values.ts";

export interface Shell extends Partial<Dialect> {
  root: Dialect["root"];
  /** What is on the screen, as the action manager has it. */
  action(): { menu?: string; title?: string; model?: string; viewType?: string } | undefined;
  company(): string | undefined;
  /** Whether Odoo saves a form that is left. */
  savesOnLeave?: boolean;
}

type Own = Shell & Pick<Dialect, "profile" | "menus" | "openMenu" | "openRecord" | "searchBarIn">;

const isLocked = (mutex?: Mutex): boolean =>
  Boolean(mutex?.queueSize ?? mutex?._queueSize ?? mutex?.def?.state() === "pending");

function currentScreen(dialect: Dialect, shell: Shell): ReturnType<Dialect["currentScreen"]> {
  const { menu, title, model, viewType } = shell.action() ?? {};
  const widgets = viewWidgets(dialect, 0);
  const [controller, form] = [widgets.find(isController), widgets.find(isForm)];
  const record = viewType === "form" && form ? stateOf(form) : undefined;
  const { id, dirty, isQuickCreate } = form
    ? recordOf(form)
    : { id: undefined, dirty: undefined, isQuickCreate: false };
  const row = form ? undefined : listingIn(widgets)?.rows.find(({ editing }) => editing);
  // Odoo makes a new settings record at each visit, so its id, its name and its being new are not reported.
  const isSettings = Boolean(shown(screenEl(0), ".settings_tab, .oe_form_configuration"));
  return {
    location: {
      menu,
      model: record?.model ?? model,
      res_id: record && !isSettings ? id : undefined,
      view_type: viewType,
      name: record
        ? !isSettings && id && nameOf(record) || undefined
        : menu
        ? undefined
        : firstLine(title) || undefined,
      state: typeof record?.data.state === "string" ? record.data.state : undefined,
      dirty: dirty ?? Boolean(row && controller?.model.isDirty(row.key)),
      new: Boolean(record && !id && !isSettings),
    },
    screen: elementOf(controller) ?? shown(screenEl(0), ":scope > .o_action, .o_content > *"),
    company: shell.company(),
    savesOnLeave: shell.savesOnLeave && !isSettings && !isQuickCreate,
  };
}

export function basicDialect(shell: Own): Dialect {
  const widgetOf = (ref: FieldRef) => ownFields(dialect, ref).find(({ field }) => field.name === ref.name);
  const dialect: Dialect = {
    applies: () => Boolean(document.body?.classList.contains("o_web_client")),
    currentScreen: () => currentScreen(dialect, shell),
    isForm,
    recordOf,
    fieldsOf,
    viewOf,
    listingIn,
    reportIn,
    calendar: () => calendarIn(viewWidgets(dialect, 0)),
    showDay: (day, withHours) => showDayIn(viewWidgets(dialect, 0), day, withHours),
    takenTime,
    controlOf,
    isUnpicked,
    typed: (ref, value) => typed(widgetOf(ref)?.field.widget, value),
    commit: (widget: FieldWidget) => widget.commitChanges(),
    reveal: (ref) => revealDomain(widgetOf(ref)?.widget as FieldWidget),
    translations: () => translationsIn(allWidgets(dialect)),
    nameOfWords,
    notices,
    views,
    actionMenu,
    context: () => session().user_context,
    hasGroup: async (xmlid) => await session().user_has_group(xmlid),
    selectors: SELECTORS,
    ...shell,
    busy() {
      if (shown(document, ".blockUI, .o_blockUI")) return "Odoo to unblock the screen";
      if (!shell.action() && !hasFallenSilent()) return "the first screen";
      const controllers = allWidgets(dialect).filter(isController);
      const isChanging = controllers.some(({ mutex, model }) => isLocked(mutex) || isLocked(model?.mutex));
      return isChanging ? "Odoo to apply a change" : shell.busy?.();
    },
  };
  return dialect;
}
