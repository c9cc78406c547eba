/** Odoo 17: a new model, with modifiers as Python expressions. */
import { globals, type Loose } from "../loose.ts";
import type { Dialect } from "../owl/dialect.ts";
import { v16 } from "../v16/dialect.ts";

const module = (name: string): Loose => globals.odoo.loader.modules.get(name);

export const v17: Dialect = {
  ...v16,
  profile: "odoo17",
  module,
  holds(source, modifier, record) {
    const expression = source instanceof Element ? source.getAttribute(modifier) : source[modifier];
    const context = record.evalContextWithVirtualIds ?? record.evalContext;
    return Boolean(expression) && module("@web/core/py_js/py").evaluateBooleanExpr(expression, context);
  },
  isDirty: (record) => record.dirty,
  isInvalid: (record, name) => record.isFieldInvalid(name),
  mutexOf: (model) => model.mutex,
  widgetOf: (info) => info.field,
  attributesOf: (info) => info.attrs ?? {},
  busy: undefined,
  configurator: {
    dialog: ":has(.o_sale_product_configurator_table)",
    product: ".o_sale_product_configurator_table tbody tr",
    attribute: "[name=ptal]",
    attributeName: "label.fw-bold",
    impossible: ":has(.impossible_combination_alert)",
  },
};
