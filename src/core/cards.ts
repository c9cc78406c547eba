/** What a result carries in `_meta` for a card to draw. */

export const CARD_TYPES = ["browse", "summary", "approval", "report", "dashboard"] as const;
export type CardType = typeof CARD_TYPES[number];

/** A record as Odoo's `read` gives it. */
export type Row = { id: number } & Record<string, unknown>;

export interface Column {
  name: string;
  label: string;
  type: string;
  relation?: string;
  selection?: [string | number, string][];
  /** The member of a row that holds this amount's currency. */
  currency_field?: string;
  /** For a `many2one_reference`, the member of a row that holds the model. */
  model_field?: string;
  /** Left out, an amount has those of its currency, and any other float two. */
  decimals?: number;
  /** Zeros at the end are dropped down to this many decimals. */
  least_decimals?: number;
  /** The value is multiplied by it. */
  factor?: number;
  /**
   * 0.5 is "50%" as a `percentage`, and 50 is as `progress`. A `duration` is in hours. `date` leaves out the time.
   * `plain` groups no digits.
   */
  format?: "percentage" | "progress" | "duration" | "date" | "stars" | "badge" | "plain";
  /** What the form writes after the value, such as "kg". */
  unit?: string;
  /** The tab of the form that it is on. */
  tab?: string;
  sortable: boolean;
}

export const isNumeric = ({ type }: Column): boolean => ["integer", "float", "monetary"].includes(type);

/** The "model,id" that a reference points to. */
export function referenceOf({ name, model_field }: Column, row: Row): string | undefined {
  return row[name] ? `${model_field ? `${row[model_field]},` : ""}${row[name]}` : undefined;
}

export interface Currency {
  name: string;
  symbol: string;
  position: "before" | "after";
  decimals: number;
}

/** How a row is drawn, if not cell by cell. */
export interface RowStyle {
  /** A section or a note has only its `name`, across all columns. */
  kind?: "section" | "note";
  /** It is also given where the cell of the link is empty. */
  name?: string;
  /** The columns that the view leaves empty in this row. */
  hidden?: string[];
}

export interface Table {
  columns: Column[];
  records: Row[];
  /** For each x2many column, the names of the first ids in its cells. For a reference, the name of each "model,id". */
  names: Record<string, Record<number | string, string>>;
  /** By id. */
  currencies: Record<number, Currency>;
  /** The column that names a row, and opens it. */
  link?: string;
  /** The column whose text stands below the link, as a line's description does below its product. */
  description?: string;
  /** By the row's id. */
  styles?: Record<number, RowStyle>;
}

/** The formats of the user's language, as `res.lang` has them. */
export interface Language {
  decimal_point: string;
  thousands_sep: string;
  /** The sizes of the groups of digits, from the right. 0 repeats the one before, and -1 ends them. */
  grouping: number[];
  /** Set where Odoo rounds a number as `toFixed` does, and not each half up. */
  usesToFixed?: boolean;
  /** For `strftime`. Both are left out where Odoo writes dates as the browser does. */
  date_format?: string;
  time_format?: string;
}

/** Where the data come from, and how that user reads numbers and times. */
export interface Place {
  odoo_url: string;
  db: string;
  lang?: string;
  tz?: string;
  language?: Language;
}

export interface BrowseCard extends Place, Table {
  card_type: "browse";
  model: string;
  title: string;
  fields: string[];
  /** Whether the call named the fields. Otherwise they are the list view's. */
  has_given_fields: boolean;
  total: number;
  domain: unknown[];
  offset: number;
  limit: number;
  order?: string;
}

export interface Related extends Table {
  field: string;
  label: string;
  model: string;
  total: number;
  tab?: string;
  /** How many of the summary's columns come before it. */
  position: number;
}

/** A line of the amounts below an order's lines. */
export interface Total {
  label: string;
  amount: number;
  /** The id of its currency. */
  currency?: number;
  tab?: string;
}

/** Its table has one record. */
export interface SummaryCard extends Place, Table {
  card_type: "summary";
  model: string;
  title: string;
  record_id: number;
  name: string;
  record_url: string;
  related: Related[];
  totals: Total[];
  /** The form's tabs, in its order. */
  tabs: string[];
  ribbons: string[];
  warnings: string[];
}

/** `unknown`: it was started, and no outcome was stored. */
export type ApprovalStatus = "pending" | "approved" | "rejected" | "expired" | "done" | "failed" | "unknown";

export interface NamedRecord {
  model: string;
  id: number;
  name: string;
}

export interface ApprovalView {
  approval: { id: string; status: ApprovalStatus };
  summary: string;
  model: string;
  ids: number[];
  /** Whether its records are gone once it is done. */
  deletes: boolean;
  /** The first few of the `count` records. */
  records: (NamedRecord & { url: string })[];
  count: number;
  /** The other modules that Odoo changes along with those asked for. */
  also: string[];
  reason?: string;
  login: string;
  expires: string;
  outcome?: string;
  /** Lets a card decide. Only a host of MCP Apps gets it. */
  token?: string;
}

export interface ApprovalCard extends Place, ApprovalView {
  card_type: "approval";
}

export interface ReportCard extends Place {
  card_type: "report";
  name: string;
  /** The report's name, without a format that the file does not have. */
  title: string;
  /** Why the file is not in the report's own format. */
  note?: string;
  format: string;
  model: string;
  records: (NamedRecord & { url: string })[];
  /** `uri` is an MCP resource. */
  file: { name: string; path: string; size: number; mime_type: string; uri: string };
}

export interface Figure {
  label: string;
  /** Odoo's name for the filter that gives these records, in the user's language. */
  filter?: string;
  count: number;
  amounts?: { amount: number; currency: string }[];
}

export interface Board {
  app: string;
  url: string;
  figures: Figure[];
  chart: { title: string; bars: { label: string; count: number }[] };
}

export interface DashboardCard extends Place {
  card_type: "dashboard";
  name: string;
  refreshed_at: string;
  url: string;
  boards: Board[];
  currencies: Currency[];
  /** The figures that could not be had. */
  note?: string;
  approvals: ApprovalView[];
}

export type Card = BrowseCard | SummaryCard | ApprovalCard | ReportCard | DashboardCard;

/** The tool that only a card calls. */
export const DECIDE_TOOL = "odoo_approval_decide";
