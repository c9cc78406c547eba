/** The user's companies. */
import type { Link } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { rankByName, theOne } from "../../core/matching.ts";
import { isDenial } from "../client/rpc.ts";
import { attempt } from "../records/orm_call.ts";
import { findInDropdowns } from "../screen/dropdowns.ts";
import type { Screen } from "../screen/screen.ts";
import { LOADING_MS } from "../session/session.ts";
import { prepareToLeave } from "./saving.ts";

/** Odoo opens the same record again after a switch, and fails if the new company may not read it. */
async function leaveForeignRecord(screen: Screen, company: number): Promise<void> {
  const { model, res_id } = screen.scene.location;
  const context = { allowed_company_ids: [company] };
  if (!res_id || !isDenial(await attempt(screen, model!, "read", [[res_id], ["display_name"]], { context }))) return;
  screen.trail?.view(screen, model!, undefined, "list");
  await screen.profile.openRecord(model!, null, "list");
  await screen.settle();
}

export async function switchCompany(screen: Screen, text: string): Promise<void> {
  const readMenu = () => screen.profile.companies();
  const { items } = await readMenu();
  const naming = { what: "company of this user", names: ({ name }: Link) => [name], show: ({ name }: Link) => name };
  const { id, name } = theOne<Link>(text, rankByName(text, items, ({ name }) => name), items, naming);
  if (screen.scene.company === name) return screen.journal.note(`${name} is the company already`);
  await prepareToLeave(screen);
  await leaveForeignRecord(screen, id);
  const before = screen.scene.screen?.$el;
  await findInDropdowns<Link>(screen, readMenu, (items) => items.filter((item) => item.id === id));
  screen.deadline.renew(screen.deadline.ms + LOADING_MS);
  await screen.click(`The company ${name}`, async () => (await readMenu()).items.find((item) => item.id === id)?.el);
  // Odoo reloads the page a moment later.
  while (screen.scene.screen?.$el === before || screen.scene.company !== name) {
    screen.deadline.waitingFor = `Odoo to open ${name}`;
    await screen.settle();
  }
}

/** The company of a record that the user may read, but only after switching to it. */
export async function otherCompanyOf(screen: Screen, model: string, id: number): Promise<string | undefined> {
  const companies = await screen.profile.companies().catch(() => undefined);
  if (!companies || companies.items.length < 2) return undefined;
  if (!isDenial(await attempt(screen, model, "read", [[id], ["display_name"]]))) return undefined;
  const context = { allowed_company_ids: companies.items.map(({ id }) => id) };
  const found = await attempt<{ company_id: [number, string] }[]>(screen, model, "read", [[id], ["company_id"]], {
    context,
  });
  return Array.isArray(found) ? found[0]?.company_id[1] : undefined;
}

export function inOtherCompany(model: string, id: number, company: string): Failure {
  return new Failure("forbidden", `${model} ${id} belongs to the company "${company}". Use switch_company first.`, {
    company,
  });
}
