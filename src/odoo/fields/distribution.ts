/** The analytic distribution: a percentage for each account. */
import type { Link, Value } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { isRecord } from "../../core/result.ts";
import { asNumber, refuse, unquoted } from "../../core/values.ts";
import { findRecord, type RecordQuery } from "../client/find_record.ts";
import { pickRecord } from "./autocomplete.ts";
import { clears } from "./choice.ts";
import { reachControl } from "./locate.ts";
import { current, type Driver, part, type Write } from "./write.ts";

interface Share {
  account: Link;
  query: RecordQuery;
  plan: number;
  percent: number;
}

async function sharesOf({ screen, field, value, control: { source } }: Write<"distribution">): Promise<Share[]> {
  const given = clears(value) ? {} : unquoted(value);
  if (!isRecord(given)) return refuse(field.name, `{"Account": percent, …}`, value);
  const shares: Share[] = [];
  for (const [name, share] of Object.entries(given)) {
    const percent = asNumber(`${field.name}.${name}`, share, false);
    const query = /^\d+$/.test(name) ? { id: Number(name) } : { name };
    const account = await findRecord(screen.orm, source, query);
    const [stored] = await screen.orm.read<{ root_plan_id: [number] }>(source.model, [account.id], ["root_plan_id"]);
    shares.push({ account, query, plan: stored.root_plan_id[0], percent });
  }
  return shares;
}

async function addShare(write: Write<"distribution">, { account, query, plan, percent }: Share): Promise<void> {
  const { screen } = write;
  const ref = { ...write.ref, part: { plan } };
  const control = await reachControl(screen, ref);
  if (control.kind !== "autocomplete") {
    throw new Failure("not_found", `The plan of ${account.name} does not apply here.`);
  }
  await pickRecord({ screen, ref, control }, account, query);
  const share = { ...write.ref, part: { account: account.id } };
  const find = async () => Object(await screen.profile.control(share)).input;
  const typed = await screen.profile.typed(share, percent);
  await screen.commit(await screen.type(`The share of ${account.name}`, find, typed), "commit");
}

export const distribution: Driver<"distribution"> = async (write) => {
  const { screen, field } = write;
  const close = async (): Promise<void> => {
    if (await current(write)) await screen.click("The distribution's cross", part(write, ({ close }) => close));
  };
  const shares = await sharesOf(write).catch((error) => close().then(() => Promise.reject(error)));
  for (let left = write.control.remove.length; left > 0; left--) {
    await screen.click(`A line of ${field.name}`, part(write, ({ remove }) => remove[0]));
  }
  for (const share of shares) await addShare(write, share);
  await close();
  const holds = (stored: Value): boolean => {
    const percents: Record<string, number> = JSON.parse(String(stored ?? "{}"));
    return Object.keys(percents).length === shares.length &&
      shares.every(({ account, percent }) => Math.abs(percents[account.id] - percent) <= 0.005);
  };
  const words = shares.map(({ account, percent }) => `${account.name} ${percent}%`).join(", ");
  return { inWords: words || "(empty)", holds };
};
