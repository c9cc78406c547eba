/** Odoo 17: a new model, with modifiers as Python expressions. */
import { globals, type Loose } from "../loose.ts";
import type { Dialect } from "../owl/dialect.ts";
import { v16 } from "../v16/dialect.ts";

const module = (name: string): Loose => globals.odoo.loader.modules.get(name);

const expressionOf = (source: Loose, modifier: string): string | null | undefined =>
  source instanceof Element ? source.getAttribute(modifier) : source[modifier];

export const v17: Dialect = {
  ...v16,
  profile: "odoo17",
  module,
  holds(source, modifier, record) {
    const expression = expressionOf(source, modifier);
    const context = record.evalContextWithVirtualIds ?? record.evalContext;
    return Boolean(expression) && module("@web/core/py_js/py").evaluateBooleanExpr(expression, context);
  },
  condition(source, modifier) {
    const text = String(expressionOf(source, modifier));
    const words = text.replace(/'[^']*'|"[^"]*"/g, "").match(/[a-z_][\w.]*/gi) ?? [];
    return { text, names: words.filter((word) => !/^(and|or|not|in|is|if|else|true|false|none)$/i.test(word)) };
  },
  isDirty: (record) => record.dirty,
  isInvalid: (record, name) => record.isFieldInvalid(name),
  mutexOf: (model) => model.mutex,
  widgetOf: (info) => info.field,
  attributesOf: (info) => info.attrs ?? {},
  busy: undefined,
  chatter: {
    message: ".o-mail-Message",
    author: ".o-mail-Message-author",
    date: ".o-mail-Message-date",
    body: ".o-mail-Message-content",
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
