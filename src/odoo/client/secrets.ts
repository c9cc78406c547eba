/** The secrets that a user can read in Odoo. They are fetched so that they can be masked by whatever route they come. */
import { SECRET_MODELS } from "../../../profiles/wire.ts";
import { MAIL_SECRETS, type Masker, SECRET_WORDS } from "../../core/masking.ts";
import type { Connection } from "../session/session.ts";

const FETCHING_MS = 10_000;

export const showsSecrets = (model: string | undefined): boolean => Object.values(SECRET_MODELS).includes(model ?? "");

/** Never fails: what this user may not read, or Odoo does not send, is in no result either. */
export async function learnSecrets({ rpc, account }: Connection, masker: Masker): Promise<void> {
  if (masker.reveals || !account.isAdministrator) return;
  const signal = AbortSignal.timeout(FETCHING_MS);
  const read = (model: string, domain: unknown[], fields: string[]): Promise<Record<string, string>[]> =>
    rpc.call<Record<string, string>[]>(
      model,
      "search_read",
      [domain, fields],
      { context: { active_test: false } },
      signal,
    )
      .catch(() => []);
  const words = [...SECRET_WORDS, "key", ...MAIL_SECRETS];
  const named = [...words.slice(1).map(() => "|"), ...words.map((word) => ["key", "ilike", word])];
  const [parameters, servers] = await Promise.all([
    read(SECRET_MODELS.parameters, named, ["key", "value"]),
    read(SECRET_MODELS.mailServers, [], MAIL_SECRETS),
  ]);
  for (const { key, value } of parameters) masker.learn(key, value);
  for (const server of servers) for (const name of MAIL_SECRETS) masker.learn(name, server[name]);
}
