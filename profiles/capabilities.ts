/**
 * What each version of Odoo has, and how its server is asked. Code outside `profiles/` reads this table and never a
 * version number. This runs in the driver.
 */
import { type Access, companyContext, odoo14Access, odoo16Access, odoo18Access, odoo19Access } from "./access.ts";
import {
  type BoardPlan,
  boardPlans,
  odoo11BoardPlans,
  odoo12BoardPlans,
  odoo13BoardPlans,
  odoo15BoardPlans,
  odoo18BoardPlans,
  odoo8BoardPlans,
} from "./dashboard.ts";
import {
  fieldsViewGet,
  formattedReadGroup,
  FRAGMENT_PATHS,
  getViews,
  type GroupQuery,
  type Paths,
  readGroup,
  readGroupOfSums,
  ROUTED_PATHS,
  type ViewQuery,
} from "./data.ts";
import { type MenuQuery, menusById, nestedMenus, odoo8Menus } from "./menus.ts";
import { odoo16Range, odoo17Range, odoo19Range, type RangeParams } from "./reading_messages.ts";
import { type CallOrm, mailThread, odoo10Thread, odoo8Thread, type Thread } from "./thread.ts";
import { odoo16Tours, odoo17Tours, odoo18Tours, type TourDialect } from "./tours/dialects.ts";
import { odoo10Tours, odoo11Tours, odoo12Tours, odoo13Tours, odoo14Tours, odoo15Tours } from "./tours/old_dialects.ts";

export interface Capabilities {
  /** Set for a version that is known from its source alone. */
  isUntried?: boolean;
  viewQuery: ViewQuery;
  groupQuery: GroupQuery;
  menuQuery: MenuQuery;
  /** Whether a grouping may name its aggregate function. Otherwise Odoo sums, or takes the one that a field declares. */
  choosesAggregates: boolean;
  reportModel: string;
  hasProfiler: boolean;
  /** Whether dates are shown in the formats of `res.lang`. Otherwise they are in the browser's words: "Jan 31". */
  hasDateFormats: boolean;
  /** Whether a number is shown as `toFixed` rounds it, so that 69.445 is 69.44. Otherwise a half is rounded up. */
  usesToFixed: boolean;
  /** Whether saving the settings uninstalls a module whose box was unticked. Otherwise Odoo opens a wizard for that. */
  settingsUninstall: boolean;
  /** Whether Discard opens a dialog that asks whether the changes should really go. */
  asksBeforeDiscard?: boolean;
  /** Whether Odoo saves a form without its line that is not complete, and says nothing. */
  dropsIncompleteLines?: boolean;
  /** Whether the html editor, at a Backspace, leaves a selection that touches the edge of its element. */
  mishandlesBackspace?: boolean;
  /** Whether a value stays in its field when its onchange is refused. */
  keepsRefusedValues?: boolean;
  /** Whether a user is in one company at a time, so that nothing can be read of a record of another. */
  hasOneCompany?: boolean;
  /** Whether a question such as "Delete this record?" stays open under the refusal that its yes has met. */
  keepsRefusedQuestions?: boolean;
  /** The methods that write, and that only this version's client calls unasked, as when it opens a thread. */
  backgroundMethods?: string[];
  /** Whether the web client's address shows a portal user an error. */
  turnsPortalAway?: boolean;
  /** Whether Search More opens on its first matches alone with no facet that shows it, until something is searched. */
  hidesSearchMoreLimit?: boolean;
  /** Whether a model's default form may be the wrong one for a record, as a bill's is for an invoice. */
  hasFormsByKind?: boolean;
  /** Widgets whose name misleads, each with the usual widget that writes the same. */
  widgetAliases?: Record<string, string>;
  paths: Paths;
  access: Access;
  /** The context that limits a call to these companies. */
  companyContext(ids: number[]): Record<string, unknown>;
  thread(call: CallOrm, model: string, id: number): Thread;
  messageRange: RangeParams;
  /** Whether a link's preview can be asked for, which the portal does not take for a customer's visit. */
  previewsLinks: boolean;
  boardPlans(today: string): BoardPlan[];
  /** Left out where no tour can be written. */
  tours?: TourDialect;
}

const odoo16: Capabilities = {
  viewQuery: getViews,
  groupQuery: readGroup,
  menuQuery: menusById,
  choosesAggregates: true,
  reportModel: "ir.actions.report",
  hasProfiler: true,
  hasDateFormats: true,
  usesToFixed: true,
  settingsUninstall: true,
  paths: FRAGMENT_PATHS,
  access: odoo16Access,
  companyContext,
  thread: mailThread,
  messageRange: odoo16Range,
  previewsLinks: false,
  boardPlans,
  tours: odoo16Tours,
};

const odoo17: Capabilities = {
  ...odoo16,
  widgetAliases: { date: "datetime" },
  messageRange: odoo17Range,
  tours: odoo17Tours,
};

const odoo18: Capabilities = {
  ...odoo17,
  paths: ROUTED_PATHS,
  access: odoo18Access,
  tours: odoo18Tours,
  boardPlans: odoo18BoardPlans,
  widgetAliases: { ...odoo17.widgetAliases, project_task_progressbar: "percentage" },
};

const odoo19: Capabilities = {
  ...odoo18,
  groupQuery: formattedReadGroup,
  access: odoo19Access,
  hasDateFormats: false,
  usesToFixed: false,
  settingsUninstall: false,
  messageRange: odoo19Range,
  previewsLinks: true,
};

const odoo20: Capabilities = { ...odoo19, isUntried: true };

const odoo15: Capabilities = {
  ...odoo16,
  viewQuery: fieldsViewGet,
  keepsRefusedQuestions: true,
  boardPlans: odoo15BoardPlans,
  tours: odoo15Tours,
};

const odoo14: Capabilities = {
  ...odoo15,
  menuQuery: nestedMenus,
  hasProfiler: false,
  access: odoo14Access,
  asksBeforeDiscard: true,
  mishandlesBackspace: true,
  tours: odoo14Tours,
};

const odoo13: Capabilities = {
  ...odoo14,
  backgroundMethods: ["mail.message.set_message_done"],
  boardPlans: odoo13BoardPlans,
  tours: odoo13Tours,
};

const odoo12: Capabilities = {
  ...odoo13,
  turnsPortalAway: true,
  hasOneCompany: true,
  hasFormsByKind: true,
  hidesSearchMoreLimit: true,
  boardPlans: odoo12BoardPlans,
  tours: odoo12Tours,
};

const odoo11: Capabilities = {
  ...odoo12,
  groupQuery: readGroupOfSums,
  choosesAggregates: false,
  boardPlans: odoo11BoardPlans,
  tours: odoo11Tours,
};

const odoo10: Capabilities = {
  ...odoo11,
  turnsPortalAway: false,
  reportModel: "ir.actions.report.xml",
  dropsIncompleteLines: true,
  keepsRefusedValues: true,
  thread: odoo10Thread,
  tours: odoo10Tours,
};

/** The tour engine of 8 and 9 takes another kind of step altogether. */
const odoo9: Capabilities = { ...odoo10, tours: undefined };

const odoo8: Capabilities = {
  ...odoo9,
  thread: odoo8Thread,
  menuQuery: odoo8Menus,
  boardPlans: odoo8BoardPlans,
  asksBeforeDiscard: false,
  dropsIncompleteLines: false,
};

/** By the name of the profile that reads the version's web client, the oldest first. */
export const CAPABILITIES = {
  odoo8,
  odoo9,
  odoo10,
  odoo11,
  odoo12,
  odoo13,
  odoo14,
  odoo15,
  odoo16,
  odoo17,
  odoo18,
  odoo19,
  odoo20,
};

/**
 * What a frame may offer beyond the text, inputs and links of any page: `menus` is the tree of apps and menus,
 * `records` are forms and lists that stand on Odoo's models, and `register` is the order of the Point of Sale.
 */
export type Feature = "menus" | "records" | "register";

const FEATURES = new Map<string, Feature[]>([
  ...Object.keys(CAPABILITIES).map((client): [string, Feature[]] => [client, ["menus", "records"]]),
  ["pos", ["register"]],
]);

/** Whether a frame that has chosen this profile has the feature. */
export const hasFeature = (profile: string, feature: Feature): boolean =>
  FEATURES.get(profile)?.includes(feature) ?? false;
