/** How Odoo is asked about rights, rules, groups and companies, and how its refusals are read. This runs in the driver. */
import type { OrmCall } from "./wire.ts";

export interface Access {
  /** Answers whether the user has the right on the model. */
  hasRight(model: string, operation: string): OrmCall;
  /** Is refused unless the user has that right. `groupsIn` reads the refusal. */
  checkRight(model: string, operation: string): OrmCall;
  /** Is refused if a record rule forbids the operation. `rulesIn` reads the refusal. */
  checkRules(model: string, id: number, operation: string): OrmCall;
  /** Answers with a view's XML, alone or as `arch`, as it is before Odoo takes out the parts of other groups. Only for an administrator. */
  wholeArch(viewId: number): OrmCall;
  /** Answers with the model and id of an xmlid. */
  resolveXmlid(module: string, name: string): OrmCall;
  /** The field that holds a menu's groups. */
  menuGroups: string;
  /** The field that holds all of a group's users. */
  groupMembers: string;
}

export const odoo16Access: Access = {
  hasRight: (model, operation) => ({ model, method: "check_access_rights", args: [operation, false] }),
  checkRight: (model, operation) => ({ model, method: "check_access_rights", args: [operation] }),
  checkRules: (model, id, operation) => ({ model, method: "check_access_rule", args: [[id], operation] }),
  wholeArch: (viewId) => ({ model: "ir.ui.view", method: "get_combined_arch", args: [[viewId]] }),
  resolveXmlid: (module, name) => ({
    model: "ir.model.data",
    method: "check_object_reference",
    args: [module, name],
  }),
  menuGroups: "groups_id",
  groupMembers: "users",
};

export const odoo14Access: Access = {
  ...odoo16Access,
  wholeArch: (viewId) => ({ model: "ir.ui.view", method: "read_combined", args: [[viewId], ["arch"]] }),
  // The method of later versions would here find no menu that is hidden.
  resolveXmlid: (module, name) => ({ model: "ir.model.data", method: "get_object_reference", args: [module, name] }),
};

export const odoo18Access: Access = {
  ...odoo16Access,
  hasRight: (model, operation) => ({ model, method: "has_access", args: [[], operation] }),
};

export const odoo19Access: Access = { ...odoo18Access, menuGroups: "group_ids", groupMembers: "all_user_ids" };

/** The groups that have the right, as an access error lists them. */
export const groupsIn = (message: string): string[] => [...message.matchAll(/^\s+- (.+)$/gm)].map(([, name]) => name);

/** The context in which a search also finds the menus that this user is not shown. */
export const ALL_MENUS = { "ir.ui.menu.full_list": true };

export const companyContext = (ids: number[]): Record<string, unknown> => ({ allowed_company_ids: ids });

/** The keys of a context that only tell the user's language, time zone and companies. */
export const USER_CONTEXT = ["lang", "tz", "allowed_company_ids"];

/** A route that also puts the session into a developer mode, or with "" out of it. */
export const inDebugMode = (route: string, mode: string): string => `${route}?debug=${encodeURIComponent(mode)}`;

/** Its members count as such only in developer mode. */
export const DEVELOPER_GROUP = "base.group_no_one";

/** The names of the rules that an access error lists. They are its last list, after that of the records. */
export function rulesIn(message: string): string[] {
  const list = message.split("\n\n").findLast((paragraph) =>
    /\n- /.test(paragraph) && !/\([\w.]+: \d+|\(id=\d+/.test(paragraph)
  );
  return list?.split("\n- ").slice(1) ?? [];
}

/** Odoo 8 refuses by a record rule with the exception that it has for any refusal. */
export const isPlainRefusal = (exception: string): boolean => /\bexcept_(orm|osv)$/.test(exception);
