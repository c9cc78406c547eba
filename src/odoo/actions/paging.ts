/** Turning the pages of a list, or of a form's lines. */
import type { Pager } from "../../../profiles/screens.ts";
import { Failure } from "../../core/failure.ts";
import type { Seen } from "../../page/protocol.ts";
import { linesOf } from "../fields/locate.ts";
import type { Screen } from "../screen/screen.ts";

/** From 1. */
export type Page = number | "next" | "previous" | "last";

/** Turns to the page that starts at `offset`, keeping the size of a page. */
async function goTo(
  screen: Screen,
  list: string | undefined,
  offset: number,
  { limit = 1, total = Infinity }: Seen<Pager>,
): Promise<void> {
  const { layer } = screen;
  const pager = () => screen.profile.pager(layer, list);
  const counter = async () => (await pager())?.counter;
  if (list) await screen.clickAway();
  // A typed range sets the size of a page too, so a short last page is reached from the one before it.
  const typed = offset && offset + limit > total ? offset - limit : offset;
  const from = (await pager())?.offset ?? 0;
  if (!await counter()) {
    const arrow = typed > from ? "next" : "previous";
    for (let left = Math.abs(typed - from); left > 0; left -= limit) {
      await screen.click(`The ${arrow} page`, async () => (await pager())?.[arrow]);
    }
  } else if (from !== typed) {
    await screen.click("The pager", counter);
    await screen.type("The pager", counter, `${typed + 1}-${typed + limit}`);
    await screen.press("Enter");
  }
  if (typed < offset) await screen.click("The next page", async () => (await pager())?.next);
  const now = await pager();
  if (now?.offset === offset) return;
  throw new Failure("not_found", `Odoo did not turn to that page: it shows ${now?.range ?? "no rows"}.`);
}

function numberOf(page: Page, { offset = 0, limit = 1, total }: Seen<Pager>): number {
  if (typeof page === "number") return page;
  if (page !== "last") return Math.ceil(offset / limit) + (page === "next" ? 2 : 0);
  if (total === undefined) throw new Failure("unsupported", "Odoo has not counted this list. Sort it the other way.");
  return Math.ceil(total / limit);
}

export async function turnPage(screen: Screen, page: Page, list?: string): Promise<void> {
  const { layer } = screen;
  const pager = await screen.profile.pager(layer, list);
  if (!pager) {
    if (page === 1 || page === "last") return;
    throw new Failure("not_found", "There is no other page here.");
  }
  const { offset, limit, total = Infinity, range } = pager;
  if (limit === undefined) {
    if (page !== "next" && page !== "previous") throw new Failure("bad_argument", "Here page is next or previous.");
    return await screen.click(`The ${page} page`, async () => (await screen.profile.pager(layer, list))?.[page]);
  }
  const wanted = (numberOf(page, pager) - 1) * limit;
  if (wanted < 0 || wanted >= total) throw new Failure("not_found", `There is no such page: this is ${range}.`);
  if (wanted !== offset) await goTo(screen, list, wanted, pager);
}

/** Turns to the page that has a line of an x2many field. @returns the line's place on that page. */
export async function turnToLine(screen: Screen, list: string, line: number): Promise<number> {
  const { layer } = screen;
  const { offset = 0, rows, total } = await linesOf(screen, layer, list);
  if (line >= offset && line < offset + rows.length) return line - offset;
  const pager = line < total ? await screen.profile.pager(layer, list) : undefined;
  const limit = pager?.limit;
  if (!limit) throw new Failure("not_found", `There is no line ${line} in ${list}. It has ${total}, counted from 0.`);
  await goTo(screen, list, line - line % limit, pager);
  return line % limit;
}
