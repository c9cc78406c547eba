/** What Odoo's routes and requests mean. This runs in the driver. */
import type { DatabaseWrite } from "../src/core/change.ts";
import { unlessThrows } from "../src/core/failure.ts";

export const ROUTES = {
  version: "/web/webclient/version_info",
  /** Odoo 8 has the second. */
  databases: ["/web/database/list", "/web/database/get_list"],
  authenticate: "/web/session/authenticate",
  session: "/web/session/get_session_info",
  call: "/web/dataset/call_kw",
  /** The external API, which takes an API key. */
  external: "/jsonrpc",
  action: "/web/action/load",
  client: "/web",
  portal: "/my/home",
  /** With `?db=`, it ties a session to that database. */
  login: "/web/login",
  secondFactor: "/web/login/totp",
};

/** Sends a JSON-RPC request to a route, and gives its result. */
export type Post = <T>(route: string, params: object) => Promise<T>;

/** The models whose screens show the server's secrets. */
export const SECRET_MODELS = {
  parameters: "ir.config_parameter",
  mailServers: "ir.mail_server",
  settings: "res.config.settings",
};

export const SESSION_COOKIE = "session_id";

/** The cookies that belong to one user of Odoo. */
export const ODOO_COOKIES = [SESSION_COOKIE, "cids", "td_id", "frontend_lang"];

/** The login of the user that Odoo serves visitors as. */
export const VISITOR = "public";

/** The part of a path that comes before Odoo's own routes. */
export function prefixOf(path: string): string {
  return path.replace(/\/(web|odoo|my)(\/.*)?$/, "").replace(/\/+$/, "");
}

/** A website puts the language before it, such as /fr or /pt_BR. */
export function isLoginPage(url: string): boolean {
  return /^(\/[a-z]{2,3}([_@-]\w+)?)?\/web\/(login|database\/selector)$/.test(URL.parse(url)?.pathname ?? "");
}

/** On a server with several databases a lost session has none, and then the web client's own routes do not exist. */
export function isWithoutDatabase(path: string, status: number): boolean {
  return status === 404 && /^\/web\/(dataset\/(call_kw|call_button|search_read)|action\/(load|run))\b/.test(path);
}

/** What the form of the second factor sends, given its page. */
export function secondFactorForm(page: string, code: string): URLSearchParams {
  const [, token = ""] = page.match(/name="csrf_token" value="([^"]+)"/) ?? [];
  return new URLSearchParams({ csrf_token: token, totp_token: code });
}

/** Whether Odoo's makers host it. Its users then log in through their odoo.com account, and have no password there. */
export const isOdooOnline = (origin: string): boolean => /^https:\/\/[^.]+\.odoo\.com$/.test(origin);

/** Whether a request is one of Odoo's notification bus, which never ends and so is not waited for. */
export function isBus(url: string): boolean {
  return /^\/(longpolling|websocket|bus)\//.test(URL.parse(url)?.pathname + "/");
}

export interface OrmCall {
  model: string;
  method: string;
  args: unknown[];
  kwargs?: Record<string, unknown>;
}

/** The ORM call in a request's body. The server goes by the body, whatever the URL says. */
export function callIn(body = ""): OrmCall | undefined {
  const { model, method, args = [], kwargs } = unlessThrows(() => JSON.parse(body).params) ?? {};
  return typeof model === "string" && typeof method === "string" ? { model, method, args, kwargs } : undefined;
}

/** Whether Odoo would pass the typed text on to its partner autocomplete service. The client accepts an empty answer. */
export function isOutsideSearch(call: OrmCall): boolean {
  return call.model === "res.partner" && /^(autocomplete(_by_name|_by_vat)?|read_by_vat)$/.test(call.method);
}

export const isSave = ({ method }: OrmCall): boolean => ["web_save", "write", "create"].includes(method);

/** Whether a call makes a record from a name alone, as a many2one's Create and the simplest kanban card do. */
export const isQuickSave = ({ method }: OrmCall): boolean => method === "name_create";

/** Whether a request runs what a button or an entry of the action menu stands for. */
export const isButton = (url: string): boolean =>
  /^\/web\/(dataset\/(call_button|exec_workflow)|action\/run)\b/.test(new URL(url).pathname);

/** What a call that succeeded did to the database, if it is one of the plain writes. */
export function writeIn(call: OrmCall, result: unknown): DatabaseWrite | undefined {
  const { model, method, args, kwargs } = call;
  const idsOf = (value: unknown): number[] => [value ?? []].flat().map((item) => Object(item).id ?? item);
  const ids = idsOf(args[0]);
  switch (method) {
    case "web_save":
      return ids.length ? { kind: "saved", model, ids } : { kind: "created", model, ids: idsOf(result) };
    case "write":
      return { kind: "saved", model, ids };
    case "create":
    case "copy":
      return { kind: "created", model, ids: idsOf(result) };
    case "name_create":
      return { kind: "created", model, ids: idsOf(result).slice(0, 1) };
    case "load":
    case "do":
    case "execute_import": {
      const { ids } = Object(result);
      // Up to 11 an import answers with its messages alone.
      const isDone = ids || (model === "base_import.import" && Array.isArray(result) && !refusalInResult(call, result));
      return isDone && !(kwargs?.dryrun ?? args[4]) ? { kind: "imported", count: ids?.length } : undefined;
    }
    case "unlink":
    case "web_unlink":
      return { kind: "deleted", model, ids };
    // The Point of Sale sends its orders, and opens and closes its register.
    case "create_from_ui":
    case "sync_from_ui": {
      if (model !== "pos.order") return undefined;
      const isKnown = (order: unknown): boolean => Number.isInteger(Object(order).id) || Object(order).data?.server_id;
      const stored = idsOf(Object(result)[model] ?? result);
      return stored.length
        ? { kind: [args[0]].flat().every(isKnown) ? "saved" : "created", model, ids: stored }
        : undefined;
    }
    case "set_cashbox_pos":
    case "set_opening_control":
    case "close_session_from_ui":
      return { kind: "saved", model, ids };
  }
}

/** The ids that a read asked for and did not get. Odoo accepts a write to a deleted record, so only this shows it. */
export function missingIn({ method, args }: OrmCall, result: unknown): number[] {
  if (!["read", "web_read", "web_save"].includes(method) || !Array.isArray(result)) return [];
  const found = new Set(result.map(({ id }) => id));
  return ([args[0]].flat() as number[]).filter((id) => !found.has(id));
}

/** The errors of an import or of closing a register, which Odoo sends as an ordinary result and not as an exception. */
export function refusalInResult({ model, method }: OrmCall, result: unknown): string | undefined {
  if (model === "pos.session" && Object(result).successful === false) return String(Object(result).message);
  if (method === "import_data" && Array.isArray(result) && result[0] === -1) return String(result[2]);
  const isRolledBack = method === "load" && Object(result).ids === false;
  if (model !== "base_import.import" && !isRolledBack) return undefined;
  // Odoo 8's import answers with the messages alone.
  const { error, messages = [] } = method === "do" && Array.isArray(result)
    ? Object({ messages: result })
    : Object(result);
  const errors: string[] = messages.filter(({ type }: { type: string }) => type === "error")
    .map(({ rows, message }: { rows?: { from: number }; message: string }) =>
      rows ? `Row ${rows.from + 1}: ${message}` : message
    );
  return error || errors.join("\n") || (isRolledBack ? "Odoo imported nothing." : undefined);
}

/** The refusal that a route of the shop, the portal or a payment has given as an ordinary answer. */
export function refusalOfRoute(path: string, answer: unknown): string | undefined {
  if (!/^(\/[a-z]{2}(_\w+)?)?\/(shop|my|payment|website\/form)\//.test(path)) return undefined;
  const { error, error_fields, invalid_fields, messages = [], display_values_list } = Object(answer);
  // Odoo 16 tells of all the payments of a session.
  const payments: { state?: string; state_message?: string }[] = display_values_list ?? [Object(answer)];
  if (
    path.endsWith("/payment/status/poll") && payments.length &&
    payments.every(({ state }) => state === "error" || state === "cancel")
  ) {
    return `The payment ${payments[0].state === "error" ? "failed" : "was cancelled"}. ${
      payments[0].state_message || ""
    }`.trim();
  }
  const fields: string[] = invalid_fields ??
    (Array.isArray(error_fields) ? error_fields : Object.keys(error_fields || {}));
  if (fields.length) return [...messages, `Correct ${fields.join(", ")}.`].join(" ");
  return typeof error === "string" && error !== "tx_process_retry" && error || undefined;
}

/** What kind of refusal an exception class stands for. */
export function classOfError(name: string): "expired" | "denied" | "access" | "other" {
  if (/AccessError$/.test(name)) return "access";
  if (/SessionExpired/.test(name)) return "expired";
  return /AccessDenied$/.test(name) ? "denied" : "other";
}

/** The context under which records have their plain names, without address or tax number. */
export function plainNames(context: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(context).filter(([key]) => !/^(show_|partner_show|formatted_)/.test(key)));
}

/** A download that fails comes back as an HTML page, with the JSON-RPC error in it as text. */
export function faultInPage(html = ""): Fault | undefined {
  const ENTITIES: Record<string, string> = { "#34": '"', "quot": '"', "#39": "'", "lt": "<", "gt": ">", "amp": "&" };
  const json = html.slice(html.indexOf("{"), html.lastIndexOf("}") + 1);
  const fault = unlessThrows(() =>
    JSON.parse(json.replace(/&(#\d+|\w+);/g, (entity, name) => ENTITIES[name] ?? entity))
  );
  return fault?.data?.message ? fault : undefined;
}

/** The `error` member of a JSON-RPC reply. */
export interface Fault {
  /** Set on a refusal that was given in Odoo's place. */
  isOurs?: boolean;
  message?: string;
  data?: { name?: string; message?: string; debug?: string; arguments?: unknown[]; exception_type?: string };
}

/** What Odoo's own dialog would say. Odoo 8 sends a title and a text, and as `message` their Python notation. */
export function wordsOfFault({ message = "", data = {} }: Fault): string {
  const { exception_type, arguments: parts = [] } = data;
  // Odoo 9 ends a refusal with the detail that it does not have.
  const text = (data.message || message).replace(/\nNone$/, "");
  return exception_type === "except_osv" && parts.length === 2 ? parts.join("\n") : text;
}

/** On Odoo 8 a method may take no context, or take it by position. Python refuses the call before the method runs. */
export function refusesContext(exception: string, message: string): boolean {
  return exception === "exceptions.TypeError" &&
    /(unexpected|multiple values for) keyword argument 'context'/.test(message);
}

/** On Debian 12's Python 3.11, two of Odoo's threads that parse at once can fail so, whatever they were asked. */
export function isParserRace(exception: string, message: string): boolean {
  return exception === "builtins.SystemError" && message.startsWith("AST constructor recursion depth mismatch");
}

/** Whether an error of `read` or `fields_get` means that there is no such model. */
export function isUnknownModel(exception: string, message: string): boolean {
  return /KeyError|NotFound/.test(exception) || /'NoneType' object has no attribute '(read|fields_get)'/.test(message);
}

/** The action that opens a model's view, or one of its records. */
export function windowAction(model: string, id: number | null, viewType: string): object {
  const views = [...new Set([viewType, "form"])].map((type) => [false, type]);
  return { type: "ir.actions.act_window", name: model, res_model: model, res_id: id ?? undefined, views };
}

/** Whether a method deletes the records that it is called on. The client of Odoo 20 has one of its own. */
export const isUnlink = (method: string): boolean => method === "unlink" || method === "web_unlink";
