/** What we read of Odoo's relational model: records, lists, groups and the values in them. */

export type Context = Record<string, unknown>;
export type Selection = [key: string, label: string][];

/** A field of a model, as `fields_get` describes it. */
export interface FieldDefinition {
  name: string;
  type: string;
  string: string;
  selection?: Selection;
  store?: boolean;
  translate?: boolean;
  digits?: [total: number, decimals: number];
  currency_field?: string;
}

/** The model of any view. */
export interface Model {
  /** Set while an empty view shows sample records. */
  useSampleModel?: boolean;
  multiEdit?: boolean;
  /** The most ids that the client fetches for an action on every record of a search. */
  activeIdsLimit?: number;
}

export interface Mutex {
  _queueSize: number;
}

/** What records and lists share. */
export interface DataPoint {
  /** The client's own id, not the database's. */
  id: string;
  model: Model;
  resModel: string;
  fields: Record<string, FieldDefinition>;
  /** The names that a modifier can use. */
  evalContext?: Context;
}

export interface ModelRecord extends DataPoint {
  resId: number | false;
  /** See `FieldValue` for what each type of field holds. */
  data: Record<string, unknown>;
  isInEdition: boolean;
  selected?: boolean;
}

interface AnyList extends DataPoint {
  data?: undefined;
  records: ModelRecord[];
  count: number;
  offset: number;
  orderBy?: { name: string; asc: boolean }[];
  editedRecord?: ModelRecord | null;
  /** The rest is for the list of a view. `count` is of its groups if it has any. */
  domain?: unknown[];
  context?: Context;
  hasLimitedCount?: boolean;
  isDomainSelected?: boolean;
}

export type List = AnyList & ({ isGrouped?: false } | { isGrouped: true; groups: ListGroup[] });

/** The value of a one2many or many2many. `records` has one page of `currentIds`. */
export type StaticList = List & { currentIds: number[] };

export interface ListGroup {
  id: string;
  displayName?: string | false;
  value: unknown;
  groupByField: FieldDefinition;
  count: number;
  aggregates: Record<string, number | false>;
  isFolded?: boolean;
  list: List;
}

/** Luxon's. */
export interface DateTime {
  toISO(): string;
  toISODate(): string;
  toFormat(format: string): string;
  toMillis(): number;
}

/** The shape depends on the version: the dialect reads it. */
export type Many2one = object;

interface Reference {
  resId?: number | false;
  resModel?: string;
  displayName?: string;
}

/** A field's type, with what `record.data` holds for it. */
export type FieldValue =
  | { type: "integer" | "float" | "monetary"; value?: number | false }
  | { type: "date" | "datetime"; value?: DateTime | false }
  | { type: "many2one"; value?: Many2one | false }
  | { type: "one2many" | "many2many"; value?: StaticList }
  | { type: "reference"; value?: Reference | false }
  | { type: "many2one_reference"; value?: Reference | number | false }
  | { type: "json"; value?: object | false }
  | { type: "boolean" | "binary" | "html" | "char" | "text" | "selection" | "properties"; value: unknown };

export type PropertyLink = [id: number, name: string] | { id: number; display_name: string };

/** One entry of a properties field: its definition and its value. */
export type Property =
  & {
    name: string;
    string?: string;
    definition_deleted?: boolean;
    selection?: Selection | false;
    tags?: [key: string, name: string, color: number][] | false;
  }
  & (
    | { type: "integer" | "float" | "monetary"; value?: number | false }
    | { type: "date"; value?: DateTime | string | false }
    | { type: "datetime"; value?: DateTime | string | false }
    | { type: "many2one"; value?: PropertyLink | false }
    | { type: "many2many"; value?: PropertyLink[] | false }
    | { type: "tags"; value?: string[] | false }
    | { type: "boolean" | "html" | "char" | "text" | "selection" | "separator"; value?: string | boolean }
  );
