/** The secrets that a user can read in Odoo. They are fetched so that they can be masked by whatever route they come. */
import { WITH_ARCHIVED } from "../../../profiles/data.ts";
import type { FormState } from "../../../profiles/profile.ts";
import { issuedIn, mayIssueSecret, replaceSecrets } from "../../../profiles/secrets.ts";
import { type OrmCall, SECRET_MODELS } from "../../../profiles/wire.ts";
import { Deadline } from "../../core/deadline.ts";
import { isPasswordName, MAIL_SECRETS, type Masker, SECRET_WORDS } from "../../core/masking.ts";
import type { Login } from "./login.ts";
import { Orm } from "./orm.ts";

const FETCHING_MS = 10_000;

export const showsSecrets = (model: string | undefined): boolean => Object.values(SECRET_MODELS).includes(model ?? "");

/** Gives them to the masker. A refusal is ignored: a secret that this user cannot read cannot reach a result. */
export async function learnSecrets(login: Login, masker: Masker): Promise<void> {
  if (masker.reveals || !login.account.isAdministrator) return;
  using deadline = new Deadline(FETCHING_MS);
  const orm = new Orm(login, deadline, { context: () => WITH_ARCHIVED });
  const read = (model: string, domain: unknown[], fields: string[]): Promise<Record<string, string>[]> =>
    orm.call<Record<string, string>[]>(model, "search_read", [domain, fields]).catch(() => []);
  const words = [...SECRET_WORDS, "key", ...MAIL_SECRETS];
  const named = [...words.slice(1).map(() => "|"), ...words.map((word) => ["key", "ilike", word])];
  const [parameters, servers] = await Promise.all([
    read(SECRET_MODELS.parameters, named, ["key", "value"]),
    read(SECRET_MODELS.mailServers, [], MAIL_SECRETS),
  ]);
  for (const { key, value } of parameters) masker.learn(key, value);
  for (const server of servers) for (const name of MAIL_SECRETS) masker.learn(name, server[name]);
}

/** The same for a form that shows them, where they may not be saved yet. */
export function learnFromForm({ model, fields }: Pick<FormState, "model" | "fields">, masker: Masker): void {
  if (!showsSecrets(model)) return;
  const key = model === SECRET_MODELS.parameters && fields.find(({ name }) => name === "key")?.value;
  for (const { name, type, value } of fields) {
    if (type === "char" || type === "text") masker.learn(key && name === "value" ? String(key) : name, value);
  }
}

/** The same for a call that is about to be sent, which Odoo may refuse and quote. */
export function learnFromCall(call: OrmCall, { account }: Login, masker: Masker): void {
  const login = [...call.args.flat(), call.kwargs].map((values) => Object(values).login).find(Boolean) ?? account.login;
  replaceSecrets(call, (secret, name) => {
    if (showsSecrets(call.model)) masker.learn(name, secret);
    else if (isPasswordName(name)) masker.add(secret, login);
  });
}

/** The same for what Odoo has made up in answer to a call. `result` is only asked for if there may be any. */
export function learnFromResult(call: OrmCall, result: () => unknown, masker: Masker): void {
  for (const secret of mayIssueSecret(call) ? issuedIn(call, result()) : []) masker.learn("secret", secret);
}
