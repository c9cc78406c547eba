/**
 * Which of Odoo's requests delete. This runs in the driver. Most say so in their name. The lists have the others of
 * the standard apps, and `tests/slow/deleting_source_test.ts` checks them against Odoo's source.
 */
import { unescape } from "node:querystring";
import { isRecord } from "../src/core/result.ts";
import { MODULES } from "./data.ts";
import type { OrmCall } from "./wire.ts";
import { words } from "./word_lists.ts";

type Params = Record<string, unknown>;

export interface DeletingRoute {
  /** The model of the records that it deletes, and the parameter that has their ids. */
  records?: [model: string, parameter: string];
  /** Set where only some of its requests delete. */
  when?(params: Params): unknown;
}

/** Odoo deletes a message by emptying it. From 19 on, the new content is in `update_data`. */
function emptiesMessage({ update_data, ...params }: Params): boolean {
  const { body } = Object(update_data ?? params);
  return typeof body === "string" && !body.replace(/<(?!img)[^<>]*>|&nbsp;/g, "").trim();
}

/** Up to Odoo 18 the quantity is `set_qty`, and the request may add to it instead. */
const emptiesCartLine = ({ quantity, set_qty, add_qty }: Params): boolean =>
  !add_qty && Number(quantity ?? set_qty ?? 1) <= 0;

const ROUTES: [path: RegExp, route: DeletingRoute][] = [
  [/^\/(mail|portal|im_livechat\/cors)\/attachment\/(delete|remove)$/, { records: ["ir.attachment", "attachment_id"] }],
  [/^\/(web|html)_editor\/attachment\/remove$/, { records: ["ir.attachment", "ids"] }],
  [/^\/discuss\/channel\/sub_channel\/delete$/, { records: ["discuss.channel", "sub_channel_id"] }],
  [/\/message\/update_content$/, { records: ["mail.message", "message_id"], when: emptiesMessage }],
  [/^\/product\/catalog\/update_order_line_info$/, { when: ({ quantity }) => !(Number(quantity) > 0) }],
  [/^\/shop\/cart\/update(_json)?$/, { when: emptiesCartLine }],
  [/^\/(my\/orders\/\d+\/update_line_dict|quote\/update_line)$/, { when: ({ unlink }) => unlink }],
  [/^\/shop\/(cart\/clear|product\/(clear-images|remove-image)|wishlist\/remove\/[^/]+)$/, {}],
  [/^\/(lunch\/trash|pos-self-order\/remove-order|my\/deactivate_account|web\/view\/undo_custom)$/, {}],
];

/** The address of a page may hold any word of its title, so a GET counts only if a whole part of it is the verb. */
export function deletingRoute(verb: string, path: string): DeletingRoute | undefined {
  const route = path.replace(/\/$/, "");
  const named = verb === "GET" ? /\/(delete|unlink)(\/|$)/ : /[/_-](delete|unlink)([/_-]|$)/;
  return ROUTES.find(([pattern]) => pattern.test(route))?.[1] ?? (named.test(route) ? {} : undefined);
}

/** Ways to delete that the web client does not use for records, and that are not read for what they would do. */
export function isBackDoor(path: string, query: URLSearchParams): boolean {
  return query.has("jsonp") || /^\/(jsonrpc|xmlrpc|json\/2|web\/database\/drop)(\/|$)/.test(path);
}

/** A path as Odoo matches it to its routes: decoded, and without a website's language. */
export function routeOf({ pathname }: URL): string {
  return unescape(pathname).replace(/\/+/g, "/").replace(/^\/[a-z]{2}(_\w+)?(?=\/)/, "");
}

/** Whether a method is named as one that deletes. Those that only open or cancel a wizard are not. */
export function soundsDestructive({ method }: Pick<OrmCall, "method">): boolean {
  return /(^|_)(unlink|delete|deletion|uninstall|merge|purge)(_|$)/.test(method) && !/_(wizard|cancel)$/.test(method);
}

/** The methods of Odoo 19 that delete what a user has made, and do not say so. */
export const DELETING_METHODS = words(`
  account.chart.template.try_loading base.partner.merge.automatic.wizard.action_start_automatic_process
  base.partner.merge.automatic.wizard.action_update_all_process
  base.partner.merge.automatic.wizard.parent_migration_process_cb calendar.popover.delete.wizard.close
  crm.lead2opportunity.partner.action_apply crm.lead2opportunity.partner.mass.action_mass_convert
  crm.team.action_assign_leads data_recycle.record.action_validate forum.post.convert_answer_to_comment
  forum.post.convert_comment_to_answer google.calendar.account.reset.reset_account
  hr.departure.wizard.action_register_departure ir.default.discard_records ir.default.discard_values
  ir.module.module.button_choose_theme ir.module.module.button_remove_theme mail.activity.action_cancel
  microsoft.calendar.account.reset.reset_account pos.config.action_close_kiosk_session pos.order.remove_from_ui
  purchase.bill.line.match.action_match_lines res.config.settings.action_crm_assign_leads
  res.config.settings.reload_template res.users.apikeys.remove resource.calendar.switch_based_on_duration
  resource.calendar.switch_calendar_type stock.package.action_remove_package
  stock.warn.insufficient.qty.scrap.action_cancel website.assets.reset_asset website.menu.save
`);

/** The same for the versions before. */
const FORMER_METHODS = words(`
  account.open.closed.fiscalyear.remove_entries account.subscription.remove_line
  base.partner.merge.automatic.wizard.automatic_process_cb base.partner.merge.automatic.wizard.update_all_process_cb
  crm.lead2opportunity.partner.mass.mass_convert crm.lead2projectissue.wizard.action_lead_to_project_issue
  ir.attachment.try_remove project.task.action_stop_recurrence project.task.type.remove_personal_stage
  res.config.settings.button_cancel_peppol_registration res.config.settings.button_deregister_peppol_participant
  stock.move.action_clear_lines_show_details survey.user_input.do_clean_emptys web_editor.assets.reset_asset
`);

/** Those that the test cannot find: a model inherits them from another, or they delete through another's helper. */
const INDIRECT_METHODS = words(`
  auth_totp.device.remove crm.lead2opportunity.partner.mass.action_apply peppol.config.wizard.button_peppol_unregister
  res.config.settings.button_disconnect_this_database res.config.settings.button_peppol_deregister
  res.config.settings.button_peppol_disconnect_branch_from_parent
`);

const LISTED = new Set([...DELETING_METHODS, ...FORMER_METHODS, ...INDIRECT_METHODS]);

export function mayDelete({ model, method, args, kwargs = {} }: OrmCall): boolean {
  // The editor of a website's menu saves all entries at once, and names those to delete.
  if (model === "website.menu" && method === "save") return Object(args[1] ?? kwargs.data).to_delete?.length > 0;
  return soundsDestructive({ method }) || LISTED.has(`${model}.${method}`);
}

/** The wizards that convert leads merge them, and so delete, only if they match this domain. */
export const MERGES_IF: Record<string, unknown[]> = {
  "crm.lead2opportunity.partner": [["name", "=", "merge"]],
  "crm.lead2opportunity.partner.mass": ["|", ["name", "=", "merge"], ["deduplicate", "=", true]],
};

/** Up to Odoo 18, saving the settings uninstalls each module whose box is not ticked. */
export const savesSettings = ({ model, method }: OrmCall): boolean =>
  model.endsWith(".config.settings") && method === "execute";

/** The module that a field of the settings stands for. */
export const moduleOfSetting = (field: string): string | undefined => field.match(/^module_(\w+)$/)?.[1];

/** Whether it installs or upgrades modules. */
export const addsModules = ({ model, method }: OrmCall): boolean =>
  model === MODULES.model && /^button_(immediate_)?(install|upgrade)$/.test(method);

export const SERVER_ACTIONS = {
  model: "ir.actions.server",
  route: "/web/action/run",
  /** From Odoo 18 on. To name the actions in an address, Odoo runs those that have a `path`. */
  breadcrumbs: "/web/action/load_breadcrumbs",
};

export const runsActions = (path: string): boolean =>
  path === SERVER_ACTIONS.route || path === SERVER_ACTIONS.breadcrumbs;

/** Whether the Python of a server action calls a method that deletes. */
export function codeDeletes(code: string): boolean {
  const calls = [...code.matchAll(/\.(\w+)\(/g)];
  return /\bdelete\s+from\b/i.test(code) || calls.some(([, method]) => soundsDestructive({ method }));
}

/** The standard server actions whose code does, for the users who may not read it. */
export const DELETING_ACTIONS = words(`
  mrp.action_production_order_merge privacy_lookup.ir_actions_server_unlink_all purchase.action_merger
  stock_picking_batch.action_merge_batch_picking
`);

/** The records that a wizard or a server action works on, which the web client names in the context. */
export function activeRecords(context: unknown): { model: string; ids: unknown; domain: unknown } | undefined {
  const { active_model: model, active_ids, active_id, active_domain: domain } = Object(context);
  return typeof model === "string" ? { model, ids: active_ids ?? active_id, domain } : undefined;
}

/** The records of these models are Python that the server runs, and that can delete anything. */
export const holdsCode = (model: string): boolean =>
  ["ir.actions.server", "ir.cron", "base.automation", "base.action.rule"].includes(model);

/** The members of a call that may be values for fields of its model. */
export function valuesIn({ args, kwargs = {} }: OrmCall): Record<string, unknown>[] {
  const { context: _, specification: __, ...named } = kwargs;
  return [...args, ...Object.values(named)].flat().filter(isRecord);
}

/** What a value for an x2many field does to its lines. */
export interface LineChanges {
  deleted: number[];
  /** Taken out of the field, which for a one2many mostly deletes them too. */
  removed: number[];
  /** Set when every line but these is taken out. */
  kept?: number[];
  /** The lines that are written, with no id for a new one. */
  written: { id?: number; values: Record<string, unknown> }[];
}

export function lineChanges(value: unknown): LineChanges {
  const changes: LineChanges = { deleted: [], removed: [], written: [] };
  if (!Array.isArray(value)) return { ...changes, kept: [] };
  if (value.length && !Array.isArray(value[0]) && !isRecord(value[0])) return { ...changes, kept: value.map(Number) };
  for (const [command, id, more] of value.filter(Array.isArray)) {
    if (command === 2) changes.deleted.push(Number(id));
    else if (command === 3) changes.removed.push(Number(id));
    else if (command === 5 || command === 6) changes.kept = command === 6 ? [more ?? []].flat().map(Number) : [];
    else if (isRecord(more)) changes.written.push({ id: command ? Number(id) : undefined, values: more });
  }
  return changes;
}
