/** The columns of a kanban: moving a card to one, and starting a card in one. */
import type { Table } from "../../../profiles/profile.ts";
import type { Group } from "../../../profiles/screens.ts";
import { drag, type Point } from "../../browser/input.ts";
import { Failure } from "../../core/failure.ts";
import { pickByName } from "../../core/matching.ts";
import type { Handle, Seen } from "../../page/protocol.ts";
import type { Screen } from "../screen/screen.ts";
import { findRow } from "./rows.ts";

export function findGroup({ groups = [] }: Seen<Table>, text: string): Seen<Group> {
  if (!groups.length) throw new Failure("not_found", "The rows here are not grouped. search takes group_by.");
  return pickByName("group", text, groups);
}

async function kanban(screen: Screen): Promise<Seen<Table> & { model: string }> {
  const table = await screen.profile.table(screen.layer);
  if (table?.model && table.groups?.some(({ column }) => column)) return { ...table, model: table.model };
  throw new Failure("not_found", "There is no kanban with columns here. Switch the view, or search with group_by.");
}

async function pointOf(screen: Screen, what: string, el: Handle | undefined): Promise<Point> {
  const aim = el && await screen.page.aim(el, false);
  if (aim && "x" in aim) return aim;
  throw new Failure("not_found", `${what} cannot be reached. A screenshot will show why.`);
}

/** Odoo starts a drag only after the pointer has moved a few pixels, and then follows it once an animation frame. */
async function* pathTo(screen: Screen, from: Point, { name, column }: Seen<Group>): AsyncGenerator<Point> {
  for (const distance of [8, 16, 24]) {
    yield { x: from.x + distance, y: from.y };
    await screen.page.nextFrame();
  }
  for (const nudge of [0, 1, 2]) {
    const { x, y } = await pointOf(screen, `The column ${name}`, column);
    yield { x, y: y + nudge };
    await screen.page.nextFrame();
  }
}

export async function moveCard(screen: Screen, card: number | string, to: string): Promise<void> {
  const table = await kanban(screen);
  const { id, title, el, group } = table.rows[findRow(table, card)];
  const target = findGroup(table, to);
  if (group === target.name) return screen.journal.note(`${title} is in ${group} already`);
  const from = await pointOf(screen, `The card ${title}`, el);
  if (el && target.column) await screen.emit("drag", `Move ${title} to ${target.name}`, el, target.column);
  await drag(screen.tab, from, pathTo(screen, from, target), screen.signal);
  await screen.settle();
  const [stored] = await screen.orm.read(table.model, [id], [target.field]);
  if (![stored[target.field]].flat().includes(target.value ?? false)) {
    throw new Failure("readonly", `Odoo left ${title} in ${group}: its cards cannot be moved by ${target.field} here.`);
  }
  screen.journal.note(`moved ${title}: ${group} → ${target.name}`);
}

/** Opens the quick create of a column. */
export async function startCard(screen: Screen, column: string): Promise<void> {
  const { name, add } = findGroup(await kanban(screen), column);
  if (!add) throw new Failure("readonly", `No card can be added to ${name} here. If it is folded, expand it.`);
  await screen.click(`The plus of ${name}`, async () => findGroup(await kanban(screen), name).add);
}
