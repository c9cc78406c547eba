/** The profile of every OWL version, put together around that version's dialect. */
import { shown } from "../../src/page/dom.ts";
import * as plain from "../plain/inputs.ts";
import { table as plainTable } from "../plain/table.ts";
import type { FieldOwner, FormState, Profile } from "../profile.ts";
import { tourLength } from "../tours/engine.ts";
import { tourStateOf } from "../tours/triggers.ts";
import { actionMenu, buttons } from "./buttons.ts";
import { chatter } from "./chatter.ts";
import { busy, companies, isRoutine, menus, openMenu, openRecord, scene, views } from "./client.ts";
import { explanations, restrictions, viewId } from "./conditions.ts";
import { control, flush, reveal, slotOf, slotsOf, unpickedAutocomplete } from "./controls.ts";
import type { Dialect } from "./dialect.ts";
import { describeSlot } from "./form.ts";
import { BUBBLES, configurator, dismisser, neutral, notices, texts, translations } from "./overlays.ts";
import { calendarPager, report } from "./reports.ts";
import { searchBar } from "./search.ts";
import { searchItems, searchStep } from "./search_menus.ts";
import { triggerOfAssertion, waitConditions } from "./wait_conditions.ts";
import { pager, table } from "./table.ts";
import { env, formNode, layerEl, looseContent, root } from "./tree.ts";
import { typed } from "./values.ts";
import { typeOf } from "./view_field.ts";

function looseInputs({ layer, row }: FieldOwner): plain.Group[] {
  const groups = row ? [] : plain.groups(looseContent(layer));
  const [file, ...twins] = groups.filter(({ inputs }) => inputs[0].type === "file");
  return groups.filter((group) => !twins.includes(group)).map((group) =>
    group === file ? { ...group, name: "file" } : group
  );
}

function form(dialect: Dialect, owner: FieldOwner): FormState | undefined {
  const slots = slotsOf(dialect, owner);
  const el = formNode(owner.layer)?.el ?? layerEl(owner.layer);
  if (!el) return undefined;
  if (!slots.length) {
    const fields = looseInputs(owner).map(plain.describe);
    return fields.length ? { el, dirty: false, fields } : undefined;
  }
  const [{ record }] = slots;
  return {
    el,
    model: record.resModel,
    id: record.resId || undefined,
    dirty: dialect.isDirty(record),
    isQuickCreate: !owner.row && Boolean(el.closest(".o_kanban_quick_create")),
    fields: slots.map((slot) => describeSlot(dialect, slot)),
  };
}

export function owlProfile(dialect: Dialect): Profile {
  return {
    applies: () => Boolean(document.body?.classList.contains("o_web_client")),
    busy: () => busy(dialect),
    scene: () => scene(dialect),
    notices,
    isRoutine,
    css: () => BUBBLES,
    dismisser,
    neutral,
    hasOpenMenu: () => Boolean(shown(document, ".o-dropdown--menu")),
    form: (owner) => form(dialect, owner),
    control(field) {
      const loose = looseInputs(field).find(({ name }) => name === field.name);
      return loose ? plain.control(loose) : control(dialect, field);
    },
    typed(field, value) {
      const slot = slotOf(dialect, field);
      return slot ? typed(dialect, typeOf(slot), slot.info.widget, value) : String(value);
    },
    unpickedAutocomplete: (layer) => unpickedAutocomplete(dialect, layer),
    table: (layer, list) =>
      table(dialect, layer, list) ?? (list ? undefined : report(layer) ?? plainTable(looseContent(layer))),
    buttons,
    texts,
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
    reveal: (field) => reveal(dialect, field),
    flush: (field) => flush(dialect, field),
    translations,
    chatter: () => chatter(dialect),
    companies: () => companies(dialect),
    explanations: (owner) => explanations(dialect, owner),
    viewId,
    restrictions,
    hasGroup: async (xmlid) => await dialect.user(env()).hasGroup(xmlid),
    tourState: (el, avoided) => ({
      ...tourStateOf(el, avoided),
      waitConditions: root() ? waitConditions(dialect) : [],
    }),
    tourLength,
    triggerOfAssertion: (assertion) => triggerOfAssertion(dialect, assertion),
    debugMode: () => env().debug || "",
    context: () => dialect.user(env()).context,
  };
}
