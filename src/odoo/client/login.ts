/** From an address and credentials to a session cookie. The password goes from here to Odoo, never to the browser. */
import { type Version, versionOf } from "../../../profiles/versions.ts";
import { classOfError, prefixOf, ROUTES, SESSION_COOKIE, VISITOR } from "../../../profiles/wire.ts";
import { type CookieJar, MemoryJar } from "../../browser/cookies.ts";
import { isLoopback, parseAddress } from "../../core/address.ts";
import { type Config, DEFAULT_URL } from "../../core/config.ts";
import { Failure } from "../../core/failure.ts";
import { checkUrlHost } from "../../core/hosts.ts";
import { NotOdoo, OdooError, Rpc } from "./rpc.ts";

/** The arguments of `connect`. */
export interface LoginRequest {
  url?: string;
  db?: string;
  login?: string;
  password?: string;
  anonymous?: boolean;
}

export interface Account {
  uid: number;
  db: string;
  login: string;
  /** False for a portal user, where Odoo says so. */
  isInternal: boolean;
  /** False where Odoo says that the user may not change the settings. */
  isAdministrator: boolean;
  /** Set where there is no login, and so no ORM. */
  isVisitor?: boolean;
  context: { lang?: string; tz?: string | false };
}

/** A user who is logged in, with the means to call Odoo as them. */
export interface Login {
  rpc: Rpc;
  version: Version;
  account: Account;
}

interface SessionInfo {
  uid: number | null | false;
  db: string;
  username: string;
  is_internal_user?: boolean;
  is_system?: boolean;
  user_context: Account["context"];
}

function accountOf(info: SessionInfo): Account | undefined {
  const { uid, db, username: login, user_context: context } = info;
  const { is_internal_user: isInternal = true, is_system: isAdministrator = true } = info;
  return uid ? { uid, db, login, isInternal, isAdministrator, context } : undefined;
}

/** @throws `bad_argument`, or `forbidden` for a remote Odoo that was not allowed, or is outside the pin or filter. */
export function addressOf(request: LoginRequest, config: Config): URL {
  const url = parseAddress(request.url ?? config.url ?? DEFAULT_URL);
  if (isLoopback(url.hostname)) return url;
  checkUrlHost(config, url.hostname);
  if (config.allowRemote) return url;
  const cure = "A person can allow it by starting odoo-hands with ODOO_MCP_ALLOW_REMOTE=1.";
  throw new Failure("forbidden", `${url.host} is not on this machine. ${cure}`);
}

/** @throws `unreachable`, or `unsupported` for an old version or an Odoo under a path prefix. */
export async function probe(url: URL, jar: CookieJar, signal: AbortSignal): Promise<Version> {
  const ask = (base: string): Promise<{ server_version: string }> =>
    new Rpc(base, jar, { readOnly: false }).post(ROUTES.version, {}, signal);
  try {
    return versionOf(String((await ask(url.origin))?.server_version));
  } catch (error) {
    const prefix = prefixOf(url.pathname);
    if (!(error instanceof NotOdoo && prefix && await ask(url.origin + prefix).catch(() => false))) throw error;
    throw new Failure(
      "unsupported",
      `Odoo is served under the path prefix ${prefix}, but its web client links to /web at the root of the host. ` +
        "Give Odoo a host name or port of its own.",
    );
  }
}

/** The login that the jar's cookies already stand for. */
export function currentAccount(origin: string, jar: CookieJar, signal: AbortSignal): Promise<Account | undefined> {
  const asking = new Rpc(origin, jar, { readOnly: true }).post<SessionInfo>(ROUTES.session, {}, signal);
  return asking.then(accountOf, (error) => signal.aborted ? Promise.reject(error) : undefined);
}

async function listDatabases(rpc: Rpc, signal: AbortSignal): Promise<string[] | undefined> {
  for (const route of ROUTES.databases) {
    try {
      return await rpc.post<string[]>(route, {}, signal);
    } catch (error) {
      if (!(error instanceof OdooError || error instanceof NotOdoo)) throw error;
    }
  }
}

export async function onlyDatabase(rpc: Rpc, signal: AbortSignal): Promise<string> {
  const names = await listDatabases(rpc, signal);
  if (names?.length === 1) return names[0];
  if (names?.length) throw new Failure("ambiguous", "This Odoo has several databases: give db.", { candidates: names });
  throw new Failure("login_failed", "This Odoo lists no database: give db, or set ODOO_DB.");
}

function credentialsOf(request: LoginRequest, config: Config, origin: string): { login: string; password: string } {
  const configured = parseAddress(config.url ?? DEFAULT_URL).origin;
  const login = request.login ?? config.login;
  const password = request.password ?? (origin === configured ? config.password : undefined);
  if (login && password) return { login, password };
  const cure = login && config.password
    ? `The configured password is only sent to ${configured}. Give password with url to log in at ${origin}.`
    : "Give login and password, set ODOO_LOGIN and ODOO_PASSWORD, or --attach to a browser that is logged in.";
  throw new Failure("login_failed", `Not logged in, and no ${login ? "password" : "login"} to do so. ${cure}`);
}

const noDatabase = (db: string, candidates: string[]): Failure =>
  new Failure("login_failed", `There is no database "${db}". Give another db.`, { candidates });

async function explainRefusal(rpc: Rpc, db: string, { message }: OdooError, signal: AbortSignal): Promise<Failure> {
  const names = await listDatabases(rpc, signal);
  if (names && !names.includes(db)) return noDatabase(db, names);
  return new Failure("login_failed", `Cannot log in to database "${db}"; check its name. Odoo says: ${message}`);
}

async function withoutSession(jar: CookieJar): Promise<MemoryJar> {
  const fresh = new MemoryJar(new Map(await jar.read()));
  fresh.cookies.delete(SESSION_COOKIE);
  return fresh;
}

/** Gives the jar a new session with no login. @throws as `logIn` does for the database. */
export async function beginVisit(
  request: LoginRequest,
  config: Config,
  origin: string,
  jar: CookieJar,
  signal: AbortSignal,
): Promise<Account> {
  const fresh = await withoutSession(jar);
  const rpc = new Rpc(origin, fresh, config);
  const db = request.db ?? config.db ?? await onlyDatabase(rpc, signal);
  const names = await listDatabases(rpc, signal);
  if (names && !names.includes(db)) throw noDatabase(db, names);
  if (names?.length !== 1) {
    await (await rpc.fetch(`${ROUTES.login}?${new URLSearchParams({ db })}`, {}, signal)).bytes();
  }
  await jar.write([`${SESSION_COOKIE}=; Max-Age=-1`, ...fresh.headers]);
  return { uid: 0, db, login: VISITOR, isInternal: false, isAdministrator: false, isVisitor: true, context: {} };
}

/**
 * Logs in with one attempt. The jar is changed only by a login that succeeds.
 * @throws `login_failed`, `second_factor`, or `ambiguous` when the database has to be named.
 */
export async function logIn(
  request: LoginRequest,
  config: Config,
  origin: string,
  jar: CookieJar,
  signal: AbortSignal,
): Promise<Account> {
  const fresh = await withoutSession(jar);
  const rpc = new Rpc(origin, fresh, config);
  const db = request.db ?? config.db ?? await onlyDatabase(rpc, signal);
  const { login, password } = credentialsOf(request, config, origin);
  const wrong = `Wrong login or password for "${login}" on database "${db}". Correct them.`;
  const refused = async (error: unknown): Promise<never> => {
    if (!(error instanceof OdooError)) throw error;
    const isDenied = classOfError(error.exception) === "denied";
    throw isDenied
      ? new Failure("login_failed", `${wrong} Odoo says: ${error.message}`.trim())
      : await explainRefusal(rpc, db, error, signal);
  };
  const info = await rpc.post<SessionInfo>(ROUTES.authenticate, { db, login, password }, signal).catch(refused);
  if (info.uid === false) throw new Failure("login_failed", wrong);
  const account = accountOf(info);
  if (!account) {
    throw new Failure(
      "second_factor",
      `The password was accepted, and "${login}" also needs a second factor. Log in by hand in a Chrome that was ` +
        "started with --remote-debugging-port=9222 and a --user-data-dir, then start odoo-hands with --attach 9222.",
    );
  }
  await jar.write(fresh.headers);
  return account;
}
