// The jobs that take a value of values.ts to the database by one of the routes of saving. Beside it each writes a mark
// into another field, which tells whether Odoo saved at all. A step's result comes back from its `yield`.
import { F } from "../support/fixture.ts";
import { count, create, read, rows, rpc, unique } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";
import { Journey } from "./journey.ts";
import { ALTERED, LINE, SHEET, STAMP } from "./site.ts";
import { open, openView } from "./steps.ts";
import { VALUES } from "./values.ts";

const LINE_FIELDS = { text: "x_text", number: "x_amount", whole: "x_count", moment: "x_moment", day: "x_day" };
const SHEET_FIELDS = { ...LINE_FIELDS, html: "x_body" };
/** What a record holds that is yet to be made. */
const DEFAULTS = { text: false, number: 1, whole: 0, moment: false, day: false, html: false };
const [ORDER, ORDER_LINE] = ["sale.order", "sale.order.line"];

/** Deals a case for one of these fields. No second user can edit a record that `isNew`. */
function dealCase({ dice, user, tally, job }, fields, isNew = false) {
  const cases = Object.entries(VALUES).map(([name, make]) => ({ name, ...make(user, dice) }))
    .filter(({ type, meanwhile }) => fields[type] && !(isNew && meanwhile));
  const dealt = dice.deal(`${job} value`, cases.map(({ name }) => name));
  const found = cases.find(({ name }) => name === dealt);
  tally("Value", dealt);
  return { ...found, field: fields[found.type], tz: user.tz, ...isNew && { before: DEFAULTS[found.type] } };
}

const byId = (...ids) => [["id", "in", ids]];

/** The second user edits the same records: the asked field if the case says so, and at times another. */
async function meddle({ site, dice, tally }, { model, domain, field, meanwhile }) {
  const other = model !== ORDER && model !== ORDER_LINE && field !== "x_count" && dice.chance(0.2);
  if (!meanwhile && !other) return;
  tally("Second user", meanwhile ? "the same field" : "another field");
  const values = { ...meanwhile && { [field]: meanwhile }, ...other && { x_count: 8 } };
  await site.colleague(model, "write", [await rpc(model, "search", [domain]), values]);
}

const APPROVE = {
  name: "Approve",
  hasHappened: async (domain) => await count(SHEET, [...domain, ["x_approvals", "=", 1]]),
};

/** The ways to have a filled form saved. `domain` finds its record. */
const ENDINGS = {
  save: (journey) => journey.saving("save", {}),
  "a button": (journey, domain, { name, hasHappened } = APPROVE) => {
    const deed = {
      words: new RegExp(`${name}|button|click`, "i"),
      hasHappened: () => hasHappened(domain),
      judgeSuccess: async () => await hasHappened(domain) ? [] : [["false success", "the button has not run"]],
    };
    return journey.saving("click_button", { name }, { deed });
  },
  "leaving for a list": (journey) => journey.saving("open_record", { model: LINE, view_type: "list" }),
  "leaving for a new record": (journey) => journey.saving("click_button", { name: "new" }),
};

function ending({ dice, tally, job }, ...parts) {
  const name = dice.deal(`${job} ending`, Object.keys(ENDINGS));
  tally("Saved by", name);
  return ENDINGS[name](...parts);
}

/** Fills a form in one call, which at times also saves. What a refusal has left on the form is saved too. */
async function* filling(run, journey, domain, values) {
  const saves = run.dice.chance(0.3);
  if (saves) run.tally("Saved by", "fill_form");
  const { location } = yield saves
    ? journey.saving("fill_form", { values, save: true }, { types: true })
    : journey.typing("fill_form", { values });
  if (saves && !journey.isRefused) return;
  // A line's popup stays open once a value in it is refused.
  if (location.dialog && journey.isRefused) yield { tool: "save", args: {} };
  yield ending(run, journey, domain);
}

/** Opens a sheet, whose name will be the mark. */
async function* onSheet(values) {
  const [id, x_name] = [values && await create(SHEET, { x_name: "Sheet", ...values }), unique("Mark")];
  const marked = [["x_name", "=", x_name]];
  yield open(SHEET, id);
  const about = id && { record: [SHEET, id], meddling: { x_name: "Meddled" } };
  return { id, x_name, marked, journey: (asked) => new Journey(asked, () => count(SHEET, marked), about) };
}

async function* field(run) {
  const wanted = dealCase(run, SHEET_FIELDS);
  const { id, x_name, marked, journey } = yield* onSheet({ [wanted.field]: wanted.before });
  const asked = { ...wanted, model: SHEET, domain: byId(id) };
  await meddle(run, asked);
  yield* filling(run, journey(asked), marked, { x_name, [asked.field]: asked.value });
}

async function* newRecord(run) {
  const wanted = dealCase(run, SHEET_FIELDS, true);
  const { x_name, marked, journey } = yield* onSheet();
  const values = { x_name, [wanted.field]: wanted.value };
  yield* filling(run, journey({ ...wanted, model: SHEET, domain: marked }), marked, values);
}

/** Opens a sheet with two lines in `list_field`, and marks it. The value is asked of the second. */
async function* onLine(run, list_field) {
  const wanted = dealCase(run, LINE_FIELDS);
  const lines = ["First", "Second"].map((x_name) => [0, 0, { x_name, [wanted.field]: wanted.before }]);
  const { id, x_name, marked, journey } = yield* onSheet({ [list_field]: lines });
  const asked = { ...wanted, model: LINE, domain: byId((await read(SHEET, id, list_field))[list_field][1]) };
  await meddle(run, asked);
  yield { tool: "set_field", args: { name: "x_name", value: x_name } };
  return { journey: journey(asked), marked, cell: { name: asked.field, value: asked.value } };
}

async function* line(run) {
  const { journey, marked, cell } = yield* onLine(run, "x_line_ids");
  yield journey.typing("set_field", { ...cell, list_field: "x_line_ids", line: 1 });
  yield ending(run, journey, marked);
}

async function* popupLine(run) {
  const { journey, marked, cell } = yield* onLine(run, "x_popup_line_ids");
  yield { tool: "click_row", args: { index_or_text: 1, list_field: "x_popup_line_ids" } };
  yield journey.typing("set_field", cell);
  yield { tool: "save", args: {} };
  yield ending(run, journey, marked);
}

async function* addingLine(run, list_field) {
  const wanted = dealCase(run, LINE_FIELDS, true);
  const { x_name, marked, journey: start } = yield* onSheet({ [list_field]: [[0, 0, { x_name: "First" }]] });
  const added = { x_name: unique("Added"), [wanted.field]: wanted.value };
  const journey = start({ ...wanted, model: LINE, domain: [["x_name", "=", added.x_name]] });
  yield* filling(run, journey, marked, { x_name, [list_field]: [added] });
}

const newLine = (run) => addingLine(run, "x_line_ids");
const newPopupLine = (run) => addingLine(run, "x_popup_line_ids");

/** The second user deletes the line that is being edited. Whatever the error, it is no success. */
async function* lostLine({ site, tally }) {
  const { id } = yield* onSheet({ x_line_ids: [[0, 0, { x_name: "First" }]] });
  yield { tool: "set_field", args: { name: "x_amount", value: 3, list_field: "x_line_ids", line: 0 } };
  await site.colleague(LINE, "unlink", [(await read(SHEET, id, "x_line_ids")).x_line_ids]);
  tally("Second user", "deletes the line");
  yield { tool: "save", args: {}, mustFail: true };
}

/** The button's own code overwrites the time that was asked for: no error, but a line in `changes`. */
async function* stamping(run) {
  const { id, x_name, journey } = yield* onSheet({});
  const wanted = { ...VALUES["an instant"](run.user, run.dice), field: "x_moment", tz: run.user.tz, becomes: STAMP };
  const stamped = journey({ ...wanted, model: SHEET, domain: byId(id) });
  yield stamped.typing("fill_form", { values: { x_name, x_moment: wanted.value } });
  yield stamped.saving("click_button", { name: "Stamp" });
}

/** Leaves just these records in the model's list and kanban. */
async function only(model, ...records) {
  await rpc(model, "write", [await rpc(model, "search", [[]]), { x_active: false }]);
  return await rpc(model, "create", [records]);
}

async function* listRow(run) {
  const [wanted, x_name] = [dealCase(run, LINE_FIELDS), unique("Mark")];
  const [id] = await only(LINE, { x_name: "Row", [wanted.field]: wanted.before });
  const asked = { ...wanted, model: LINE, domain: byId(id) };
  const journey = new Journey(asked, () => count(LINE, [["x_name", "=", x_name]]), { record: [LINE, id] });
  yield openView(LINE, "list");
  await meddle(run, asked);
  yield { tool: "set_field", args: { name: "x_name", value: x_name, line: 0 } };
  yield journey.typing("set_field", { name: asked.field, value: asked.value, line: 0 });
  yield journey.saving("save", {});
}

async function* multiEdit(run) {
  const wanted = dealCase(run, LINE_FIELDS);
  const ids = await only(SHEET, ...["A", "B"].map((x_name) => ({ x_name, [wanted.field]: wanted.before })));
  const asked = { ...wanted, model: SHEET, domain: byId(...ids), times: 2 };
  yield openView(SHEET, "list");
  yield { tool: "list_view", args: { select: "all" } };
  await meddle(run, { ...asked, domain: byId(ids[1]) });
  // A multi-edit writes one field, so there is no mark: whoever wrote last tells.
  const done = () => count(SHEET, [...byId(ids[0]), ["write_uid", "=", run.user.login.id]]);
  const journey = new Journey(asked, done, { record: [SHEET, ids[1]] });
  const step = journey.saving("set_field", { name: asked.field, value: asked.value }, { types: true });
  const judge = async (
    result,
  ) => [...await step.judge(result), ...journey.isRefused ? await journey.asked.judgeRemains() : []];
  // Where the rows show the value already, there is nothing to send.
  yield { ...step, judge, ...asked.value === asked.before && { done: undefined } };
}

async function* card(run) {
  const [wanted, x_name] = [dealCase(run, LINE_FIELDS, true), unique("Card")];
  await only(SHEET, { x_name: "Other", x_stage_id: run.site.stages.Fresh });
  const domain = [["x_name", "=", x_name], ["x_stage_id", "=", run.site.stages.Begun]];
  const journey = new Journey({ ...wanted, model: SHEET, domain }, () => count(SHEET, domain));
  yield openView(SHEET, "kanban");
  yield { tool: "list_view", args: { add: "Begun" } };
  yield journey.saving("fill_form", { values: { x_name, [wanted.field]: wanted.value }, save: true }, { types: true });
  if (journey.isRefused) yield journey.saving("save", {});
}

async function* drag({ site: { stages }, dice, tally }) {
  const [to, x_name] = [dice.deal("column", ["Begun", ALTERED.stage[0]]), unique("Card")];
  const isRefusable = to === ALTERED.stage[0];
  tally("Value", isRefusable ? "a column that an automation replaces" : "a column");
  const [id] = await only(SHEET, { x_name, x_stage_id: stages.Fresh });
  const asked = { type: "link", field: "x_stage_id", value: to, isRefusable, model: SHEET, domain: byId(id) };
  const done = () => count(SHEET, [...byId(id), ["x_stage_id", "!=", stages.Fresh]]);
  yield openView(SHEET, "kanban");
  yield new Journey(asked, done, { record: [SHEET, id] }).saving("list_view", { move: { card: x_name, to } });
}

const CONFIRM = { name: F.confirm, hasHappened: (domain) => count(ORDER, [...domain, ["state", "=", F.confirmed]]) };

/** The same on Odoo's own form of a quotation: a line's quantity, or the delivery date. */
async function* quotation(run) {
  const [wanted, mark] = [dealCase(run, { number: "product_uom_qty", moment: F.datetime }), unique("Mark")];
  const id = await newQuotation();
  const [{ id: lineId }] = await rows(ORDER_LINE, [["order_id", "=", id]], "id");
  const [model, own, cell] = wanted.type === "number"
    ? [ORDER_LINE, lineId, { list_field: "order_line", line: 0 }]
    : [ORDER, id];
  await rpc(model, "write", [[own], { [wanted.field]: wanted.before }]);
  const [asked, marked] = [{ ...wanted, model, domain: byId(own) }, [["client_order_ref", "=", mark]]];
  const journey = new Journey(asked, () => count(ORDER, marked), { record: [ORDER, id] });
  yield open(ORDER, id);
  await meddle(run, asked);
  yield { tool: "set_field", args: { name: "client_order_ref", value: mark } };
  yield journey.typing("set_field", { name: asked.field, value: asked.value, ...cell });
  yield ending(run, journey, marked, CONFIRM);
}

/** Each with how many times it is in the deck. */
export const ROUTES = [
  [field, 5],
  [newRecord, 3],
  [line, 4],
  [newLine, 3],
  [popupLine, 3],
  [newPopupLine, 3],
  [lostLine, 1],
  [stamping, 1],
  [listRow, 3],
  [multiEdit, 4],
  [card, 4],
  [drag, 3],
  [quotation, 2],
];
