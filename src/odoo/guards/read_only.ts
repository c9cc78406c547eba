/** `--read-only`, for the page's requests. `Rpc` holds our own to the same lists. */
import {
  namesOf,
  paramsIn,
  readOnlyAccessOf,
  refusalReply,
  refusedUploadPage,
  withoutLanguage,
} from "../../../profiles/reading.ts";
import {
  ACTION_ROUTES,
  isServerAction,
  type LoadedAction,
  NO_ACTION,
  READING_ACTIONS,
  STAND_INS,
} from "../../../profiles/reading_actions.ts";
import { withHarmlessContext, withoutField, writingFieldIn } from "../../../profiles/reading_calls.ts";
import { fetchLeavingUnread, marksAsRead } from "../../../profiles/reading_messages.ts";
import { isEmployee, isWebsitePage, UNTRACKED, writersIn } from "../../../profiles/reading_pages.ts";
import { type Post, ROUTES } from "../../../profiles/wire.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import { readOnlyRefusal, writingFieldRefusal } from "../../core/allowed_reads.ts";
import { LOADING_MS } from "../../core/deadline.ts";
import { Failure, messageOf } from "../../core/failure.ts";
import { currentAccount, type Login } from "../client/login.ts";
import { asAnswer, OdooError } from "../client/rpc.ts";

/** What a guard makes of a request. */
export interface Judgement {
  verdict: Verdict;
  /** Why it was not sent. */
  refusal?: Failure;
  /** Whether the page can do without it, so that the refusal is logged and fails no action. */
  isMinor?: boolean;
  /** What was left out of it, for the result's `changes`. */
  note?: string;
}

/** A request that is being judged, with the means to ask Odoo about it. */
interface Hearing extends InterceptedRequest {
  login: Login;
  /** Without a website's language. */
  path: string;
  allowed: string[];
  post: Post;
  signal: AbortSignal;
}

/** Chromium's resource types for the parts of a page that carry no action. */
const ASSETS = ["Image", "Font", "Media", "Manifest", "Stylesheet", "Script", "Other"];

const answer = (result: unknown): Verdict => ({ json: { jsonrpc: "2.0", id: null, result } });

function refusalVerdict({ method, type, url }: InterceptedRequest, message: string): Verdict {
  if (type === "XHR" || type === "Fetch") return { json: refusalReply(message) };
  const page = method === "POST" && refusedUploadPage(url);
  return page
    ? { status: 200, headers: [["Content-Type", "text/html"]], bytes: new TextEncoder().encode(page) }
    : "block";
}

function refuse(request: InterceptedRequest, refusal: Failure): Judgement {
  const { method, type } = request;
  return {
    verdict: refusalVerdict(request, refusal.message),
    refusal,
    isMinor: method === "GET" && ASSETS.includes(type),
  };
}

const loadAction = ({ post }: Hearing, action_id: unknown): Promise<LoadedAction | false> =>
  post(ROUTES.action, { action_id });

function onlyReads({ id, xml_id }: LoadedAction, allowed: string[]): boolean {
  return [...READING_ACTIONS, ...allowed].some((name) => name === xml_id || name === String(id));
}

async function judgeServerAction(hearing: Hearing): Promise<Judgement> {
  const action = await loadAction(hearing, paramsIn(hearing.body).action_id);
  if (!action) return refuse(hearing, readOnlyRefusal(namesOf(hearing.url, hearing.body)));
  if (onlyReads(action, hearing.allowed)) return { verdict: "pass" };
  const allowAs = action.xml_id || String(action.id);
  const standIn = STAND_INS.get(allowAs);
  if (!standIn) return refuse(hearing, readOnlyRefusal({ name: `the server action "${action.name}"`, allowAs }));
  const shown = standIn.xmlid ? await loadAction(hearing, standIn.xmlid) : { name: action.name, ...standIn.values };
  return { verdict: answer(shown), note: `shown as stored: without --read-only, Odoo would first ${standIn.skipped}` };
}

/** To name the breadcrumb of a server action, Odoo runs it. */
async function judgeBreadcrumbs(hearing: Hearing): Promise<Judgement> {
  const message = JSON.parse(hearing.body);
  await Promise.all(message.params.actions.map(async (crumb: { action?: unknown }) => {
    const action = crumb.action ? await loadAction(hearing, crumb.action).catch(asAnswer) : undefined;
    if (action === undefined) return;
    if (!action || action instanceof OdooError) crumb.action = NO_ACTION;
    else if (isServerAction(action) && !onlyReads(action, hearing.allowed)) {
      crumb.action = STAND_INS.get(action.xml_id || "")?.xmlid ?? NO_ACTION;
    }
  }));
  return { verdict: { amended: { body: JSON.stringify(message) } } };
}

async function judgeMessages({ login, post, path, body }: Hearing): Promise<Judgement> {
  const page = await fetchLeavingUnread(post, login.version.capabilities.messageRange, path, paramsIn(body));
  return { verdict: page ? answer(page) : "pass" };
}

async function judgeCall(hearing: Hearing): Promise<Judgement> {
  const body = withHarmlessContext(hearing.body);
  const field = await writingFieldIn(hearing.post, body);
  if (!field) return { verdict: body === hearing.body ? "pass" : { amended: { body } } };
  const without = withoutField(body, field);
  if (!without) return refuse(hearing, writingFieldRefusal(field));
  const note = `--read-only shows ${field.name} empty, as it is stored: reading it would ${field.effect}`;
  return { verdict: { amended: { body: without } }, note };
}

/** The browser's login may be another than ours by now, so Odoo is asked. */
async function isVisitUntold({ login: { rpc, version }, post, signal }: Hearing): Promise<boolean> {
  if (version.capabilities.previewsLinks) return true;
  const account = await currentAccount(rpc, signal);
  return account !== undefined && await isEmployee(post, account.uid);
}

/** An address that would write leads on to the same page without that part. */
async function judgePage(hearing: Hearing): Promise<Judgement> {
  const address = new URL(hearing.url);
  for (const { parameter, swap, effect, tellsOfVisit } of writersIn(hearing.path, address.searchParams)) {
    if (tellsOfVisit && await isVisitUntold(hearing)) continue;
    if (swap) address.searchParams.set(parameter, swap[1]);
    else address.searchParams.delete(parameter);
    const part = swap ? `${parameter}=${swap[1]} in place of ${swap[0]}` : `no ${parameter}`;
    const verdict: Verdict = { status: 303, headers: [["Location", address.href]], bytes: new Uint8Array() };
    return { verdict, note: `--read-only opened the page with ${part}, which would ${effect}` };
  }
  return {
    verdict: ASSETS.includes(hearing.type) ? "pass" : { amended: { headers: { ...hearing.headers, ...UNTRACKED } } },
  };
}

async function judge(hearing: Hearing): Promise<Judgement> {
  const { method, url, body, type, path, allowed } = hearing;
  if (method === "POST" && path === ACTION_ROUTES.run) return await judgeServerAction(hearing);
  if (method === "POST" && path === ACTION_ROUTES.breadcrumbs) return await judgeBreadcrumbs(hearing);
  const access = readOnlyAccessOf(method, url, body, allowed);
  const isUnasked = access === "unknown" &&
    hearing.login.version.capabilities.backgroundMethods?.includes(namesOf(url, body).name);
  if (access === "background" || isUnasked) return { verdict: answer({}) };
  if (access === "unknown") {
    const isPage = method === "GET" && type === "Document" && await isWebsitePage(hearing.post, path);
    if (!isPage) return refuse(hearing, readOnlyRefusal(namesOf(url, body)));
  }
  if (method !== "POST") return await judgePage(hearing);
  return await (marksAsRead(path) ? judgeMessages(hearing) : judgeCall(hearing));
}

/** A request that cannot be judged is not sent. */
export function judgeReading(login: Login, request: InterceptedRequest): Promise<Judgement> {
  const { rpc } = login;
  const signal = AbortSignal.timeout(LOADING_MS);
  const post: Post = (route, params) => rpc.post(route, params, signal);
  const path = withoutLanguage(new URL(request.url).pathname);
  return judge({ ...request, login, path, allowed: rpc.config.allowRead ?? [], post, signal }).catch((error) => {
    const message = `odoo-hands runs with --read-only, and could not judge ${path}: ${messageOf(error)}`;
    return refuse(request, error instanceof Failure ? error : new Failure("forbidden", message));
  });
}
