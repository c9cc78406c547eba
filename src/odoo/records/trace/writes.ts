/** The records that were created or changed in a stretch of time, by the stamps that Odoo puts on them. */
import { notBefore, rankOf, stampOf, SUPERUSER, TRACKED_KINDS, TRACKED_LABELS } from "../../../../profiles/trace.ts";
import { clip } from "../../../core/budget.ts";
import type { Row } from "../../../core/cards.ts";
import { inWords, type Shown } from "../../../core/change.ts";
import { squeezed } from "../../../core/difference.ts";
import { inParallel } from "../../../core/parallel.ts";
import { type Data, terse } from "../../../core/result.ts";
import { recipientsOf } from "../../client/mail_delivery.ts";
import { nameIn, nameOf, type Orm } from "../../client/orm.ts";
import type { Period } from "../../client/server_clock.ts";
import { textOfHtml } from "../values.ts";
import { AT_A_TIME, stampedModels } from "./models.ts";

export interface Stretch {
  /** It is asked for twice, since each request tells more of the server's clock. */
  period(): Period;
  /** The user who acted. */
  uid: number;
  /** The models that were on the screen. */
  models: string[];
}

/** Of each model. */
const MOST_NAMED = 10;
const MOST_MESSAGES = 200;
const MESSAGE = "mail.message";

export const within = (field: string, { from, to }: Period): unknown[] => [
  ...notBefore(field, from),
  [field, "<", stampOf(to + 1000)],
];

/** Which models have a record that was written in those seconds, and which of them Odoo would not search. */
async function scan(orm: Orm, models: string[], { from, to }: Period): Promise<{ hit: string[]; refused: string[] }> {
  const [hit, refused]: string[][] = [[], []];
  const args = [[["write_date", ">=", stampOf(from)], ["write_date", "<", stampOf(to + 1000)]]];
  await inParallel(models, AT_A_TIME, async (model) => {
    const ids = await orm.attempt<number[]>({ model, method: "search", args, kwargs: { limit: 1, order: "id" } });
    orm.deadline.renew();
    if (ids instanceof Error) refused.push(model);
    else if (ids.length) hit.push(model);
  });
  return { hit, refused };
}

interface Written {
  model: string;
  created: Row[];
  changed: Row[];
  /** Set for those of the two that are too many to name. */
  counts: { created?: number; changed?: number };
}

async function writtenIn(orm: Orm, model: string, period: Period): Promise<Written> {
  const isNew = within("create_date", period);
  const isOld = ["|", ["create_date", "=", false], "!", ...notBefore("create_date", period.from)];
  const domains = { created: isNew, changed: [...within("write_date", period), ...isOld] };
  const written: Written = { model, created: [], changed: [], counts: {} };
  for (const kind of ["created", "changed"] as const) {
    const search = (...fields: string[]): Promise<Row[] | Error> =>
      orm.attempt({
        model,
        method: "search_read",
        args: [domains[kind], fields],
        kwargs: { limit: MOST_NAMED + 1, order: "id" },
      });
    const named = await search("write_uid", "display_name");
    // A name may be made of what this user cannot read.
    const rows = named instanceof Error ? await search("write_uid") : named;
    if (rows instanceof Error) continue;
    written[kind] = rows.slice(0, MOST_NAMED);
    if (rows.length > MOST_NAMED) written.counts[kind] = await orm.call(model, "search_count", [domains[kind]]);
  }
  return written;
}

/** By `model,id`, each tracked change in words. Nothing if the user may not read them. */
async function trackedValues(orm: Orm, messages: Row[]): Promise<Map<string, string[]> | undefined> {
  const columns = ["old", "new"].map((age) => TRACKED_KINDS.map((kind) => `${age}_value_${kind}`));
  const domain = [["mail_message_id", "in", messages.map(({ id }) => id)]];
  const rows = await orm.searchPresent("mail.tracking.value", domain, [
    "mail_message_id",
    ...TRACKED_LABELS,
    ...columns.flat(),
  ]);
  const records = new Map(messages.map(({ id, model, res_id }) => [id, `${model},${res_id}`]));
  const values = new Map<string, string[]>();
  for (const row of rows ?? []) {
    const kind = TRACKED_KINDS.findIndex((_, at) => columns.some((names) => row[names[at]]));
    const [from, to] = columns.map((names) => inWords((row[names[kind]] === false ? null : row[names[kind]]) as Shown));
    // A field's own record is named after its label and its model.
    const label = row.field_desc || nameIn(row.field_id).replace(/ \([^()]*\)$/, "");
    values.getOrInsert(records.get(Object(row.mail_message_id)[0]) ?? "", []).push(`${label}: ${from} → ${to}`);
  }
  return rows && values;
}

const wordsOf = ({ subject, body, subtype_id }: Row): string =>
  clip(squeezed(String(subject || textOfHtml(String(body || "")) || nameIn(subtype_id))), 100);

async function mailsOf(orm: Orm, messages: Row[]): Promise<Data[]> {
  const recipients = await recipientsOf(orm, messages.map(({ id }) => id));
  return messages.flatMap((message) =>
    (recipients.get(message.id) ?? []).filter(({ by }) => by !== "inbox").map(({ name, by, ...delivery }) => (
      { to: name, ...terse({ by: by !== "email" && by, subject: wordsOf(message) }), ...delivery }
    ))
  );
}

function blindSpots(isWhole: boolean, refused: string[], hasValues: boolean): string {
  const some = refused.toSorted((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b)).slice(0, 3).join(", ");
  return [
    "deletions on the server",
    "links and rows with no write_date",
    refused.length &&
    `${refused.length} models that this user may not search (${some}${refused.length > 3 ? ", …" : ""})`,
    isWhole ? "records that rules hide" : "models and records that this user may not read",
    !hasValues && "old values and the mail queue, which take an administrator",
  ].filter(Boolean).join("; ") + ". Others' work at the same moment is listed too.";
}

/** `created` and `changed` by model, `mails`, and what is `unseen`. */
export async function writesDuring(orm: Orm, stretch: Stretch): Promise<Data> {
  const { models, isWhole } = await stampedModels(orm, stretch.models);
  const { hit, refused } = await scan(orm, models, stretch.period());
  const period = stretch.period();
  const written: Written[] = [];
  await inParallel(hit, AT_A_TIME, async (model) => written.push(await writtenIn(orm, model, period)));
  // Within a rank, in the order of the screen's model and then of the names.
  const placeOf = ({ model }: Written): number => rankOf(model) - Number(stretch.models.includes(model));
  written.sort((a, b) => placeOf(a) - placeOf(b) || a.model.localeCompare(b.model));

  const about = ["model", "res_id", "subject", "body", "subtype_id"];
  const messages = hit.includes(MESSAGE)
    ? await orm.searchPresent(MESSAGE, within("create_date", period), about, { limit: MOST_MESSAGES }) ?? []
    : [];
  const [values, mails] = await Promise.all([trackedValues(orm, messages), mailsOf(orm, messages)]);
  const describe = (model: string, row: Row): Data => {
    const message = model === MESSAGE ? messages.find(({ id }) => id === row.id) : undefined;
    const isOthers = row.write_uid && ![stretch.uid, SUPERUSER].includes(Object(row.write_uid)[0]);
    return terse({
      id: row.id,
      name: message ? wordsOf(message) : row.display_name && clip(nameOf(row), 100),
      on: message?.model && `${message.model} ${message.res_id}`,
      values: values?.get(`${model},${row.id}`),
      by: isOthers && nameIn(row.write_uid),
    });
  };
  const byModel = (kind: "created" | "changed"): Data =>
    Object.fromEntries(
      written.filter((one) => one[kind].length).map(({ model, counts, [kind]: rows }) => [model, [
        ...rows.map((row) => describe(model, row)),
        ...counts[kind] ? [{ more: counts[kind] - rows.length }] : [],
      ]]),
    );
  const unseen = blindSpots(isWhole, refused, Boolean(values) || !models.includes(MESSAGE));
  return { created: byModel("created"), changed: byModel("changed"), mails, unseen };
}
