/** A login to an environment. It has nothing to do with the browser's. */
import { prefixOf, ROUTES } from "../../../profiles/wire.ts";
import { MemoryJar } from "../../browser/cookies.ts";
import type { Config } from "../../core/config.ts";
import type { Deadline } from "../../core/deadline.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { addressOf, logIn, onlyDatabase } from "../../odoo/client/login.ts";
import { OdooError, Rpc } from "../../odoo/client/rpc.ts";
import type { Environment } from "./environments.ts";

/** The end of a server's path that makes odooly use the external API, where a password may be a key. */
const EXTERNAL = /\/(jsonrpc|xmlrpc(\/2)?|json\/2)\/?$/;

export interface Client {
  rpc: Rpc;
  uid: number;
  deadline: Deadline;
  call<T>(model: string, method: string, args: unknown[], kwargs?: object): Promise<T>;
}

function reach({ server }: Environment, config: Config, deadline: Deadline): Rpc {
  const url = addressOf({ url: server }, config);
  deadline.waitingFor = `an answer from ${url.origin}`;
  return new Rpc(url.origin + prefixOf(url.pathname.replace(EXTERNAL, "")), new MemoryJar(), config);
}

/** Logs in as the web client does. @throws `login_failed`, also where there is only an API key. */
export async function openSession(environment: Environment, config: Config, deadline: Deadline): Promise<Client> {
  const { name, login, password, apiKey } = environment;
  const { signal } = deadline;
  const rpc = reach(environment, config, deadline);
  if (!password) {
    const cause = apiKey ? "This script needs a web session, which Odoo does not open for an API key. " : "";
    throw new Failure("login_failed", `${cause}Give [${name}] a password in odooly.ini.`);
  }
  const db = await databaseOf(environment, rpc, signal);
  const { uid } = await logIn({ db, login, password }, config, rpc.base, rpc.jar, signal).catch((error) => {
    if (!failedWith(error, "second_factor")) throw error;
    throw new Failure("second_factor", `"${login}" needs a second factor. Only an api_key in odooly.ini does without.`);
  });
  return { rpc, uid, deadline, call: (model, name, args, kwargs = {}) => rpc.call(model, name, args, kwargs, signal) };
}

async function databaseOf({ name, db }: Environment, rpc: Rpc, signal: AbortSignal): Promise<string> {
  return db ?? await onlyDatabase(rpc, signal).catch((error) => {
    if (!failedWith(error, "ambiguous", "login_failed")) throw error;
    throw new Failure(error.code, `Give [${name}] a database in odooly.ini.`, error.details);
  });
}

/** Logs in by the external API where the environment has a key or asks for it, and otherwise to a web session. */
export async function openClient(environment: Environment, config: Config, deadline: Deadline): Promise<Client> {
  const { name, server, login, password, apiKey } = environment;
  const secret = apiKey ?? (EXTERNAL.test(server) ? password : undefined);
  if (!secret) return await openSession(environment, config, deadline);
  const { signal } = deadline;
  const rpc = reach(environment, config, deadline);
  const db = await databaseOf(environment, rpc, signal);
  const ask = <T>(service: string, method: string, ...args: unknown[]): Promise<T> =>
    rpc.post<T>(ROUTES.external, { service, method, args }, signal);
  const refused = `Cannot log in as "${login}" to database "${db}"`;
  const uid = await ask<number | false>("common", "authenticate", db, login, secret, {}).catch((error) => {
    throw error instanceof OdooError ? new Failure("login_failed", `${refused}. Odoo says: ${error.message}`) : error;
  });
  if (!uid) {
    throw new Failure("login_failed", `${refused}. Correct the ${apiKey ? "API key" : "password"} of [${name}].`);
  }
  const call: Client["call"] = (model, method, args, kwargs = {}) =>
    ask("object", "execute_kw", db, uid, secret, model, method, args, kwargs);
  return { rpc, uid, deadline, call };
}

/** @throws `not_found` where the module that brings `model` is not installed. */
export async function requireModule(client: Client, module: string, model: string): Promise<void> {
  if (await client.call<number>("ir.model", "search_count", [[["model", "=", model]]])) return;
  throw new Failure("not_found", `The module ${module} is not installed in this database. Install it first.`);
}
