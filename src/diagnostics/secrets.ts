/** Gives a server's secret values to the masker, so that they are masked wherever they appear. */
import { NO_SECRETS_TABLE, SECRETS_SQL } from "../../profiles/server_sql.ts";
import { failedWith } from "../core/failure.ts";
import type { Masker } from "../core/masking.ts";
import { databasesOf } from "./databases.ts";
import type { Instance } from "./instance.ts";
import { Database } from "./postgres.ts";
import { settingsOf } from "./settings.ts";

/** `note` says that some secrets could not be read. */
export interface Learned {
  note?: string;
}

/** Turns a failure to read the secrets into a note: the log is needed most when the database is down. */
function unread(error: unknown): Learned {
  if (!failedWith(error, "unreachable", "timeout", "unsupported")) throw error;
  if (NO_SECRETS_TABLE.test(error.message)) return {};
  return { note: `Secrets kept in the database are masked only where their name stands before them. ${error.message}` };
}

export async function learnSettings(masker: Masker, instance: Instance): Promise<void> {
  const { options, variables, sections } = await settingsOf(instance);
  for (const values of [options, variables, ...Object.values(sections)]) {
    for (const [name, value] of Object.entries(values)) masker.learn(name, value);
  }
}

export async function learnDatabase(masker: Masker, database: Database): Promise<Learned> {
  if (masker.reveals) return {};
  return await database.rows(SECRETS_SQL).then((rows) => {
    for (const { key, value } of rows) masker.learn(`${key}`, value);
    return {};
  }, unread);
}

export async function learnDatabasesOf(masker: Masker, instance: Instance): Promise<Learned> {
  if (masker.reveals) return {};
  return await databasesOf(instance).then(async ({ entry, served }) => {
    const learned = await Promise.all(served.map((name) => learnDatabase(masker, new Database(entry.access, name))));
    return learned.find(({ note }) => note) ?? {};
  }, unread);
}
