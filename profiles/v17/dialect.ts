/** Odoo 17: a new model, with modifiers as Python expressions. */
import type { Dialect, Modifier } from "../owl/dialect.ts";
import { globals } from "../owl/tree.ts";
import type { FieldInfo } from "../owl/types/arch.ts";
import type { Component, Odoo } from "../owl/types/components.ts";
import type { Context, DataPoint, Model, ModelRecord, Mutex } from "../owl/types/model.ts";
import { v16 } from "../v16/dialect.ts";

type Odoo17 = Odoo & { loader: { modules: Map<string, unknown> } };
type Record17 = ModelRecord & { dirty: boolean; isFieldInvalid(name: string): boolean };
type StatusBar17 = Component & { getAllItems(): { value: string | number; label: string }[] };

interface FieldInfo17 extends FieldInfo, Partial<Record<Modifier, string | null>> {
  attrs?: Record<string, string>;
  field?: { useSubView?: boolean };
}

interface Python {
  evaluateBooleanExpr(expression: string, context?: Context): boolean;
}

export const module = <Exports>(name: string): Exports => (globals.odoo as Odoo17).loader.modules.get(name) as Exports;

const expressionOf = (source: FieldInfo17 | Element, modifier: Modifier): string | null | undefined =>
  source instanceof Element ? source.getAttribute(modifier) : source[modifier];

export const v17: Dialect = {
  ...v16,
  profile: "odoo17",
  module,
  evalModifier(source, modifier, record: DataPoint & { evalContextWithVirtualIds?: Context }) {
    const expression = expressionOf(source, modifier);
    const context = record.evalContextWithVirtualIds ?? record.evalContext;
    return expression ? module<Python>("@web/core/py_js/py").evaluateBooleanExpr(expression, context) : false;
  },
  describeModifier(source, modifier) {
    const text = String(expressionOf(source, modifier));
    const words = text.replace(/'[^']*'|"[^"]*"/g, "").match(/[a-z_][\w.]*/gi) ?? [];
    return { text, names: words.filter((word) => !/^(and|or|not|in|is|if|else|true|false|none)$/i.test(word)) };
  },
  keyOf: (record) => record.id,
  isDirty: (record: Record17) => record.dirty,
  isInvalid: (record: Record17, name) => record.isFieldInvalid(name),
  mutexOf: (model: Model & { mutex?: Mutex }) => model.mutex,
  widgetOf: (info: FieldInfo17) => info.field,
  attributesOf: (info: FieldInfo17) => info.attrs ?? {},
  stagesOf: (statusbar: StatusBar17) => statusbar.getAllItems().map(({ value, label }) => ({ key: value, label })),
  busy: undefined,
  chatter: {
    message: ".o-mail-Message",
    author: ".o-mail-Message-author",
    date: ".o-mail-Message-date",
    body: ".o-mail-Message-content",
    tracking: ".o-mail-Message-tracking",
    activity: ".o-mail-Activity",
    activityText: ".o-mail-Activity-info, .o-mail-Activity-note",
    markDone: ".o-mail-Activity-markDone",
    feedback: ".o-mail-ActivityMarkAsDone textarea",
    confirmDone: ".o-mail-ActivityMarkAsDone button[aria-label]:nth-of-type(2)",
    sendMessage: ".o-mail-Chatter-sendMessage",
    logNote: ".o-mail-Chatter-logNote",
    schedule: ".o-mail-Chatter-activity",
    input: ".o-mail-Composer-input",
    send: ".o-mail-Composer-send",
    followers: ".o-mail-Followers button",
    follow: "button.o-mail-Chatter-follow, .o-mail-FollowerList-followBtn",
    unfollow: "button:has(span.o-mail-Chatter-follow), .o-mail-FollowerList-unfollowBtn",
    showFiles: ".o-mail-Chatter-attachFiles:has(sup)",
    file: ".o-mail-AttachmentBox .o-mail-AttachmentList > * > *",
  },
  chatterUpload: undefined,
  configurator: {
    dialog: ":has(.o_sale_product_configurator_table)",
    product: ".o_sale_product_configurator_table tbody tr",
    attribute: "[name=ptal]",
    attributeName: "label.fw-bold",
    impossible: ":has(.impossible_combination_alert)",
  },
};
