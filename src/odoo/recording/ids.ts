/** The ids in a call's arguments, with a reference in place of each that belongs to a record which the recording made. */
import { isRecord } from "../../core/result.ts";
import { unquoted } from "../../core/values.ts";
import { referenceTo } from "./chosen_records.ts";
import { Reference } from "./names.ts";
import type { StepRecorder } from "./step_recorder.ts";

const isPlain = (value: unknown): value is Record<string, unknown> => isRecord(value) && !(value instanceof Reference);

/** One after the other, since each may name a record. */
async function mapped<T, U>(items: T[], map: (item: T, index: number) => Promise<U> | U): Promise<U[]> {
  const results: U[] = [];
  for (const [index, item] of items.entries()) results.push(await map(item, index));
  return results;
}

const mappedValues = async (values: object, map: (key: string, value: unknown) => unknown): Promise<object> =>
  Object.fromEntries(await mapped(Object.entries(values), async ([key, value]) => [key, await map(key, value)]));

/** The model that a field links to. `path` may lead through lines, as `order_line[0].product_id` does. */
async function relationOf(step: StepRecorder, model: string | undefined, path: string): Promise<string | undefined> {
  for (const name of path.split(/(?:\[\d+\])?\./).filter((name) => name !== "id" && name !== "rows")) {
    model = model && (await step.screen.orm.quiet.fields(model).catch(() => undefined))?.get(name)?.relation;
  }
  return model;
}

/** An id, or a list of them. */
async function ids(step: StepRecorder, model: unknown, value: unknown): Promise<unknown> {
  if (Array.isArray(value)) return await mapped(value, (item) => ids(step, model, item));
  if (typeof model !== "string" || typeof value !== "number") return value;
  return await referenceTo(step, model, value) ?? value;
}

/** The value of a relational field as the ORM takes it: ids, or commands such as `[4, id]` and `[0, 0, values]`. */
function linked(step: StepRecorder, model: string, value: unknown): Promise<unknown> {
  if (!Array.isArray(value) || !value.every(Array.isArray)) return ids(step, model, value);
  const part = (item: unknown, index: number): unknown =>
    !index ? item : isPlain(item) ? values(step, model, item) : ids(step, model, item);
  return mapped(value, (command) => mapped(command, part));
}

/** The values of `create` or `write`, or a context. */
function values(step: StepRecorder, model: string, given: Record<string, unknown>): Promise<object> {
  return mappedValues(given, async (key, value) => {
    if (key === "context" && isPlain(value)) return await values(step, model, value);
    if (/^active_ids?$/.test(key)) return await ids(step, given.active_model, value);
    if (/^(default_)?res_ids?$/.test(key)) {
      return await ids(step, given.res_model ?? given.model ?? given.default_res_model ?? given.default_model, value);
    }
    if (/^(vals|values|vals_list|default)$/.test(key)) return await argument(step, model, value);
    const mayLink = typeof value === "number" || Array.isArray(value);
    const relation = mayLink && await relationOf(step, model, key.replace(/^default_/, ""));
    return relation ? await linked(step, relation, value) : value;
  });
}

function argument(step: StepRecorder, model: string, value: unknown): unknown {
  if (isPlain(value)) return values(step, model, value);
  return Array.isArray(value) ? mapped(value, (item) => isPlain(item) ? values(step, model, item) : item) : value;
}

/** Of `orm_call`: the records that it is called on, and those that its values and its context link to. */
export async function referInOrmCall(step: StepRecorder): Promise<void> {
  const { args, kwargs } = step.args;
  const model = String(step.args.model);
  const positional = async (value: unknown, index: number): Promise<unknown> =>
    argument(step, model, index ? value : await ids(step, model, value));
  if (Array.isArray(args)) step.setArgument("args", await mapped(args, positional));
  if (isPlain(kwargs)) step.setArgument("kwargs", await values(step, model, kwargs));
}

/** Of `expect`, where a record is given as `{"id": 57}`. */
export async function referInChecks(step: StepRecorder, checks: object): Promise<object> {
  const { profile, scene } = step.screen;
  const layer = scene.dialogs.findLastIndex(({ kind }) => kind === "view") + 1;
  const wanted = async (path: string, given: unknown): Promise<unknown> => {
    const value = unquoted(given);
    if (Array.isArray(value)) return await mapped(value, (item) => wanted(path, item));
    const id = isPlain(value) ? value.id : /(^|\.)id$/.test(path) && value;
    if (typeof id !== "number") return given;
    const { model } = await profile.form({ layer }) ?? await profile.table(layer) ?? {};
    const reference = await ids(step, await relationOf(step, model, path), id);
    return isPlain(value) ? { ...value, id: reference } : reference;
  };
  const check = (key: string, value: unknown): unknown =>
    key === "fields" && isPlain(value) ? mappedValues(value, wanted) : wanted(key, value);
  return await mappedValues(checks, check);
}

/** The record that a number in the address of the page stands for: the open one, or one whose name the page shows. */
async function referenceInPath(step: StepRecorder, id: number): Promise<Reference | undefined> {
  const { history: { made, names }, screen } = step;
  const { model, res_id } = screen.scene.location;
  if (model && res_id === id) return await referenceTo(step, model, id);
  for (const model of new Set([...made.records.modelsWith(id), ...names.modelsWith(id)])) {
    const [row] = await screen.orm.quiet.rows(model, [id], ["display_name"]).catch(() => []);
    if (row?.display_name && (await screen.page.visibleText()).includes(String(row.display_name))) {
      return await referenceTo(step, model, id);
    }
  }
}

/** Of `open_url`, once the page has loaded. */
export async function referInPath(step: StepRecorder): Promise<void> {
  const pieces = String(step.args.path).split(/(?<=[/=-])(\d+)(?=[/?&#]|$)/);
  if (pieces.length === 1 || step.screen.tab.dialog) return;
  const written = await mapped(pieces, async (piece, index) => {
    const isId = index % 2 && !/(action|menu_id|cids|page)[=/-]$/.test(pieces[index - 1]);
    const reference = isId ? await referenceInPath(step, Number(piece)) : undefined;
    if (isId && !reference) {
      step.caveats.push(`the address keeps the number ${piece}, which may be an id of this database`);
    }
    return reference ?? piece;
  });
  if (!written.some((piece) => piece instanceof Reference)) return;
  step.setArgument("path", Reference.joining(written), String(step.args.path));
  step.log?.gap("the address has the id of a record that was made during the recording");
}
