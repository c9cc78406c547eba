/** From an address and credentials to a session cookie. The password goes from here to Odoo, never to the browser. */
import { type Version, versionOf } from "../../../profiles/versions.ts";
import { classOfError, isOdooOnline, prefixOf, ROUTES, SESSION_COOKIE, VISITOR } from "../../../profiles/wire.ts";
import { type CookieJar, MemoryJar } from "../../browser/cookies.ts";
import { isLoopback, parseAddress } from "../../core/address.ts";
import { type Config, DEFAULT_URL } from "../../core/config.ts";
import { Failure } from "../../core/failure.ts";
import { checkUrlHost } from "../../core/hosts.ts";
import { NotOdoo, SETTINGS } from "./gates.ts";
import { OdooError, Rpc, type RpcOptions } from "./rpc.ts";
import { passSecondFactor } from "./second_factor.ts";

/** The arguments of `connect`. */
export interface LoginRequest {
  url?: string;
  db?: string;
  login?: string;
  password?: string;
  anonymous?: boolean;
  /** Of a second factor. */
  code?: string;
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
  throw new Failure("forbidden", `${url.host} is not on this machine. ${cure}`, { setting: SETTINGS.remote });
}

/** @throws `unreachable`, or `unsupported` for an old version or an Odoo under a path prefix. */
export async function probe(url: URL, jar: CookieJar, options: RpcOptions, signal: AbortSignal): Promise<Version> {
  const ask = (base: string): Promise<{ server_version: string }> =>
    new Rpc(base, jar, { ...options, readOnly: false }).post(ROUTES.version, {}, signal);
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
export function currentAccount(rpc: Rpc, signal: AbortSignal): Promise<Account | undefined> {
  const asking = rpc.post<SessionInfo>(ROUTES.session, {}, signal);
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
  if (names?.length) {
    throw new Failure("ambiguous", "This Odoo has several databases: give db, or set ODOO_DB.", {
      candidates: names,
      setting: SETTINGS.db,
    });
  }
  throw new Failure("login_failed", "This Odoo lists no database: give db, or set ODOO_DB.", { setting: SETTINGS.db });
}

export function passwordOf(request: LoginRequest, config: Config, origin: string): string | undefined {
  return request.password ?? (origin === parseAddress(config.url ?? DEFAULT_URL).origin ? config.password : undefined);
}

function credentialsOf(request: LoginRequest, config: Config, origin: string): { login: string; password: string } {
  const configured = parseAddress(config.url ?? DEFAULT_URL).origin;
  const [login, password] = [request.login ?? config.login, passwordOf(request, config, origin)];
  if (login && password) return { login, password };
  const cure = login && config.password
    ? `The configured password is only sent to ${configured}. Give password with url to log in at ${origin}.`
    : "Give login and password, set ODOO_LOGIN and ODOO_PASSWORD, call connect with a window for a person to log in, " +
      "or --attach to a browser that is logged in.";
  throw new Failure("login_failed", `Not logged in, and no ${login ? "password" : "login"} to do so. ${cure}`);
}

const noDatabase = (db: string, candidates: string[]): Failure =>
  new Failure("login_failed", `There is no database "${db}". Give another db.`, { candidates });

async function explainRefusal(rpc: Rpc, db: string, { message }: OdooError, signal: AbortSignal): Promise<Failure> {
  const names = await listDatabases(rpc, signal);
  if (names && !names.includes(db)) return noDatabase(db, names);
  const cure = "check its name (ODOO_DB), and that the server's dbfilter shows it under this host name";
  return new Failure("login_failed", `Cannot log in to database "${db}"; ${cure}. Odoo says: ${message}`, {
    setting: SETTINGS.db,
  });
}

async function withoutSession(jar: CookieJar): Promise<MemoryJar> {
  const fresh = new MemoryJar(new Map(await jar.read()));
  fresh.cookies.delete(SESSION_COOKIE);
  return fresh;
}

export const loginPage = (db?: string): string => ROUTES.login + (db ? `?${new URLSearchParams({ db })}` : "");

/** Ties the session to a database, without which a server that has several serves no page. */
async function chooseDatabase(rpc: Rpc, db: string, signal: AbortSignal): Promise<void> {
  await (await rpc.fetch(loginPage(db), {}, signal)).bytes();
}

function secondFactorFailure(login: string, tried: string | Uint8Array | undefined): Failure {
  const cure = typeof tried === "string"
    ? "Odoo refused the code: call connect with a new one."
    : tried
    ? "Odoo refused the code made from ODOO_TOTP_SECRET: check that, and this machine's clock."
    : "Call connect with code, set ODOO_TOTP_SECRET, or --attach to a browser that is logged in.";
  const message = `The password was accepted, and "${login}" also needs a second factor. ${cure}`;
  return new Failure("second_factor", message, { setting: SETTINGS.totp });
}

const ONLINE = " On Odoo Online the password of an odoo.com account does not work here: set one for the user in that " +
  "database (Settings > Users > Change Password), or call connect with a window and no password.";

/** Gives the jar a new session with no login. @throws as `logIn` does for the database. */
export async function beginVisit(
  request: LoginRequest,
  config: Config & RpcOptions,
  origin: string,
  jar: CookieJar,
  signal: AbortSignal,
): Promise<Account> {
  const fresh = await withoutSession(jar);
  const rpc = new Rpc(origin, fresh, config);
  const db = request.db ?? config.db ?? await onlyDatabase(rpc, signal);
  const names = await listDatabases(rpc, signal);
  if (names && !names.includes(db)) throw noDatabase(db, names);
  if (names?.length !== 1) await chooseDatabase(rpc, db, signal);
  await jar.write([`${SESSION_COOKIE}=; Max-Age=-1`, ...fresh.headers]);
  return { uid: 0, db, login: VISITOR, isInternal: false, isAdministrator: false, isVisitor: true, context: {} };
}

/**
 * Logs in with one attempt. The jar is changed only by a login that succeeds.
 * @throws `login_failed`, `second_factor`, or `ambiguous` when the database has to be named.
 */
export async function logIn(
  request: LoginRequest,
  config: Config & RpcOptions,
  origin: string,
  jar: CookieJar,
  signal: AbortSignal,
): Promise<Account> {
  const fresh = await withoutSession(jar);
  const rpc = new Rpc(origin, fresh, config);
  const db = request.db ?? config.db ?? await onlyDatabase(rpc, signal);
  const { login, password } = credentialsOf(request, config, origin);
  const wrong = `Wrong login or password for "${login}" on database "${db}". Correct them.` +
    (isOdooOnline(origin) ? ONLINE : "");
  const isConfigured = origin === config.access.origin && login === (config.login ?? login);
  const factor = request.code ?? (isConfigured ? config.access.totpKey : undefined);
  if (factor) await chooseDatabase(rpc, db, signal);
  const refused = async (error: unknown): Promise<never> => {
    if (!(error instanceof OdooError)) throw error;
    const isDenied = classOfError(error.exception) === "denied";
    throw isDenied
      ? new Failure("login_failed", `${wrong} Odoo says: ${error.message}`.trim())
      : await explainRefusal(rpc, db, error, signal);
  };
  const info = await rpc.post<SessionInfo>(ROUTES.authenticate, { db, login, password }, signal).catch(refused);
  if (info.uid === false) throw new Failure("login_failed", wrong);
  // Sending the code is part of the login, which --read-only allows.
  const writing = new Rpc(origin, fresh, { ...config, readOnly: false });
  const account = accountOf(info) ??
    (factor && await passSecondFactor(writing, factor, () => currentAccount(rpc, signal), signal));
  if (!account) throw secondFactorFailure(login, factor);
  await jar.write(fresh.headers);
  return account;
}
