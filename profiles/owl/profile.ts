/** The profile of every OWL version, put together around that version's dialect. */
import { shown } from "../../src/page/dom.ts";
import type { FormState, Holder, Profile } from "../profile.ts";
import { actionMenu, buttons } from "./buttons.ts";
import { busy, isRoutine, menus, openMenu, openRecord, scene } from "./client.ts";
import { control, slotsOf, strayLookup } from "./controls.ts";
import type { Dialect } from "./dialect.ts";
import { describeSlot } from "./form.ts";
import { BUBBLES, configurator, dismisser, neutral, notices, texts } from "./overlays.ts";
import { searchBar } from "./search.ts";
import { pager, table } from "./table.ts";
import { formNode, layerEl, root } from "./tree.ts";
import { typed } from "./values.ts";

function form(dialect: Dialect, holder: Holder): FormState | undefined {
  const slots = slotsOf(dialect, holder);
  if (!slots.length) return undefined;
  const [{ record }] = slots;
  return {
    el: formNode(holder.layer)?.el ?? layerEl(holder.layer)!,
    model: record.resModel,
    id: record.resId || undefined,
    dirty: dialect.isDirty(record),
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
    form: (holder) => form(dialect, holder),
    control: (field) => control(dialect, field),
    typed(field, value) {
      const { record, info } = slotsOf(dialect, field).find(({ name }) => name === field.name)!;
      return typed(dialect, record.fields[field.name].type, info.widget, value);
    },
    strayLookup: (layer) => strayLookup(dialect, layer),
    table: (layer, list) => table(dialect, layer, list),
    buttons,
    texts,
    pager,
    menus,
    openMenu,
    openRecord,
    actionMenu,
    searchBar,
    configurator: () => configurator(dialect),
    context: () => dialect.context(root().env),
  };
}
