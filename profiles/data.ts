/** The ways in which Odoo's versions give views, groups, reports and addresses. This runs in the driver. */
import type { OrmCall } from "./wire.ts";

export interface View {
  arch: string;
  /** The lists of x2many fields, where they are not part of `arch`. */
  lists: Record<string, string>;
  /** The ids of the reports in its Print menu. */
  reports: number[];
}

interface Toolbar {
  print?: { id: number }[];
}

export interface ViewAnswer {
  arch: string;
  toolbar?: Toolbar;
  fields?: Record<string, { views?: { tree?: { arch: string } } }>;
  views?: Record<string, ViewAnswer>;
}

export type ViewType = "list" | "form" | "search";

/** The call that asks for a view, without `id` the model's default one. `viewIn` reads its answer. */
export type ViewQuery = (model: string, type: ViewType, id?: number) => OrmCall;

export const getViews: ViewQuery = (model, type, id) => (
  { model, method: "get_views", args: [[[id ?? false, type]]], kwargs: { options: { toolbar: true } } }
);

export const fieldsViewGet: ViewQuery = (model, type, id) => ({
  model,
  method: "fields_view_get",
  args: [],
  kwargs: { view_id: id, view_type: type.replace("list", "tree"), toolbar: true },
});

export function viewIn(answer: ViewAnswer, type: ViewType): View {
  const { arch, toolbar, fields = {} } = answer.views?.[type] ?? answer;
  const lists = Object.entries(fields).flatMap(([name, { views }]) => views?.tree ? [[name, views.tree.arch]] : []);
  return { arch, lists: Object.fromEntries(lists), reports: toolbar?.print?.map(({ id }) => id) ?? [] };
}

/** What is read of a window action or a report. */
export interface Action {
  id: number;
  name: string;
  /** As Python, unless Odoo has evaluated it. */
  domain?: string | unknown[] | false;
  search_view_id?: [number, string] | false;
  report_name?: string;
  report_type?: string;
}

/** The names that the web client gives to each expression of a view or an action. `today` is YYYY-MM-DD. */
export function globalsOf(uid: number, today: string, context: object): Record<string, unknown> {
  const strftime = (format: string): string => {
    if (format !== "%Y-%m-%d") throw new Error(`The format ${format} is not known.`);
    return today;
  };
  return {
    ...context,
    context,
    uid,
    today,
    current_date: today,
    time: { strftime },
    context_today: () => ({ strftime }),
  };
}

export const LANGUAGES = {
  model: "res.lang",
  fields: ["decimal_point", "thousands_sep", "grouping", "date_format", "time_format"],
};
export const CURRENCIES = { model: "res.currency", fields: ["name", "symbol", "position", "rounding"] };

export interface Grouping {
  domain: unknown[];
  /** Each is a field, or `field:month` and the like. */
  groupby: string[];
  /** Each is `field:sum` or the like. */
  aggregates: string[];
  offset?: number;
  limit?: number;
  order?: string;
}

/** Each group of the call's answer has `__count`, and each aggregate under the key that `keyOf` gives. */
export type GroupQuery = (model: string, grouping: Grouping) => OrmCall & { keyOf(aggregate: string): string };

const fieldOf = (spec: string): string => spec.split(":")[0];

export const formattedReadGroup: GroupQuery = (model, { domain, groupby, aggregates, offset, limit, order }) => ({
  model,
  method: "formatted_read_group",
  args: [domain, groupby, ["__count", ...aggregates]],
  kwargs: { offset, limit, order },
  keyOf: (aggregate) => aggregate,
});

/** `fields` must not be empty, or Odoo aggregates every field of the model. */
function readGroupCall(model: string, grouping: Grouping, fields: string[], keyOf: (aggregate: string) => string) {
  const { domain, groupby, aggregates, offset, limit, order } = grouping;
  const orderby = aggregates.reduce((order, aggregate) => order?.replace(aggregate, keyOf(aggregate)), order);
  const kwargs = { offset, limit, orderby, lazy: false };
  return { model, method: "read_group", args: [domain, fields, groupby], kwargs, keyOf };
}

export const readGroup: GroupQuery = (model, grouping) => {
  const keyOf = (aggregate: string): string =>
    grouping.order?.includes(aggregate) ? fieldOf(aggregate) : aggregate.replace(":", "_");
  const spec = (aggregate: string): string => `${keyOf(aggregate)}:${aggregate.split(":")[1]}(${fieldOf(aggregate)})`;
  return readGroupCall(model, grouping, [...grouping.aggregates.map(spec), "__count"], keyOf);
};

export const readGroupOfSums: GroupQuery = (model, grouping) =>
  readGroupCall(model, grouping, [...grouping.aggregates, ...grouping.groupby].map(fieldOf), fieldOf);

/** The context in which a read gives each file's size in place of its content. */
export const SIZES_ONLY = { bin_size: true };

/** The context in which a search also finds archived records. */
export const WITH_ARCHIVED = { active_test: false };

/** Whether a method gives the values of records, and so may give whole files. */
export const readsValues = (method: string): boolean =>
  ["read", "search_read", "web_read", "web_search_read"].includes(method);

export const REPORT_ROUTES = {
  canPrint: "/report/check_wkhtmltopdf",
  render: (format: string, name: string, ids: number[], context: object): string =>
    `/report/${format}/${encodeURIComponent(name)}/${ids.join()}?context=${
      encodeURIComponent(JSON.stringify(context))
    }`,
};

/** What `canPrint` answers when Odoo can make a PDF. */
export const PRINTS_PDF = ["ok", "upgrade"];

/** A report's own format, by its `report_type`. Other types are not rendered by Odoo's report routes. */
export const REPORT_FORMATS: Record<string, "pdf" | "html" | "text"> = {
  "qweb-pdf": "pdf",
  "qweb-html": "html",
  "qweb-text": "text",
};

/** The web client's addresses. */
export interface Paths {
  home: string;
  record(model: string, id: number): string;
  action(xmlid: string): string;
}

export const FRAGMENT_PATHS: Paths = {
  home: "/web",
  record: (model, id) => `/web#id=${id}&model=${model}&view_type=form`,
  action: (xmlid) => `/web#action=${xmlid}`,
};

export const ROUTED_PATHS: Paths = {
  home: "/odoo",
  record: (model, id) => `/odoo/${model.includes(".") ? model : `m-${model}`}/${id}`,
  action: (xmlid) => `/odoo/action-${xmlid}`,
};

export const MODULES = { model: "ir.module.module", dependencies: "ir.module.module.dependency" };
export const moduleMethod = (action: string): string => `button_immediate_${action}`;
