/** The user's companies. */
import type { Link } from "../../../profiles/profile.ts";
import type { Row } from "../../core/cards.ts";
import { Failure } from "../../core/failure.ts";
import { pickByName } from "../../core/matching.ts";
import { isDenial } from "../client/rpc.ts";
import { findInDropdowns } from "../screen/dropdowns.ts";
import type { Screen } from "../screen/screen.ts";
import { prepareToLeave } from "./saving.ts";

/** Reads one field with these companies switched on, or with none given, with those that are on now. */
function readIn({ orm }: Screen, companies: number[] | undefined, model: string, id: number, field: string) {
  const context = companies && orm.capabilities.companyContext(companies);
  return orm.attempt<Row[]>({ model, method: "read", args: [[id], [field]], kwargs: { context } });
}

async function isForeignTo(screen: Screen, company: number, model: string, id: number): Promise<boolean> {
  if (!screen.orm.capabilities.hasOneCompany) {
    return isDenial(await readIn(screen, [company], model, id, "display_name"));
  }
  const own = Object(await readIn(screen, undefined, model, id, "company_id"))[0]?.company_id;
  return Boolean(own) && own[0] !== company;
}

/** Odoo opens the same record again after a switch, and fails if the new company may not read it. */
async function leaveForeignRecord(screen: Screen, company: number): Promise<void> {
  const { model, res_id } = screen.scene.location;
  if (!model || !res_id || !await isForeignTo(screen, company, model, res_id)) return;
  await screen.emit("viewOpened", model, "list");
  await screen.profile.openRecord(model, null, "list");
  await screen.settle();
}

export async function switchCompany(screen: Screen, text: string): Promise<void> {
  const readMenu = () => screen.profile.companies();
  const { items } = await readMenu();
  const { id, name } = pickByName("company of this user", text, items);
  if (screen.scene.company === name) return screen.journal.note(`${name} is the company already`);
  await prepareToLeave(screen);
  await leaveForeignRecord(screen, id);
  const before = screen.scene.screen?.$el;
  await findInDropdowns<Link>(screen, readMenu, (items) => items.filter((item) => item.id === id));
  screen.deadline.renewForLoading();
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
  if (!isDenial(await readIn(screen, undefined, model, id, "display_name"))) return undefined;
  const found = await readIn(screen, companies.items.map(({ id }) => id), model, id, "company_id");
  return Array.isArray(found) ? (found[0]?.company_id as [number, string] | undefined)?.[1] : undefined;
}

/** @throws `forbidden` for a record that is, or may be, out of reach for its company. */
export async function requireOwnCompany(screen: Screen, model: string, id: number): Promise<void> {
  const company = await otherCompanyOf(screen, model, id);
  if (company) {
    const message = `${model} ${id} belongs to the company "${company}". Use switch_company first.`;
    throw new Failure("forbidden", message, { company });
  }
  if (!screen.orm.capabilities.hasOneCompany) return;
  const { items = [] } = await screen.profile.companies().catch(() => undefined) ?? {};
  const candidates = items.map(({ name }) => name).filter((name) => name !== screen.scene.company);
  if (!candidates.length || !isDenial(await readIn(screen, undefined, model, id, "display_name"))) return;
  const message = `This user may not read ${model} ${id}. If it belongs to another company, use switch_company first.`;
  throw new Failure("forbidden", message, { candidates });
}
