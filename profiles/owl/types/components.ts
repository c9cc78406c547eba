/** What we read of OWL's tree and of Odoo's components in it, and the globals that lead there. */
import type { FieldInfo, FormArch, ListArch } from "./arch.ts";
import type { Context, DateTime, FieldDefinition, List, ListGroup, Model, ModelRecord } from "./model.ts";
import type { Env } from "./services.ts";
import type { SearchModel } from "./views.ts";

export interface Odoo {
  info: { isEnterprise: boolean };
  debug?: string;
  /** Set once the web client has started. */
  __WOWL_DEBUG__?: { root: Component & { __owl__: ComponentNode } };
}

export interface Globals {
  odoo: Odoo;
  owl: { toRaw<T>(value: T): T };
  luxon: { DateTime: { fromISO(text: string): DateTime } };
}

export interface ComponentNode {
  component: Component;
  status: number;
  children: Record<string, ComponentNode>;
  /** From OWL 3 on a component has `props` only where it asks for them. */
  props: Component["props"];
  /** OWL 3 has a root for the content of each `Portal` and `Suspense`, which tells its component once that is mounted. */
  app: {
    scheduler: { tasks: Set<{ counter: number }>; frame: number };
    roots?: Set<{ promise: Promise<{ __owl__: ComponentNode }> }>;
  };
  firstNode(): Element | Text | undefined;
}

/** The props that we look for on any component. */
interface Props {
  record?: ModelRecord;
  list?: List;
  /** Of a field's component. */
  name?: string;
  value?: unknown;
  archInfo?: { xmlDoc?: Element };
  model?: unknown;
  /** Of an error dialog. */
  message?: unknown;
  /** Of an html field whose text is for an email. */
  isInlineStyle?: boolean;
  resModel?: string;
  getDomain?: unknown;
  activeActions?: unknown;
}

/** Any component. The optional members are those that we look for whatever its class, so that subclasses count. */
export interface Component<OwnProps = unknown> {
  constructor: { template: string };
  props: Props & OwnProps;
  env: Env;
  render(deep: boolean): void;
  /** Of a view's controller. */
  model?: Model & { metaData?: unknown };
  state?: { isUploading?: boolean; [other: string]: unknown };
  /** The changes that many2many checkboxes have yet to give to the record. */
  idsToAdd?: Set<number>;
  idsToRemove?: Set<number>;
  /** Of an editor: gives its text to the record. */
  commitChanges?(): Promise<void>;
  _pendingCommitChanges?: Promise<void>;
  options?: unknown;
  isSelected?: unknown;
  onAddCustomGroup?: unknown;
}

export type FormRenderer = Component<{ record: ModelRecord; archInfo: FormArch }>;

/** Of a list or a kanban. */
export type ListRenderer = Component<{
  list: List;
  archInfo: ListArch;
  editable?: string | boolean;
  progressBarState?: { getAggregateValue(group: ListGroup, field: FieldDefinition): { value: number } };
}>;

export type KanbanRecord = Component<{ record: ModelRecord }>;

export type ActionMenus = Component<
  { items?: Record<string, ({ description?: string; key?: unknown } | undefined)[]> }
>;

export interface GroupByMenu extends Component {
  fields: FieldDefinition[];
}

export interface AutoComplete extends Component<{ id?: string; value?: string }> {
  inputRef: { el: HTMLInputElement };
  state: { open: boolean };
  /** The shape of an option depends on the version: the dialect reads it. */
  sources: { options: object[] }[];
  loadingPromise?: Promise<void> | null;
}

/** The parent of an `AutoComplete` that searches records. */
export type Many2XAutocomplete = Component<{ resModel: string; getDomain(): unknown[]; context?: Context }>;

export interface Many2ManyCheckboxes extends Component {
  items?: [id: number, name: string][];
}

interface SearchBar extends Component {
  env: Env & { searchModel: SearchModel };
  inputRef: { el: HTMLInputElement | null };
  state: { query: string };
  items: { id: number; searchItemId: number; label?: string; unselectable?: boolean }[];
}

export interface AnalyticDistribution extends Component {
  /** The accounts by plan, where the popup has a table for each plan. */
  list: Record<number, { distribution: { id: number; analytic_account_id?: number }[] }>;
  /** The rows, where the popup has a column for each plan. */
  state: { formattedData: { analyticAccounts: { planId: number; accountId?: number }[] }[] };
}

/** The components that we know by the name of their template. */
export interface Templates {
  "analytic.AnalyticDistribution": AnalyticDistribution;
  "web.ColorList": Component<{ colors: number[] }> & { colors: string[] };
  "web.DomainField": Component;
  "web.Field": Component<{ name: string; record: ModelRecord; id?: string; fieldInfo?: FieldInfo }>;
  "web.Pager": Component<{ offset: number; limit: number; total: number; updateTotal?: unknown }>;
  "web.ReferenceField": Component;
  "web.SearchBar": SearchBar;
  "web.TranslationDialog": Component & { terms: { id: number; lang: string; langName: string }[] };
}
