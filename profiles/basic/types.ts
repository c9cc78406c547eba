/** What we read of the web client of Odoo 11 to 15, whose views stand on `BasicModel`. */
import type { SearchInput } from "../legacy/autocomplete.ts";
import type { ArchNode, Modifiers, Widget } from "../legacy/widget.ts";

export type Context = Record<string, unknown>;

export interface Moment {
  valueOf(): number;
  clone(): Moment;
  locale(name: string): Moment;
  format(format: string): string;
}

export interface FieldDescription {
  type: string;
  string: string;
  relation: string;
  selection?: [key: string | number | false, label: string][];
  digits?: number[];
  currency_field?: string;
  store?: boolean;
  translate?: boolean;
}

interface DataPointBase {
  /** The client's own id. */
  id: string;
  model: string;
  fields: Record<string, FieldDescription>;
  getContext(options?: object): Context;
  getDomain(options?: object): unknown[];
}

export interface DataRecord extends DataPointBase {
  type: "record";
  /** Left out, or a string, until it is saved. */
  res_id?: number | string;
  data: Record<string, unknown>;
  evalModifiers(modifiers: Modifiers<unknown>): Modifiers<boolean>;
}

export interface DataList extends DataPointBase {
  type: "list";
  data: (DataRecord | DataList)[];
  count: number;
  offset: number;
  limit: number;
  res_ids: (number | string)[];
  domain: unknown[];
  orderedBy: { name: string; asc?: boolean }[];
  groupedBy: string[];
  groupsCount?: number;
  isSample?: boolean;
  /** Set where a record may be in several groups, as it is under each of its tags. */
  isM2MGrouped?: boolean;
  // Of a group.
  res_id?: number;
  value: unknown;
  isOpen: boolean;
  aggregateValues: Record<string, number>;
}

/** Each version counts its waiting work in another of these. */
export interface Mutex {
  def?: { state(): string };
  queueSize?: number;
  _queueSize?: number;
}

export interface Model {
  mutex?: Mutex;
  get<T = DataRecord>(id: string): T;
  isDirty(id: string): boolean;
  localData: Record<string, unknown>;
}

export interface Controller extends Widget {
  model: Model;
  modelName: string;
  mutex?: Mutex;
  viewId?: number;
  activeActions: { edit?: boolean };
  renderer: Renderer<unknown>;
  isDomainSelected?: boolean;
}

export interface Renderer<State> extends Widget {
  state: State;
  arch: ArchNode;
  mode: "edit" | "readonly";
  allFieldWidgets: Record<string, FieldWidget[] | undefined>;
  idsForLabels?: Record<string, string>;
}

export interface ListRenderer extends Renderer<DataList> {
  columns: ArchNode[];
  optionalColumns?: ArchNode[];
  editable?: string | false;
  isMultiEditable?: boolean;
  selection: string[];
  creates?: { string: string; context?: string }[];
}

export interface KanbanColumn extends Widget {
  db_id: string;
  title: string;
  folded: boolean;
  progressBar?: { sumField?: string; totalCounterValue?: number };
}

export interface FieldWidget extends Widget {
  name: string;
  string: string;
  mode: "edit" | "readonly";
  __node: ArchNode;
  attrs: Record<string, string | undefined>;
  field: FieldDescription;
  record: DataRecord;
  recordParams?: object;
  commitChanges(): unknown;
  // Only some widgets have the rest.
  $input?: SearchInput;
  floating?: boolean;
  additionalContext?: Context;
  renderer?: Widget;
  view?: unknown;
  many2one?: FieldWidget;
  isClickable?: boolean;
  status_information?: { id: string | number; display_name: string }[];
  values?: unknown[];
  value?: unknown;
  domainSelector?: { debug: boolean; invalidDomain?: boolean; _redraw(domain?: unknown[]): void };
  m2mValues?: [number, string][];
}

export interface Session {
  user_context: Context;
  currencies: Record<number, { digits: number[] } | undefined>;
  user_companies?: { current_company: [number, string]; allowed_companies: [number, string][] } | false;
  user_has_group(xmlid: string): Promise<boolean>;
}
