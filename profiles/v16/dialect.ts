/** Odoo 16: OWL views over the legacy model, with modifiers as domains. */
import { shown } from "../../src/page/dom.ts";
import { hasInputTimers } from "../../src/page/timers.ts";
import type { CreateControl, Dialect, Modifier } from "../owl/dialect.ts";
import { globals, raw, services } from "../owl/tree.ts";
import type { FieldInfo, ListColumn } from "../owl/types/arch.ts";
import type { Component, ListRenderer, Odoo } from "../owl/types/components.ts";
import type { Context, Model, ModelRecord, Mutex } from "../owl/types/model.ts";
import type { Company, Env, Services, User } from "../owl/types/services.ts";

type Odoo16 = Odoo & { __DEBUG__: { services: Record<string, unknown> } };
type Env16 = Env & { services: { user: User; company: { currentCompany?: Company } } };
type Record16 = ModelRecord & { __bm_handle__?: string; isDirty: boolean; isInvalid(name: string): boolean };
/** A form's model wraps the legacy one, `__bm__`. */
type Model16 = Model & { mutex?: Mutex; __bm__?: { mutex: Mutex } };
type ListRenderer16 = ListRenderer & { state: { columns: ListColumn[] }; creates: CreateControl[] };
type Modifiers = Partial<Record<Modifier, boolean | unknown[]>>;

interface FieldInfo16 extends FieldInfo {
  modifiers?: Modifiers;
  rawAttrs?: Record<string, string>;
  FieldComponent?: { useSubView?: boolean };
}

interface StatusBar16 extends Component {
  computeItems(): Record<"folded" | "unfolded", { id: string | number; name: string }[]>;
}

interface Services16 extends Services {
  messaging: { modelManager: { models: { Chatter: { all(): { fileUploader?: { fileInput: Element } }[] } } } };
}

interface ViewUtils {
  evalDomain(domain: unknown[], context?: Context): boolean;
}

const module = <Exports>(name: string): Exports => (globals.odoo as Odoo16).__DEBUG__.services[name] as Exports;

/** What is still written with jQuery widgets. */
const LEGACY = ".o_legacy_dialog, .oe_import";

function domainOf(source: FieldInfo16 | Element, modifier: Modifier): Modifiers[Modifier] {
  const modifiers: Modifiers | undefined = source instanceof Element
    ? JSON.parse(source.getAttribute("modifiers") ?? "{}")
    : source.modifiers;
  return modifiers?.[modifier];
}

export const v16: Dialect = {
  profile: "odoo16",
  module,
  evalModifier(source, modifier, record) {
    const domain = domainOf(source, modifier);
    if (!Array.isArray(domain)) return Boolean(domain);
    return module<ViewUtils>("@web/views/utils").evalDomain(domain, record.evalContext);
  },
  describeModifier(source, modifier) {
    const domain = domainOf(source, modifier);
    const names = Array.isArray(domain) ? domain.filter(Array.isArray).map(([name]) => String(name)) : [];
    return { text: JSON.stringify(domain), names };
  },
  keyOf: (record: Record16) => record.__bm_handle__ ?? record.id,
  isDirty: (record: Record16) => record.isDirty,
  isInvalid: (record: Record16, name) => record.isInvalid(name),
  mutexOf: (model: Model16) => model.__bm__?.mutex ?? model.mutex,
  idAndName: (value: [id: number, name: string]) => value,
  widgetOf: (info: FieldInfo16) => info.FieldComponent,
  attributesOf: (info: FieldInfo16) => info.rawAttrs ?? {},
  columnsOf: (renderer: ListRenderer16) => raw(renderer.state).columns,
  stagesOf: (statusbar: StatusBar16) =>
    Object.values(statusbar.computeItems()).reverse().flat().map(({ id, name }) => ({ key: id, label: name })),
  suggestedRecord: (option: { value?: number; label: string }) =>
    option.value ? [option.value, option.label] : undefined,
  user: (env: Env16) => env.services.user,
  createControlsOf: (renderer: ListRenderer16) => renderer.creates,
  company: (env: Env16) => env.services.company.currentCompany?.name,
  busy: () => shown(document, LEGACY) && hasInputTimers() ? "the screen to update" : undefined,
  chatter: {
    message: ".o_Message",
    author: ".o_Message_authorName",
    date: ".o_Message_date",
    body: ".o_Message_content",
    tracking: ".o_TrackingValue",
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
  chatterUpload: () =>
    (services() as Services16).messaging.modelManager.models.Chatter.all().at(-1)?.fileUploader?.fileInput,
  configurator: {
    dialog: ":has(.oe_advanced_configurator_modal), .oe_advanced_configurator_modal",
    product: ".js_product.main_product",
    attribute: ".variant_attribute",
    attributeName: ".attribute_name",
    impossible: ".css_not_available",
  },
};
