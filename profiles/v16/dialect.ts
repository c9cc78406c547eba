/** Odoo 16: OWL views over the legacy model, with modifiers as domains. */
import { shown } from "../../src/page/dom.ts";
import { hasInputTimers } from "../../src/page/timers.ts";
import { globals, type Loose } from "../loose.ts";
import type { Dialect } from "../owl/dialect.ts";
import { raw } from "../owl/tree.ts";

const module = (name: string): Loose => globals.odoo.__DEBUG__.services[name];

export const v16: Dialect = {
  profile: "odoo16",
  module,
  holds(source, modifier, record) {
    const modifiers = source instanceof Element
      ? JSON.parse(source.getAttribute("modifiers") ?? "{}")
      : source.modifiers;
    const domain = modifiers?.[modifier];
    return Array.isArray(domain) ? module("@web/views/utils").evalDomain(domain, record.evalContext) : Boolean(domain);
  },
  isDirty: (record) => record.isDirty,
  isInvalid: (record, name) => record.isInvalid(name),
  mutexOf: (model) => model.__bm__?.mutex ?? model.mutex,
  link: (value) => value,
  widgetOf: (info) => info.FieldComponent,
  attributesOf: (info) => info.rawAttrs ?? {},
  columnsOf: (renderer) => raw(renderer.state).columns,
  suggested: (option) => option.value ? [option.value, option.label] : undefined,
  context: (env) => env.services.user.context,
  company: (env) => env.services.company.currentCompany?.name,
  busy: () => shown(document, ".o_legacy_dialog") && hasInputTimers() ? "the dialog to update" : undefined,
  configurator: {
    dialog: ":has(.oe_advanced_configurator_modal), .oe_advanced_configurator_modal",
    product: ".js_product.main_product",
    attribute: ".variant_attribute",
    attributeName: ".attribute_name",
    impossible: ".css_not_available",
  },
};
