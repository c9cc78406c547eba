/** The secrets that a user can read in Odoo. They are fetched so that they can be masked by whatever route they come. */
import { WITH_ARCHIVED } from "../../../profiles/data.ts";
import { SECRET_MODELS } from "../../../profiles/wire.ts";
import { Deadline } from "../../core/deadline.ts";
import { MAIL_SECRETS, type Masker, SECRET_WORDS } from "../../core/masking.ts";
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
