/** Checks of the screen and its record. All are made, and a failure lists those that do not hold. */
import type { Assertion, Field, FieldOwner } from "../../../../profiles/profile.ts";
import { clip } from "../../../core/budget.ts";
import { inWords } from "../../../core/change.ts";
import { type Code, failedWith, Failure } from "../../../core/failure.ts";
import { MASK } from "../../../core/masking.ts";
import { allNamed, byNameOrLabel, fold, type Named, pickNamed, theOne } from "../../../core/matching.ts";
import { type Data, isRecord } from "../../../core/result.ts";
import { asNumber, asText, refuse, unquoted } from "../../../core/values.ts";
import { fieldsOf, findField, linesOf } from "../../fields/locate.ts";
import { storedField } from "../../fields/stored.ts";
import { asKnown, shownField, shownValue } from "../../screen/display.ts";
import type { Finding } from "../../screen/events.ts";
import type { Screen } from "../../screen/screen.ts";
import { turnToLine } from "../paging.ts";
import { countRows } from "../rows.ts";
import { has, holds, partWanted } from "./compare.ts";

interface CheckContext {
  screen: Screen;
  /** Why the last action was refused, if it was. */
  refusal?: Failure;
  /** Takes a finding, while the screen still shows it. */
  report(finding: Finding): Promise<void>;
}

type Texts = (context: CheckContext) => Promise<string[]> | string[];
type Check = (context: CheckContext, wanted: unknown) => Promise<void>;

/** The top layer that is a view. Checks of fields look past a message dialog, at the form under it. */
const viewLayer = ({ scene }: Screen): number => scene.dialogs.findLastIndex(({ kind }) => kind === "view") + 1;

async function openTab(screen: Screen, layer: number, name: string): Promise<void> {
  const opener = async () => {
    const isClosed = (await fieldsOf(screen, { layer })).find((field) => field.name === name)?.offscreen;
    const control = isClosed && layer === screen.layer ? await screen.profile.control({ layer, name }) : undefined;
    return control?.kind === "behind" ? control.opener : undefined;
  };
  for (let depth = 0; depth < 3 && await opener(); depth++) {
    await screen.click(`The tab of ${name}`, opener);
    await screen.emit("uncovered");
  }
}

/** A field of the view, hidden or not, else of the record in the database. */
async function anyField(screen: Screen, owner: FieldOwner, name: string): Promise<Field> {
  const form = await screen.profile.form(owner);
  const own = form?.fields.find((field) => field.name === name);
  if (own) return own;
  try {
    return await findField(screen, owner, name);
  } catch (error) {
    if (!failedWith(error, "not_found")) throw error;
    const [hidden] = allNamed(name, form?.fields ?? []);
    const stored = hidden ?? (form?.model && form.id && await storedField(screen, form.model, form.id, name));
    if (!stored) throw error;
    if (hidden || !form?.dirty) return stored;
    const message = `${name} is not in this view, and the database is behind the form. Save first.`;
    throw new Failure("unsaved_changes", message);
  }
}

async function compare({ screen, report }: CheckContext, owner: FieldOwner, at: Named, field: Field, wanted: unknown) {
  const { name, label, secret, hidden, twin } = field;
  const known = asKnown(field);
  const shown = hidden ? (await fieldsOf(screen, owner)).find((other) => other.name === twin && !other.hidden) : field;
  await report({
    check: at.name + known.name,
    label: at.label + (label || name),
    wanted: secret ? MASK : wanted,
    found: shownField(field),
    holds: holds(field, wanted, await screen.page.timeZone()),
    secret,
    isField: !at.name,
    option: partWanted(name, wanted) ? undefined : known.options?.find(({ key }) => key === known.value),
    assertion: shown && { field: { ...owner, name: shown.name }, part: partWanted(name, wanted) },
  });
}

async function checkCell(context: CheckContext, list: Field | undefined, index: number, name: string, wanted: unknown) {
  const { screen } = context;
  const layer = viewLayer(screen);
  const at = {
    name: `${list?.name ?? "rows"}[${index}].`,
    label: `on line ${index + 1}${list ? ` of ${list.label}` : ""}, `,
  };
  const table = await linesOf(screen, layer, list?.name);
  if (index >= (list ? table.total : table.rows.length)) {
    const found = list ? `${table.total} lines` : `${table.rows.length} rows on this page`;
    return await context.report({ check: at.name + name, label: at.label + name, wanted, found, holds: false });
  }
  const line = list ? await turnToLine(screen, list.name, index) : index;
  const owner = { layer, row: { list: list?.name, line } };
  if ((await fieldsOf(screen, owner)).length) {
    const field = await anyField(screen, owner, name);
    await screen.emit("fieldFound", name, field);
    return await compare(context, owner, at, field, wanted);
  }
  // A card, or a row of a report or of a plain page, has texts and no fields.
  const { columns, rows } = await linesOf(screen, layer, list?.name);
  const column = pickNamed("column", name, columns);
  const field = { name: column.name, label: column.label, type: "char", value: rows[line].cells[column.name] ?? null };
  await compare(context, owner, at, field, wanted);
}

async function checkRows(
  context: CheckContext,
  list: Field | undefined,
  wanted: unknown,
  path: string[] = [],
): Promise<void> {
  const { screen, report } = context;
  const layer = viewLayer(screen);
  const table = await screen.profile.table(layer, list?.name);
  if (!table) throw new Failure("not_found", "There are no rows here. For a form's lines, check their field.");
  if (path.length) return await checkCell(context, list, Number(path[0]), path[1], wanted);
  const check = list?.name ?? "rows";
  const given = unquoted(wanted);
  const lines = Array.isArray(given) ? given : undefined;
  if (lines && !lines.every(isRecord)) refuse(check, "a number of lines, or a list of their cells", wanted);
  const count = lines?.length ?? asNumber(check, given, true);
  const label = list ? `the number of lines in ${list.label}` : "the number of rows";
  const assertion = table.uncounted ? undefined : { rows: { layer, list: list?.name } };
  const found = await countRows(screen, table);
  await report({ check, label, wanted: count, found, holds: found === count, assertion });
  for (const [index, cells] of (lines ?? []).slice(0, found).entries()) {
    for (const [name, value] of Object.entries(cells)) await checkCell(context, list, index, name, value);
  }
}

async function checkField(context: CheckContext, key: string, wanted: unknown): Promise<void> {
  const { screen } = context;
  const owner = { layer: viewLayer(screen) };
  const [, name = key, ...path] = key.match(/^(.+?)\[(\d+)\]\.(.+)$/) ?? [];
  if (name === "rows" && path.length) return await checkRows(context, undefined, wanted, path);
  const field = await anyField(screen, owner, name);
  await screen.emit("fieldFound", name, field);
  if (field.offscreen && !field.hidden) await openTab(screen, owner.layer, field.name);
  if (field.role === "lines") return await checkRows(context, field, wanted, path);
  if (path.length) theOne(name, [], [], byNameOrLabel("list of lines"));
  await compare(context, owner, { name: "", label: "" }, field, wanted);
}

/** A text that one of `texts` has to contain. With true any will do, and with false there must be none. */
function message(check: Assertion["says"] & string, textsOf: Texts): Check {
  return async (context, wanted) => {
    const texts = await textsOf(context);
    const isAny = typeof wanted === "boolean" || wanted === null;
    const part = isAny ? undefined : partWanted(check, wanted) ?? asText(check, wanted);
    if (part !== undefined && !fold(part)) refuse(check, "a text, true or false", wanted);
    const isSo = part ? texts.some((text) => has(text, part)) : Boolean(wanted) === texts.length > 0;
    const found = texts.length ? clip(texts.join(" | "), 600) : null;
    const assertion = { says: check, part, isAbsent: !wanted };
    await context.report({ check, label: `the ${check}`, wanted, found, holds: isSo, assertion });
  };
}

/** The refusals that are Odoo's answer, as opposed to a fault of the call or of the connection. */
const ANSWERS: Code[] = ["odoo_error", "invalid", "readonly", "not_found", "unsaved_changes", "blocked_by_dialog"];

const CHECKS: Record<string, Check> = {
  rows: (context, wanted) => checkRows(context, undefined, wanted),
  dialog: message("dialog", ({ screen: { dialog } }) => dialog ? [`${dialog.title} ${dialog.text}`.trim()] : []),
  error: message("error", ({ refusal }) => failedWith(refusal, ...ANSWERS) ? [refusal.message] : []),
  notification: message("notification", async ({ screen: { journal, profile, tab } }) => {
    const shown = tab.dialog ? [] : await profile.notices();
    return [...new Set([...journal.notices, ...shown.map(({ text }) => text)])];
  }),
  text: message("text", async ({ screen }) => [await screen.page.visibleText()]),
  async fields(context, wanted) {
    const given = unquoted(wanted);
    if (!isRecord(given) || !Object.keys(given).length) return refuse("fields", "an object of values", wanted);
    for (const [name, value] of Object.entries(given)) await checkField(context, name, value);
  },
};

const said = (value: unknown): string =>
  typeof value === "object" && value ? clip(JSON.stringify(value), 80) : inWords(shownValue(value as string));

/** @throws `expectation_failed`, with what was wanted beside what was found. */
export async function expect(
  screen: Screen,
  checks: Record<string, unknown>,
  refusal?: Failure,
): Promise<Data> {
  if (!Object.keys(checks).length) throw new Failure("bad_argument", `Give checks, such as {"state": "draft"}.`);
  const findings: Finding[] = [];
  async function report(finding: Finding): Promise<void> {
    findings.push(finding);
    await screen.emit("checked", finding);
  }
  const context = { screen, refusal, report };
  for (const [key, wanted] of Object.entries(checks)) {
    await (Object.hasOwn(CHECKS, key) ? CHECKS[key](context, wanted) : checkField(context, key, wanted));
  }
  const failed = findings.filter(({ holds }) => !holds).map(({ check, wanted, found }) => ({ check, wanted, found }));
  await screen.emit("allChecked", findings, Object.keys(CHECKS));
  if (!failed.length) return { checked: findings.length };
  const lines = failed.map(({ check, wanted, found }) => `${check}: wanted ${said(wanted)}, found ${said(found)}.`);
  throw new Failure("expectation_failed", lines.slice(0, 10).join(" "), { failed });
}
