import { z } from "zod";
import { isReading } from "../../profiles/reading.ts";
import { replaceSecrets } from "../../profiles/secrets.ts";
import { learnFromCall, learnFromResult } from "../odoo/client/secrets.ts";
import { sendIfApproved } from "../odoo/guards/hold_deletions.ts";
import { ormCallStep } from "../odoo/recording/step_recorder.ts";
import { dashboard } from "../odoo/records/dashboard.ts";
import { callOrm } from "../odoo/records/orm_call.ts";
import { query, QUERY_ACTIONS } from "../odoo/records/query.ts";
import { FORMATS, listReports, renderReport } from "../odoo/records/report.ts";
import { summary } from "../odoo/records/summary.ts";
import { count, domain, flag, id, ids, list, listOf, name, object, pageSize } from "./arguments.ts";
import { defineData, defineTool } from "./tool.ts";

export const ormCall = defineTool({
  name: "orm_call",
  description: "Call a model's method with the user's rights, such as search_count with " +
    'args [[["state","=","draft"]]]. The value is in result. It bypasses the screen.',
  input: { model: name, method: name, args: list(3).optional(), kwargs: object.optional() },
  toolset: "data",
  effect: "destroys",
  more: "Ask for fewer fields, or page with limit and offset in kwargs.",
  async run(call, { model, method, args = [], kwargs = {} }) {
    call.maySeeSecrets = true;
    const request = { model, method, args, kwargs };
    const { approvals, masker, recording } = call.session;
    const step = () => ormCallStep(replaceSecrets(request, (_secret, name) => recording?.variables.add(name)));
    const screen = await (isReading(request) ? call.pastScreen() : call.beginActionPastScreen(step()));
    learnFromCall(request, screen.connection, masker);
    const result = await sendIfApproved(approvals, screen.orm, request, () => {
      if (!isReading(request)) call.deadline.beginWrite();
      return callOrm(screen, request);
    });
    learnFromResult(request, () => result, masker);
    return { result };
  },
});

const PAGE = {
  model: name,
  domain: domain.optional(),
  fields: listOf(name).optional(),
  limit: pageSize.optional(),
  offset: count.optional(),
  order: name.optional(),
  show_ui: flag,
};

export const odooSearchRead = defineData({
  name: "odoo_search_read",
  description: "A page of records and their total. fields default to the list view's. show_ui also shows a table.",
  input: PAGE,
  card: "browse",
  run: ({ orm }, request) => query(orm, "search_read", request),
});

export const odooQuery = defineData({
  name: "odoo_query",
  description: 'Read a model. read takes ids. read_group takes groupby ("date_order:month") and fields ' +
    '("amount_total:sum"). fields describes the fields.',
  input: { action: z.enum(QUERY_ACTIONS), ...PAGE, ids: ids.optional(), groupby: listOf(name).optional() },
  card: "browse",
  run: ({ orm }, { action, ...request }) => query(orm, action, request),
});

export const odooGetRecordSummary = defineData({
  name: "odoo_get_record_summary",
  description: "One record's main fields, its first lines, and a link to it.",
  input: { model: name, record_id: id, show_ui: flag },
  card: "summary",
  run: ({ orm }, { model, record_id }) => summary(orm, model, record_id),
});

export const odooReport = defineData({
  name: "odoo_report",
  description: "List the printed reports, or render one (report_id: id, xmlid or name) to a file.",
  input: {
    action: z.enum(["list", "render"]),
    report_id: z.union([z.int().min(1), name]).optional(),
    res_ids: ids.optional(),
    output_format: z.preprocess((given) => String(given).toLowerCase(), z.enum(FORMATS)).optional(),
    model: name.optional(),
    show_ui: flag,
  },
  card: "report",
  // Odoo may store a PDF as an attachment.
  effect: "edits",
  more: "Give model.",
  run: ({ orm }, { action, ...request }, { session: { config, masker, renderedReports: rendered } }) =>
    action === "list"
      ? listReports(orm, request.model)
      : renderReport(orm, { folder: config.outputDir, masker, rendered }, request),
});

export const odooDashboard = defineData({
  name: "odoo_dashboard",
  description: "Live figures of the installed apps, or of the one named, and the pending approvals.",
  input: { name: name.optional() },
  card: "dashboard",
  more: "Name one app.",
  run: ({ orm }, { name = "Overview" }, call) => dashboard(orm, name, call.session.approvals.pending(orm)),
});
