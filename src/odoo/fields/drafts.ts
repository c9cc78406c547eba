/**
 * What has been asked of each record on the screen since its last save. `witness.ts` holds it against the database once
 * Odoo has saved. A value counts only while the screen shows it: one that an onchange moved, or that was discarded, has
 * been reported in `changes` already.
 */
import type { Field, FieldOwner, Link, Row, Table, Value } from "../../../profiles/profile.ts";
import type { Seen } from "../../page/protocol.ts";
import type { Screen } from "../screen/screen.ts";
import type { Connection } from "../tab/connection.ts";
import type { Wanted } from "./write.ts";

export interface Asked {
  field: Field;
  wanted: Wanted;
  /** Whether the screen showed that value already. Odoo then does not write it, whatever the database has by now. */
  wasShown?: boolean;
}

/** A record that was put into an x2many field, or taken out of it. */
export interface Membership {
  list: string;
  record: Link;
  isMember: boolean;
}

/** A record as the web client holds it: of a form, of a row of a view, or of a line. */
export interface Draft {
  model: string;
  /** Missing until it is saved, and then `key` tells it from others. */
  id?: number;
  key: string;
  layer: number;
  isRow: boolean;
  lineOf?: { parent: Draft; list: string; line: number };
  isQuickCreate?: boolean;
  /** Set for a dialog's form while a button that keeps its values is being pressed. */
  isConfirmed?: boolean;
  /** Set once a result has said that the database has other values than its clean form shows. */
  isReported?: boolean;
  /** How often Odoo has saved it. */
  saves: number;
  asked: Map<string, Asked>;
  memberships: Membership[];
}

type Identity = Pick<Draft, "id" | "key">;

const known = new WeakMap<Connection, Set<Draft>>();

export const draftsOf = ({ connection }: Screen): Set<Draft> => known.getOrInsertComputed(connection, () => new Set());

export const linesOfDraft = (screen: Screen, draft: Draft): Draft[] =>
  [...draftsOf(screen)].filter(({ lineOf }) => lineOf?.parent === draft);

/** The drafts that are no line of another. */
export const rootDrafts = (screen: Screen): Draft[] => [...draftsOf(screen)].filter(({ lineOf }) => !lineOf);

export const rootOf = (draft: Draft): Draft => draft.lineOf ? rootOf(draft.lineOf.parent) : draft;

/** Forgets a draft, with its lines. */
export function forget(screen: Screen, draft: Draft): void {
  for (const line of linesOfDraft(screen, draft)) forget(screen, line);
  draftsOf(screen).delete(draft);
}

const isSame = (draft: Identity, other: Identity): boolean =>
  draft.id ? draft.id === other.id : draft.key === other.key;

function draftFor(screen: Screen, found: Omit<Draft, "saves" | "asked" | "memberships">): Draft {
  const drafts = draftsOf(screen);
  const draft =
    drafts.values().find((draft) =>
      draft.model === found.model && draft.layer === found.layer && isSame(draft, found) &&
      draft.lineOf?.parent === found.lineOf?.parent && draft.lineOf?.list === found.lineOf?.list
    ) ?? { ...found, saves: 0, asked: new Map(), memberships: [] };
  drafts.add(draft);
  return draft;
}

/** The draft of the line that a loose input is a cell of, if it is one. */
export async function draftOfCell(screen: Screen, layer: number, { cellOf }: Field): Promise<Draft | undefined> {
  const parent = cellOf && await draftOf(screen, { layer });
  if (!parent) return undefined;
  const { model, id, key, list, line } = cellOf;
  return draftFor(screen, { model, id, key, layer, isRow: true, lineOf: { parent, list, line } });
}

/** The draft of a form or row. A page that shows no record has none. */
export async function draftOf(screen: Screen, { layer, row }: FieldOwner): Promise<Draft | undefined> {
  if (!screen.has("records")) return undefined;
  if (!row) {
    const { model, id, key, isQuickCreate } = await screen.profile.form({ layer }) ?? {};
    return model && key ? draftFor(screen, { model, id, key, layer, isRow: false, isQuickCreate }) : undefined;
  }
  const { list, line } = row;
  const parent = list ? await draftOf(screen, { layer }) : undefined;
  const { model, rows, offset = 0 } = await screen.profile.table(layer, list) ?? {};
  if (!model || !rows?.[line]) return undefined;
  const lineOf = parent && list ? { parent, list, line: offset + line } : undefined;
  return draftFor(screen, { model, id: rows[line].id, key: rows[line].key, layer, isRow: true, lineOf });
}

export async function noteMembership(screen: Screen, layer: number, membership: Membership): Promise<void> {
  const draft = await draftOf(screen, { layer });
  if (!draft) return;
  const isOther = ({ list, record }: Membership): boolean =>
    list !== membership.list || record.id !== membership.record.id;
  draft.memberships = [...draft.memberships.filter(isOther), membership];
}

/** Call it before a button of the form in `layer` is pressed, with whether that button keeps what was entered. */
export function noteAnswer(screen: Screen, layer: number, keeps: boolean): void {
  for (const draft of rootDrafts(screen).filter((draft) => draft.layer === layer)) {
    if (keeps) draft.isConfirmed = true;
    else forget(screen, draft);
  }
}

/** Keeps the values that the screen still shows. One that it does not show stands until the record is clean again. */
function keepStanding(draft: Draft, shown: Record<string, Value>, isDirty: boolean): void {
  for (const [name, asked] of draft.asked) {
    if (name in shown ? !asked.wanted.holds(shown[name]) : !isDirty) draft.asked.delete(name);
  }
  if (!isDirty) draft.memberships = [];
}

/** Odoo may give an unsaved line a new key. It is then the unsaved line that has most of its values, and no other draft. */
function rowOf(draft: Draft, { rows }: Seen<Table>, others: Draft[], least = 1): Seen<Row> | undefined {
  const own = rows.find((row) => isSame(draft, row));
  if (own || draft.id) return own;
  const score = ({ cells }: Seen<Row>): number =>
    [...draft.asked].filter(([name, { wanted }]) => name in cells && wanted.holds(cells[name])).length;
  const free = rows.filter((row) => !row.id && !others.some((other) => isSame(other, row)) && score(row) >= least);
  return free.toSorted((a, b) => score(a) - score(b)).at(-1);
}

/** Moves what was asked in a line's popup to that line, now that the popup has closed. */
async function adopt(screen: Screen, popup: Draft): Promise<void> {
  const layer = popup.layer - 1;
  const lists = (await screen.profile.form({ layer }))?.fields.filter(({ role, hidden }) =>
    role === "lines" && !hidden
  );
  for (const { name: list, offscreen } of lists ?? []) {
    const table = offscreen ? undefined : await screen.profile.table(layer, list);
    const others = [...draftsOf(screen)].filter((draft) => draft.lineOf?.list === list);
    const row = table?.model === popup.model ? rowOf(popup, table, others, 0) : undefined;
    const draft = table && row && await draftOf(screen, { layer, row: { list, line: table.rows.indexOf(row) } });
    if (!draft) continue;
    for (const [name, asked] of popup.asked) draft.asked.set(name, asked);
    popup.asked.clear();
    draft.memberships = popup.memberships.splice(0);
    for (const line of linesOfDraft(screen, draft)) forget(screen, line);
    for (const { lineOf } of linesOfDraft(screen, popup)) if (lineOf) lineOf.parent = draft;
    return;
  }
}

/** For a line that is drawn as loose inputs, as in a matrix. */
async function reviewCells(screen: Screen, draft: Draft, isDirty: boolean): Promise<void> {
  const inputs = (await screen.profile.form({ layer: draft.layer, loose: true }))?.fields ?? [];
  const cells = inputs.flatMap(({ cellOf, value }) =>
    cellOf?.model === draft.model && isSame(draft, cellOf) ? [[cellOf.name, value]] : []
  );
  keepStanding(draft, Object.fromEntries(cells), isDirty);
}

async function reviewRow(screen: Screen, draft: Draft, isDirty: boolean): Promise<void> {
  const { layer, lineOf } = draft;
  const table = await screen.profile.table(layer, lineOf?.list);
  if (!table && draft.asked.values().some(({ field }) => field.cellOf)) {
    return await reviewCells(screen, draft, isDirty);
  }
  const others = lineOf ? linesOfDraft(screen, lineOf.parent) : rootDrafts(screen);
  const row = table?.model === draft.model ? rowOf(draft, table, others) : undefined;
  if (!table || !row) {
    const isOnOtherPage = lineOf && isDirty && table && table.total > table.rows.length;
    return isOnOtherPage ? undefined : forget(screen, draft);
  }
  draft.key = row.key;
  if (lineOf) lineOf.line = (table.offset ?? 0) + table.rows.indexOf(row);
  keepStanding(draft, row.cells, isDirty);
  if (!isDirty) linesOfDraft(screen, draft).forEach((line) => forget(screen, line));
}

/** Brings the drafts up to date with the screen. Call it before an action, and not between its gestures and its save. */
export async function reviewDrafts(screen: Screen): Promise<void> {
  if (screen.tab.dialog) return;
  // The top layer first, so that a popup that has closed is a line by the time its form is reviewed.
  for (let layer = Math.max(-1, ...rootDrafts(screen).map(({ layer }) => layer)); layer >= 0; layer--) {
    for (const draft of rootDrafts(screen).filter((draft) => draft.layer === layer)) {
      const form = layer <= screen.layer && !draft.isRow ? await screen.profile.form({ layer }) : undefined;
      if (draft.isRow && layer <= screen.layer) await reviewRow(screen, draft, Boolean(screen.scene.location.dirty));
      else if (form?.key && form.model === draft.model && isSame(draft, { id: form.id, key: form.key })) {
        const isDirty = form.dirty || !form.id;
        draft.isConfirmed = false;
        keepStanding(draft, Object.fromEntries(form.fields.map(({ name, value }) => [name, value])), isDirty);
        for (const line of linesOfDraft(screen, draft)) await reviewRow(screen, line, isDirty);
      } else {
        if (draft.isConfirmed && layer && layer <= screen.layer + 1) await adopt(screen, draft);
        forget(screen, draft);
      }
    }
  }
}
