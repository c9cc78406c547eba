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
  decimals?: number;
  sortable: boolean;
}

export const isNumeric = ({ type }: Column): boolean => ["integer", "float", "monetary"].includes(type);

export interface Table {
  columns: Column[];
  records: Row[];
  /** For each x2many column, the names of the first ids in its cells. */
  names: Record<string, Record<number, string>>;
}

/** Where the data come from, and how that user reads numbers and times. */
export interface Place {
  odoo_url: string;
  db: string;
  lang?: string;
  tz?: string;
}

export interface BrowseCard extends Place, Table {
  card_type: "browse";
  model: string;
  title: string;
  fields: string[];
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
  format: string;
  model: string;
  records: (NamedRecord & { url: string })[];
  /** `uri` is an MCP resource. */
  file: { name: string; path: string; size: number; mime_type: string; uri: string };
}

export interface Figure {
  label: string;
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
  approvals: ApprovalView[];
}

export type Card = BrowseCard | SummaryCard | ApprovalCard | ReportCard | DashboardCard;

/** The tool that only a card calls. */
export const DECIDE_TOOL = "odoo_approval_decide";
