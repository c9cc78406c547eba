/** The profile of every OWL version, put together around that version's dialect. */
import { unlessThrows } from "../../src/core/failure.ts";
import { allShown, shown } from "../../src/page/dom.ts";
import { isLoading } from "../../src/page/loading.ts";
import { dangersIn } from "../alerts.ts";
import { landingHeight, pointOfEvent, pointOfMoment } from "../calendar_grid.ts";
import * as plain from "../plain/inputs.ts";
import { withLooseInputs } from "../plain/loose.ts";
import { table as plainTable } from "../plain/table.ts";
import { pointedAt } from "../pointing.ts";
import type { FieldOwner, FormState, Profile } from "../profile.ts";
import { SPINNERS } from "../regions.ts";
import { tourLength } from "../tours/engine.ts";
import { tourStateOf } from "../tours/triggers.ts";
import { waitConditions } from "../tours/wait_conditions.ts";
import { actionMenu, buttons } from "./buttons.ts";
import { calendar, calendarPager, showDay } from "./calendar.ts";
import { chatter } from "./chatter.ts";
import { busy, companies, isRoutine, menus, openMenu, openRecord, scene, views } from "./client.ts";
import { explanations, restrictions, viewId } from "./conditions.ts";
import { control, fieldOf, fieldsOf, flush, reveal, unpickedAutocomplete } from "./controls.ts";
import type { Dialect } from "./dialect.ts";
import { describeField } from "./form.ts";
import { looseInputs } from "./loose.ts";
import { otherView } from "./other_views.ts";
import { configurator, dismisser, HIDE_TOUR_POINTERS, neutral, notices, texts, translations } from "./overlays.ts";
import { regions } from "./regions.ts";
import { report } from "./reports.ts";
import { searchBar } from "./search.ts";
import { searchItems, searchStep } from "./search_menus.ts";
import { pager, table } from "./table.ts";
import { tourMarkup, triggerOfAssertion } from "./tours.ts";
import { env, formNode, globals, layerEl, modals, plainContent, root } from "./tree.ts";
import { takenTime, typed } from "./values.ts";
import { typeOf } from "./view_field.ts";
import { withWebsite } from "./website.ts";

/** The inputs of a layer that is no view. */
function plainInputs({ layer, row }: FieldOwner): plain.InputGroup[] {
  return row ? [] : plain.withOneFile(plain.groups([plainContent(layer)]));
}

function form(dialect: Dialect, owner: FieldOwner): FormState | undefined {
  const viewFields = fieldsOf(dialect, owner);
  const el = formNode(owner.layer)?.el ?? layerEl(owner.layer);
  if (!el) return undefined;
  if (!viewFields.length) {
    const fields = plainInputs(owner).map(plain.describe);
    return fields.length ? { el, dirty: false, fields } : undefined;
  }
  const [{ record }] = viewFields;
  return {
    el,
    model: record.resModel,
    id: record.resId || undefined,
    key: dialect.keyOf(record),
    dirty: dialect.isDirty(record),
    isQuickCreate: !owner.row && Boolean(el.closest(".o_kanban_quick_create")),
    fields: viewFields.map((field) => describeField(dialect, field)),
  };
}

function clientProfile(dialect: Dialect): Profile {
  return {
    applies: () => Boolean(document.body?.classList.contains("o_web_client")),
    busy: () =>
      busy(dialect) ?? (isLoading(layerEl(modals().length), SPINNERS) ? "a part of the screen to load" : undefined),
    scene: () => scene(dialect),
    notices,
    isRoutine,
    css: () => HIDE_TOUR_POINTERS,
    dismisser,
    neutral,
    hasOpenMenu: () => Boolean(shown(document, ".o-dropdown--menu")),
    form: (owner) => form(dialect, owner),
    control(ref) {
      const input = plainInputs(ref).find(({ name }) => name === ref.name);
      return input ? plain.control(input) : control(dialect, ref);
    },
    typed(ref, value) {
      const field = fieldOf(dialect, ref);
      return field ? typed(dialect, typeOf(field), field.info.widget, value) : String(value);
    },
    takenTime,
    unpickedAutocomplete: (layer) => unpickedAutocomplete(dialect, layer),
    table: (layer, list) =>
      table(dialect, layer, list) ??
        (list ? undefined : report(layer) ?? otherView(layer) ?? plainTable(plainContent(layer))),
    buttons,
    regions: (layer) => regions(dialect, layer),
    texts,
    dangers: (layer) => dangersIn(layerEl(layer)),
    pager: (layer, list) => pager(dialect, layer, list) ?? calendarPager(layer),
    menus,
    openMenu,
    openRecord,
    actionMenu,
    searchBar,
    configurator: () => configurator(dialect),
    views,
    searchItems,
    searchStep,
    reveal: (ref) => reveal(dialect, ref),
    flush: (ref) => flush(dialect, ref),
    calendar,
    showDay,
    pointedAt,
    pointOfMoment,
    pointOfEvent,
    landingHeight,
    wayBack: () => allShown(layerEl(0), ".o_back_button").at(-1),
    translations,
    chatter: () => chatter(dialect),
    companies: () => companies(dialect),
    explanations: (owner) => explanations(dialect, owner),
    viewId,
    restrictions,
    hasGroup: async (xmlid) => await dialect.user(env()).hasGroup(xmlid),
    tourState: (el, avoided) => ({
      ...tourStateOf(el, avoided),
      waitConditions: root() ? waitConditions(tourMarkup(dialect)) : [],
    }),
    tourLength,
    triggerOfAssertion: (assertion) => triggerOfAssertion(dialect, assertion),
    debugMode: () => globals.odoo.debug || "",
    context: () => dialect.user(env()).context,
  };
}

export function owlProfile(own: Dialect): Profile {
  // A condition that cannot be worked out breaks the part of the view that has it, and must not keep us from the rest.
  const dialect: Dialect = {
    ...own,
    evalModifier: (...args) => unlessThrows(() => own.evalModifier(...args)) ?? false,
  };
  return withWebsite(withLooseInputs(clientProfile(dialect), looseInputs(dialect, (layer) => plainInputs({ layer }))));
}
