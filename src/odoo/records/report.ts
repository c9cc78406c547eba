/** Odoo's printed reports, past the screen. */
import { basename, join } from "node:path";
import { PRINTS_PDF, REPORT_FORMATS, REPORT_ROUTES } from "../../../profiles/data.ts";
import { faultInPage } from "../../../profiles/wire.ts";
import { clip } from "../../core/budget.ts";
import type { ReportCard } from "../../core/cards.ts";
import { squeezed } from "../../core/difference.ts";
import { Failure } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { pickNamed } from "../../core/matching.ts";
import { freePath, writeOutput } from "../../core/output_path.ts";
import type { Data } from "../../core/result.ts";
import { type Orm, unlessDenied } from "../client/orm.ts";
import { OdooError } from "../client/rpc.ts";
import type { Journal } from "../tab/journal.ts";
import { loadAction } from "./filters.ts";
import { standalone } from "./standalone.ts";
import { textOfHtml } from "./values.ts";

export const FORMATS = ["pdf", "html", "text"] as const;
type Format = typeof FORMATS[number];

const FILES: Record<Format, { extension: string; mime_type: string }> = {
  pdf: { extension: "pdf", mime_type: "application/pdf" },
  html: { extension: "html", mime_type: "text/html" },
  text: { extension: "txt", mime_type: "text/plain" },
};

interface Report {
  id: number;
  name: string;
  model: string;
  report_name: string;
  report_type: string;
  /** The records that it is offered for. */
  domain?: unknown;
}

export interface RenderRequest {
  report_id?: number | string;
  res_ids?: number[];
  output_format?: Format;
  model?: string;
}

export interface ReportOutput {
  folder: string;
  masker: Masker;
  /** Receives each file, by the URI that its card reads it under. */
  rendered: Map<string, { path: string; mime_type: string }>;
}

/** Its answer lacks the report's model. */
async function load(orm: Orm, id: number | string): Promise<Omit<Report, "model"> | undefined> {
  const action = await loadAction(orm, id);
  return action?.report_name ? action as Omit<Report, "model"> : undefined;
}

async function reportsOf(orm: Orm, model: string | undefined): Promise<Report[]> {
  const [domain, fields] = [model ? [["model", "=", model]] : [], ["name", "model", "report_name", "report_type"]];
  if (model) await orm.fields(model);
  const searching = orm.quiet.call<Report[]>(orm.capabilities.reportModel, "search_read", [domain, fields]);
  const all = await unlessDenied(searching);
  if (all) return all;
  if (!model) {
    throw new Failure("bad_argument", "This user may only see the reports of one model at a time: give model.");
  }
  const printable = await Promise.all((await orm.view(model, "form")).reports.map((id) => load(orm, id)));
  return printable.flatMap((report) => report ? [{ ...report, model }] : []);
}

export async function listReports(orm: Orm, model: string | undefined): Promise<Data> {
  const reports = (await reportsOf(orm, model))
    .map(({ id, name, model, report_type }) => ({ id, name, model, format: REPORT_FORMATS[report_type] }));
  return { reports: reports.filter(({ format }) => format) };
}

async function find(orm: Orm, given: number | string, model: string | undefined): Promise<Report> {
  const byXmlid = /^\w+\.\w+$/.test(`${given}`) ? await load(orm, given) : undefined;
  const reports = (await reportsOf(orm, model))
    .map((report) => ({ report, name: `${report.id}`, label: report.name, aliases: [report.report_name] }));
  return pickNamed(model ? `report of ${model}` : "report", `${byXmlid?.id ?? given}`, reports).report;
}

/** Odoo names some reports after their format: "PDF Quote", "PDF without Payment", "PDF". */
function titleOf({ name }: Report, format: Format, modelTitle: string): string {
  if (format === "pdf" || !/\bPDF\b/.test(name)) return name;
  const rest = squeezed(name.replace(/\(PDF\)|\bPDF\b/g, ""));
  return /^\P{Ll}/u.test(rest) ? rest : `${modelTitle} ${rest}`.trim();
}

/** Odoo gave no PDF, for a reason that does not lie in the records. */
class PrintFailure extends Failure {}

/** The message of Odoo's error page, without the website around it. */
function wordsOfPage(page: string): string {
  const message = page.match(/<pre\b[^]*?<\/pre>/)?.[0] ?? page.replace(/<(head|header|footer)\b[^]*?<\/\1>/g, "");
  return clip(textOfHtml(message).replace(/\s+/g, " "), 500);
}

async function requestReport(
  orm: Orm,
  report: Omit<Report, "model">,
  format: Format,
  ids: number[],
): Promise<Response> {
  const { login: { rpc }, deadline } = orm;
  deadline.waitingFor = `the report "${report.name}"`;
  deadline.renewForLoading();
  const route = REPORT_ROUTES.render(format, report.report_name, ids, await orm.context());
  return await rpc.fetch(route, {}, deadline.signal);
}

async function fetchReport(orm: Orm, report: Report, format: Format, ids: number[]): Promise<Uint8Array> {
  const { login: { rpc }, deadline } = orm;
  const response = await requestReport(orm, report, format, ids);
  if (response.ok && format !== "html") return await response.bytes();
  const page = await response.text();
  if (response.ok) return new TextEncoder().encode(await standalone(rpc, page, deadline.signal));
  const fault = faultInPage(page);
  if (fault) throw new OdooError(fault);
  const words = wordsOfPage(page);
  const message = `Odoo did not render "${report.name}" (HTTP ${response.status}): ${words}`;
  // Some versions name this cause, and others answer with a bare 500.
  if (format === "pdf" && ids.length > 1 && (response.status === 500 || words.includes("wkhtmltopdf"))) {
    const advice = 'A wkhtmltopdf without patched Qt prints one record at a time. Do so, or use output_format "html".';
    throw new PrintFailure("odoo_error", `${message.replace(/\.?$/, ".")} ${advice}`);
  }
  throw new Failure("odoo_error", message);
}

/** The reports in the Print menu of a record that Odoo renders itself. */
export async function printableReports(orm: Orm, model: string, id: number): Promise<Omit<Report, "model">[]> {
  const all = await Promise.all((await orm.view(model, "form")).reports.map((report) => load(orm, report)));
  const reports = all.flatMap((report) => report && REPORT_FORMATS[report.report_type] ? report : []);
  if (!reports.some(({ domain }) => domain)) return reports;
  const args = [reports.map((report) => report.id), model, [id]];
  const valid = await orm.call<number[]>(orm.capabilities.reportModel, "get_valid_action_reports", args);
  return reports.filter((report) => valid.includes(report.id));
}

/** Has Odoo render a report, and logs a crash or a denial. */
export async function tryReport(orm: Orm, journal: Journal, report: Omit<Report, "model">, id: number): Promise<void> {
  const format = REPORT_FORMATS[report.report_type] === "text" ? "text" : "html";
  const response = await requestReport(orm, report, format, [id]);
  const page = await response.text();
  // A report that does not apply to a record says so with a refusal, which is no fault.
  if (response.status < 500 && response.status !== 403) return;
  const traceback = [...page.matchAll(/<pre\b[^]*?<\/pre>/g)].map(([part]) => textOfHtml(part.replaceAll("\n", "<br>")))
    .join("\n");
  const data = { message: `HTTP ${response.status}: ${wordsOfPage(page)}`, debug: traceback || undefined };
  journal.fail("rpc", new OdooError(faultInPage(page) ?? { data }), report.report_name);
}

interface Printed {
  format: Format;
  bytes: Uint8Array;
  /** Why it is not in the report's own format. */
  note?: string;
}

/** Where no format is `wanted`, HTML stands in for a PDF that cannot be had. */
async function print(orm: Orm, report: Report, wanted: Format | undefined, ids: number[]): Promise<Printed> {
  const { name, report_type } = report;
  const own = REPORT_FORMATS[report_type];
  if (!own) throw new Failure("unsupported", `"${name}" is of the type ${report_type}. Print it with action_menu.`);
  if (wanted && (wanted === "text") !== (own === "text")) {
    throw new Failure("bad_argument", `"${name}" cannot be rendered as ${wanted}. Leave out output_format.`);
  }
  const as = async (format: Format, why?: string): Promise<Printed> => (
    { format, bytes: await fetchReport(orm, report, format, ids), note: why && `The file is HTML, since ${why}.` }
  );
  if ((wanted ?? own) !== "pdf") return await as(wanted ?? own);
  const { rpc } = orm.login;
  if (!wanted && rpc.config.readOnly) return await as("html", "odoo-hands runs with --read-only");
  if (!PRINTS_PDF.includes(await rpc.post(REPORT_ROUTES.canPrint, {}, orm.deadline.signal))) {
    if (wanted) throw new Failure("unsupported", 'This Odoo has no working wkhtmltopdf. Use output_format "html".');
    return await as("html", "this Odoo has no working wkhtmltopdf");
  }
  return await as("pdf").catch((error) =>
    !wanted && error instanceof PrintFailure
      ? as("html", "this Odoo could not print these records as one PDF")
      : Promise.reject(error)
  );
}

export async function renderReport(orm: Orm, output: ReportOutput, request: RenderRequest): Promise<Data> {
  const ids = [...new Set(request.res_ids)];
  if (request.report_id === undefined || !ids.length) {
    throw new Failure("bad_argument", 'render takes report_id and res_ids. The action "list" gives the reports.');
  }
  const report = await find(orm, request.report_id, request.model);
  const { name, model } = report;
  const [records, modelTitle] = await Promise.all([orm.named(model, ids), orm.titleOf(model)]);
  const { format, bytes: rendered, note } = await print(orm, report, request.output_format, ids);
  const bytes = format === "pdf"
    ? rendered
    : new TextEncoder().encode(output.masker.text(new TextDecoder().decode(rendered)));
  const { extension, mime_type } = FILES[format];
  const title = titleOf(report, format, modelTitle);
  const stem = output.masker.text(records.length > 1 ? title : `${title} - ${records[0].name}`);
  const path = freePath(join(output.folder, "downloads"), `${[...stem].slice(0, 60).join("")}.${extension}`);
  await writeOutput(path, bytes);
  const file = { name: basename(path), path, size: bytes.length };
  const uri = `odoo-hands://reports/${crypto.randomUUID()}`;
  output.rendered.set(uri, { path, mime_type });
  const about = {
    name,
    title,
    note,
    format,
    model,
    records: records.map((record) => ({ ...record, url: orm.urlOf(model, record.id) })),
  };
  const card: ReportCard = { card_type: "report", ...about, file: { ...file, mime_type, uri }, ...orm.place };
  return { name, format, model, records: records.map(({ id, name }) => ({ id, name })), file, note, card };
}
