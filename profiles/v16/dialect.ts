/** Odoo 16: OWL views over the legacy model, with modifiers as domains. */
import { shown } from "../../src/page/dom.ts";
import { hasInputTimers } from "../../src/page/timers.ts";
import { globals, type Loose } from "../loose.ts";
import type { Dialect } from "../owl/dialect.ts";
import { raw, services } from "../owl/tree.ts";

const module = (name: string): Loose => globals.odoo.__DEBUG__.services[name];

/** What is still written with jQuery widgets. */
const LEGACY = ".o_legacy_dialog, .oe_import";

function domainOf(source: Loose, modifier: string): unknown {
  return (source instanceof Element ? JSON.parse(source.getAttribute("modifiers") ?? "{}") : source.modifiers)
    ?.[modifier];
}

export const v16: Dialect = {
  profile: "odoo16",
  module,
  holds(source, modifier, record) {
    const domain = domainOf(source, modifier);
    return Array.isArray(domain) ? module("@web/views/utils").evalDomain(domain, record.evalContext) : Boolean(domain);
  },
  condition(source, modifier) {
    const domain = domainOf(source, modifier);
    const names = Array.isArray(domain) ? domain.filter(Array.isArray).map(([name]) => String(name)) : [];
    return { text: JSON.stringify(domain), names };
  },
  isDirty: (record) => record.isDirty,
  isInvalid: (record, name) => record.isInvalid(name),
  mutexOf: (model) => model.__bm__?.mutex ?? model.mutex,
  link: (value) => value,
  widgetOf: (info) => info.FieldComponent,
  attributesOf: (info) => info.rawAttrs ?? {},
  columnsOf: (renderer) => raw(renderer.state).columns,
  suggested: (option) => option.value ? [option.value, option.label] : undefined,
  user: (env) => env.services.user,
  creators: (renderer) => renderer.creates,
  company: (env) => env.services.company.currentCompany?.name,
  busy: () => shown(document, LEGACY) && hasInputTimers() ? "the screen to update" : undefined,
  chatter: {
    message: ".o_Message",
    author: ".o_Message_authorName",
    date: ".o_Message_date",
    body: ".o_Message_content",
    activity: ".o_Activity",
    activityText: ".o_Activity_info, .o_Activity_note",
    markDone: ".o_Activity_markDoneButton",
    feedback: ".o_ActivityMarkDonePopoverContent_feedback",
    confirmDone: ".o_ActivityMarkDonePopoverContent_doneButton",
    sendMessage: ".o_ChatterTopbar_buttonSendMessage",
    logNote: ".o_ChatterTopbar_buttonLogNote",
    schedule: ".o_ChatterTopbar_buttonScheduleActivity",
    input: ".o_ComposerTextInput_textarea",
    send: ".o_Composer_buttonSend",
    followers: ".o_FollowerListMenu_buttonFollowers",
    follow: ".o_FollowButton_follow",
    unfollow: ".o_FollowButton_unfollow",
    showFiles: ".o_ChatterTopbar_buttonToggleAttachments",
    file: ".o_AttachmentBox :is(.o_AttachmentCard, .o_AttachmentImage)",
  },
  chatterUpload: () => services().messaging.modelManager.models.Chatter.all().at(-1)?.fileUploader?.fileInput,
  configurator: {
    dialog: ":has(.oe_advanced_configurator_modal), .oe_advanced_configurator_modal",
    product: ".js_product.main_product",
    attribute: ".variant_attribute",
    attributeName: ".attribute_name",
    impossible: ".css_not_available",
  },
};
