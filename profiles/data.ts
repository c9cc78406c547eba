/** What the data tools have to know of each version. This runs in the driver. */
import { majorOf, type Version } from "./versions.ts";

export interface Query {
  method: string;
  args: unknown[];
  kwargs: Record<string, unknown>;
}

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

interface ViewAnswer {
  arch: string;
  toolbar?: Toolbar;
  fields?: Record<string, { views?: { tree?: { arch: string } } }>;
  views?: Record<string, ViewAnswer>;
}

/** How to ask for a model's default view, and to read the answer. */
export function viewQuery(version: Version, type: "list" | "form"): Query & { read(answer: unknown): View } {
  const read = (answer: unknown): View => {
    const { arch, toolbar, fields = {} } = (answer as ViewAnswer).views?.[type] ?? answer as ViewAnswer;
    const lists = Object.entries(fields).flatMap(([name, { views }]) => views?.tree ? [[name, views.tree.arch]] : []);
    return { arch, lists: Object.fromEntries(lists), reports: toolbar?.print?.map(({ id }) => id) ?? [] };
  };
  return majorOf(version) < 16
    ? { method: "fields_view_get", args: [], kwargs: { view_type: type.replace("list", "tree"), toolbar: true }, read }
    : { method: "get_views", args: [[[false, type]]], kwargs: { options: { toolbar: true } }, read };
}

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

/** Each group of the answer has `__count`, and its aggregates by `keyOf`. */
export function groupQuery(version: Version, grouping: Grouping): Query & { keyOf(aggregate: string): string } {
  const { domain, groupby, aggregates, offset, limit, order } = grouping;
  if (majorOf(version) >= 19) {
    const args = [domain, groupby, ["__count", ...aggregates]];
    return { method: "formatted_read_group", args, kwargs: { offset, limit, order }, keyOf: (aggregate) => aggregate };
  }
  const isOld = majorOf(version) < 16;
  const isOrdered = (aggregate: string): boolean => Boolean(order?.includes(aggregate));
  const keyOf = (aggregate: string): string =>
    isOld || isOrdered(aggregate) ? aggregate.split(":")[0] : aggregate.replace(":", "_");
  const spec = (aggregate: string): string => {
    const [field, how] = aggregate.split(":");
    return isOld ? field : `${keyOf(aggregate)}:${how}(${field})`;
  };
  // With no field at all, Odoo would aggregate every one.
  const fields = [...aggregates.map(spec), ...isOld ? groupby.map((by) => by.split(":")[0]) : ["__count"]];
  const orderby = aggregates.reduce((order, aggregate) => order?.replace(aggregate, keyOf(aggregate)), order);
  return {
    method: "read_group",
    args: [domain, fields, groupby],
    kwargs: { offset, limit, orderby, lazy: false },
    keyOf,
  };
}

/** Odoo 8 can only sum, or use the function that a field declares. */
export const choosesAggregates = (version: Version): boolean => majorOf(version) >= 16;

export const reportModel = (version: Version): string =>
  majorOf(version) < 16 ? "ir.actions.report.xml" : "ir.actions.report";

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

export function recordPath(version: Version, model: string, id: number): string {
  if (majorOf(version) < 18) return `/web#id=${id}&model=${model}&view_type=form`;
  return `/odoo/${model.includes(".") ? model : `m-${model}`}/${id}`;
}

export function actionPath(version: Version, xmlid?: string): string {
  const [home, sign] = majorOf(version) < 18 ? ["/web", "#action="] : ["/odoo", "/action-"];
  return xmlid ? home + sign + xmlid : home;
}

export const MODULES = { model: "ir.module.module", dependencies: "ir.module.module.dependency" };
export const moduleMethod = (action: string): string => `button_immediate_${action}`;
