/** Odoo's printed reports, past the screen. */
import { basename, join } from "node:path";
import { PRINTS_PDF, REPORT_FORMATS, REPORT_ROUTES } from "../../../profiles/data.ts";
import { faultInPage, ROUTES } from "../../../profiles/wire.ts";
import { clip } from "../../core/budget.ts";
import type { ReportCard } from "../../core/cards.ts";
import { Failure } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { pickNamed } from "../../core/matching.ts";
import { freePath, writeOutput } from "../../core/output_path.ts";
import type { Data } from "../../core/result.ts";
import { type Orm, unlessDenied } from "../client/orm.ts";
import { asAnswer, OdooError } from "../client/rpc.ts";
import { standalone } from "./standalone.ts";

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

/** Anybody may load an action, though without its model. Only an administrator may search them. */
async function load(orm: Orm, id: number | string): Promise<Omit<Report, "model"> | undefined> {
  const params = { action_id: id };
  const action = await orm.login.rpc.post<Report>(ROUTES.action, params, orm.deadline.signal).catch(asAnswer);
  return action && !(action instanceof OdooError) && action.report_name ? action : undefined;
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

async function formatOf(orm: Orm, { name, report_type }: Report, wanted: Format | undefined): Promise<Format> {
  const own = REPORT_FORMATS[report_type];
  if (!own) throw new Failure("unsupported", `"${name}" is of the type ${report_type}. Print it with action_menu.`);
  if (wanted && (wanted === "text") !== (own === "text")) {
    throw new Failure("bad_argument", `"${name}" cannot be rendered as ${wanted}. Leave out output_format.`);
  }
  if ((wanted ?? own) !== "pdf") return wanted ?? own;
  const { rpc } = orm.login;
  if (!wanted && rpc.config.readOnly) return "html";
  if (PRINTS_PDF.includes(await rpc.post(REPORT_ROUTES.canPrint, {}, orm.deadline.signal))) return "pdf";
  if (wanted) throw new Failure("unsupported", 'This Odoo has no working wkhtmltopdf. Use output_format "html".');
  return "html";
}

async function fetchReport(orm: Orm, report: Report, format: Format, ids: number[]): Promise<Uint8Array> {
  const { login: { rpc }, deadline } = orm;
  deadline.waitingFor = `the report "${report.name}"`;
  deadline.renewForLoading();
  const route = REPORT_ROUTES.render(format, report.report_name, ids, await orm.context());
  const response = await rpc.fetch(route, {}, deadline.signal);
  if (response.ok && format !== "html") return await response.bytes();
  const page = await response.text();
  if (response.ok) return new TextEncoder().encode(await standalone(rpc, page, deadline.signal));
  const fault = faultInPage(page);
  if (fault) throw new OdooError(fault);
  const text = page.replace(/<(head|script|style|title)\b[^]*?<\/\1>|<[^>]*>/g, " ");
  const words = clip(text.replace(/\s+/g, " ").trim(), 500);
  throw new Failure("odoo_error", `Odoo did not render "${report.name}" (HTTP ${response.status}): ${words}`);
}

export async function renderReport(orm: Orm, output: ReportOutput, request: RenderRequest): Promise<Data> {
  const ids = [...new Set(request.res_ids)];
  if (request.report_id === undefined || !ids.length) {
    throw new Failure("bad_argument", 'render takes report_id and res_ids. The action "list" gives the reports.');
  }
  const report = await find(orm, request.report_id, request.model);
  const { name, model } = report;
  const [records, format] = await Promise.all([orm.named(model, ids), formatOf(orm, report, request.output_format)]);
  const rendered = await fetchReport(orm, report, format, ids);
  const bytes = format === "pdf"
    ? rendered
    : new TextEncoder().encode(output.masker.text(new TextDecoder().decode(rendered)));
  const { extension, mime_type } = FILES[format];
  const title = output.masker.text(records.length > 1 ? name : `${name} - ${records[0].name}`);
  const path = freePath(join(output.folder, "downloads"), `${[...title].slice(0, 60).join("")}.${extension}`);
  await writeOutput(path, bytes);
  const file = { name: basename(path), path, size: bytes.length };
  const uri = `odoo-hands://reports/${crypto.randomUUID()}`;
  output.rendered.set(uri, { path, mime_type });
  const about = {
    name,
    format,
    model,
    records: records.map((record) => ({ ...record, url: orm.urlOf(model, record.id) })),
  };
  const card: ReportCard = { card_type: "report", ...about, file: { ...file, mime_type, uri }, ...orm.place };
  return { name, format, model, records: records.map(({ id, name }) => ({ id, name })), file, card };
}
