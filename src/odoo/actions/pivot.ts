/** Unfolding the rows and columns of a pivot. */
import type { PivotHeader } from "../../../profiles/screens.ts";
import { Failure } from "../../core/failure.ts";
import { pickByName } from "../../core/matching.ts";
import type { Seen } from "../../page/protocol.ts";
import { closeMenus } from "../screen/dropdowns.ts";
import type { Screen } from "../screen/screen.ts";
import { tableOf } from "./rows.ts";

const headersOf = async (screen: Screen): Promise<Seen<PivotHeader>[]> => (await tableOf(screen)).headers ?? [];

/** A header of the last level has nothing to unfold. Odoo asks what to split it by, and the first answer is taken. */
async function open(screen: Screen, name: string): Promise<void> {
  screen.step(`Opening ${name}`);
  const header = async () => pickByName("group", name, await headersOf(screen));
  const { state, name: found } = await header();
  if (state === "open") return;
  await screen.click(`The group ${found}`, async () => (await header()).el);
  const { splitter } = await header();
  if (state === "last" && splitter) {
    await screen.click(`The grouping ${splitter.label}`, async () => (await header()).splitter?.el);
    screen.journal.note(`${found} had no level below it, so it was split by ${splitter.label}: group_by sets others`);
  }
  if ((await header()).state === "open") return;
  await closeMenus(screen);
  throw new Failure("readonly", `Odoo did not open ${found}. search with group_by sets the levels of a pivot.`);
}

/** `name` is that of a row or column, or "all" for every level that the pivot is grouped by. */
export async function expandPivot(screen: Screen, name: string): Promise<void> {
  if (name === "all") {
    if (!(await headersOf(screen)).some(({ state }) => state === "folded")) return;
    return await screen.click("Expand all", async () => (await tableOf(screen)).expandAll);
  }
  // A group within a group is listed only once that one is open, and all of them only once the total is.
  const [total] = await headersOf(screen);
  if (total?.state === "folded") await open(screen, total.name);
  const levels = name.split(" > ");
  for (const depth of levels.keys()) await open(screen, levels.slice(0, depth + 1).join(" > "));
}
