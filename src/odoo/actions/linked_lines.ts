/** A many2many that is drawn as a list, whose lines are picked in a search dialog. */
import type { Field, Link } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { isRecord } from "../../core/result.ts";
import { findRecord, recordQueryOf, searchTexts } from "../client/find_record.ts";
import { noteMembership } from "../fields/drafts.ts";
import { linesOf } from "../fields/locate.ts";
import { pickInDialog } from "../fields/search_dialog.ts";
import type { Screen } from "../screen/screen.ts";
import { openLines } from "./lines.ts";
import { search } from "./search.ts";

/** Whether a line is given as a record that exists, rather than by its values. */
export const namesRecord = (line: unknown): boolean => !isRecord(line) || "id" in line;

export async function linkLines(screen: Screen, field: Field, values: unknown[]): Promise<void> {
  const { layer } = screen;
  await openLines(screen, field.name);
  const table = () => linesOf(screen, layer, field.name);
  const { model, add } = await table();
  if (!add || !model) throw new Failure("readonly", `No line can be added to ${field.name} here.`);
  const records: Link[] = [];
  for (const value of values) {
    const [source, query] = [{ model, domain: [], context: {} }, recordQueryOf(field.name, value)];
    const record = await findRecord(screen.orm, source, query);
    await screen.emit("recordFound", source, query, record);
    records.push(record);
  }
  for (const record of records) {
    screen.step(`Adding ${record.name} to ${field.name}`);
    const before = await table();
    if (before.rows.some(({ id }) => id === record.id)) continue;
    await screen.click(`The add button of ${field.name}`, async () => (await table()).add);
    if (screen.layer === layer) throw new Failure("bad_argument", `${field.name} takes lines as objects of values.`);
    const offered = await linesOf(screen, screen.layer);
    if (offered.total > offered.rows.length || !offered.rows.some(({ id }) => id === record.id)) {
      await search(screen, { clear: true, text: searchTexts(record, {}).at(-2) });
    }
    if (!await pickInDialog(screen, record.id) || (await table()).total <= before.total) {
      throw new Failure("not_found", `Odoo does not offer "${record.name}" in ${field.name}, or has it there already.`);
    }
    await noteMembership(screen, layer, { list: field.name, record, isMember: true });
  }
}
