/** The columns of a kanban: moving a card to one, and starting a card in one. */
import type { Table } from "../../../profiles/profile.ts";
import type { Group } from "../../../profiles/screens.ts";
import { drag, type Point } from "../../browser/input.ts";
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import { pickByName } from "../../core/matching.ts";
import type { Handle, Seen } from "../../page/protocol.ts";
import { storedField } from "../fields/stored.ts";
import { shownValue } from "../screen/display.ts";
import { blockedBy, type Screen } from "../screen/screen.ts";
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
  const line = findRow(table, card);
  const { id, title, el, group } = table.rows[line];
  await screen.emit("rowsChosen", "move", table, [line]);
  const target = findGroup(table, to);
  const isInPlace = group === target.name;
  if (!isInPlace) {
    const from = await pointOf(screen, `The card ${title}`, el);
    if (el && target.column) await screen.emit("drag", `Move ${title} to ${target.name}`, el, target.column);
    await drag(screen.tab, from, pathTo(screen, from, target), screen.signal);
    await screen.settle();
  }
  const [{ [target.field]: stored }] = await screen.orm.read(table.model, [id], [target.field]);
  const isIn = ({ value }: Seen<Group>): boolean => [stored].flat().includes(value ?? false);
  if (!isIn(target)) {
    const now = (await kanban(screen)).groups?.find(isIn)?.name ??
      inWords(shownValue((await storedField(screen, table.model, Number(id), target.field))?.value));
    if (screen.dialog) throw blockedBy(screen.dialog);
    const stale =
      `Odoo has ${title} in ${now}, not in ${group}: it was moved after the view was opened. Open it again.`;
    if (isInPlace) throw new Failure("invalid", stale);
    throw screen.journal.willReport("saved", table.model, Number(id))
      ? new Failure("invalid", `The move was saved, but Odoo has ${title} in ${now}, not in ${target.name}.`)
      : new Failure("readonly", `Odoo left ${title} in ${now}: its cards cannot be moved by ${target.field} here.`);
  }
  screen.journal.note(isInPlace ? `${title} is in ${group} already` : `moved ${title}: ${group} → ${target.name}`);
}

/** Opens the quick create of a column. */
export async function startCard(screen: Screen, column: string): Promise<void> {
  const { name, add } = findGroup(await kanban(screen), column);
  if (!add) throw new Failure("readonly", `No card can be added to ${name} here. If it is folded, expand it.`);
  await screen.click(`The plus of ${name}`, async () => findGroup(await kanban(screen), name).add);
}
