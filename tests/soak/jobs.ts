// The jobs of the soak, each a few calls on records of its own. A job ends at the first call that fails.
// `done` counts how often the database holds what a step was to do: 1 after a success, and never more.
import { F } from "../support/fixture.ts";
import { count, create, read, rows, unique } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";

const WORDS = ["Ghent", "O'Neill & <b>Sons</b>", "東京", 'a "quoted" \\ word', "50% off_", "=1+1", "Zoë"];
const [CONTACT, TAG, ORDER] = ["res.partner", "res.partner.category", "sale.order"];
/** A tag's form loads quickly, which keeps a run short. */
const MODELS = [CONTACT, TAG, TAG, TAG, TAG, TAG];
const TEXT_FIELD = { [CONTACT]: "city", [TAG]: "name" };

const holds = (model, id, values) => () =>
  count(model, [["id", "=", id], ...Object.entries(values).map(([name, value]) => [name, "=", value])]);

const open = (model, res_id) => ({
  tool: "open_record",
  args: { model, res_id },
  record: res_id && [model, res_id],
  isTrue: async ({ location }) =>
    location.model === model && location.res_id === res_id && (!res_id || await holds(model, res_id, {})()),
});

const isOn = (id) => ({ location }) => location.res_id === id;

async function* making({ pick }) {
  const [model, name] = [pick(MODELS), unique(pick(WORDS))];
  yield open(model);
  const done = () => count(model, [["name", "=", name]]);
  yield { tool: "fill_form", args: { values: { name }, save: true }, writes: true, done };
}

async function* editing({ pick, chance }) {
  const model = pick(MODELS);
  const [field, before] = [TEXT_FIELD[model], unique(pick(WORDS))];
  const id = await create(model, { name: unique("Edited"), [field]: before });
  // A value that is there already makes Odoo save nothing.
  const value = chance(0.25) ? before : unique(pick(WORDS));
  const about = { record: [model, id], meddling: { [field]: unique("Meddled") } };
  const saving = { ...about, writes: value !== before, done: holds(model, id, { [field]: value }) };
  yield open(model, id);
  if (chance(0.5)) return yield { tool: "fill_form", args: { values: { [field]: value }, save: true }, ...saving };
  yield { tool: "set_field", args: { name: field, value }, ...about, isTrue: (r) => r.value === value && isOn(id)(r) };
  yield { tool: "save", args: {}, ...saving };
}

async function* deleting() {
  const id = await create(TAG, { name: unique("Doomed") });
  yield open(TAG, id);
  yield { tool: "action_menu", args: { item: "Delete" }, isTrue: ({ location }) => location.dialog };
  yield { tool: "click_button", args: { name: "ok" }, writes: true, done: async () => 1 - await holds(TAG, id, {})() };
}

async function* selling({ pick }) {
  const [id, quantity] = [await newQuotation(), pick([2, 7, 1234.5])];
  const record = [ORDER, id];
  yield open(ORDER, id);
  yield {
    tool: "fill_form",
    args: { values: { order_line: [{ product_id: F.secondProduct, product_uom_qty: quantity }] }, save: true },
    writes: true,
    record,
    meddling: { client_order_ref: "Meddled" },
    done: () => count("sale.order.line", [["order_id", "=", id], ["product_uom_qty", "=", quantity]]),
  };
  const done = holds(ORDER, id, { state: F.confirmed });
  yield { tool: "click_button", args: { name: F.confirm }, writes: true, record, done };
}

async function* noting() {
  const [id, text] = [await create(CONTACT, { name: unique("Noted") }), unique("Note")];
  const done = () => count("mail.message", [["model", "=", CONTACT], ["res_id", "=", id], ["body", "like", text]]);
  yield open(CONTACT, id);
  yield { tool: "chatter", args: { action: "note", text }, writes: true, record: [CONTACT, id], done };
}

async function* calling({ pick }) {
  const [name, later] = [unique(pick(WORDS)), unique(pick(WORDS))];
  const named = [["name", "=", name]];
  const call = (method, ...args) => ({ tool: "orm_call", args: { model: TAG, method, args } });
  yield { ...call("create", { name }), writes: true, done: () => count(TAG, named) };
  const [{ id }] = await rows(TAG, named, "id");
  yield {
    ...call("write", [id], { name: later }),
    writes: true,
    record: [TAG, id],
    done: holds(TAG, id, { name: later }),
  };
  yield {
    ...call("read", [id], ["name"]),
    isTrue: async ({ result }) => result[0].name === (await read(TAG, id, "name")).name,
  };
}

async function* finding({ pick }) {
  const mark = crypto.randomUUID().slice(0, 8);
  const ids = [];
  for (const word of WORDS.slice(0, pick([1, 2, 3]))) ids.push(await create(TAG, { name: `${word} ${mark}` }));
  const shows = ({ rows = [] }) => String(rows.map((row) => row[1]).toSorted((a, b) => a - b)) === String(ids);
  yield {
    tool: "open_record",
    args: { model: TAG, view_type: "list" },
    isTrue: (r) => r.location.view_type === "list",
  };
  yield { tool: "search", args: { text: mark }, isTrue: ({ screen }) => shows(screen) };
  yield { tool: "get_elements", args: {}, isTrue: (result) => shows(result) === String(result.facets).includes(mark) };
}

async function* photographing() {
  const isWhole = async ({ path, content }) => (await Deno.readFile(path)).toBase64() === content[1].data;
  yield { tool: "screenshot", args: { path: "soak.png" }, file: true, isTrue: isWhole };
}

export const JOBS = [
  ...[making, making, making, editing, editing, editing, editing, deleting, deleting],
  ...[selling, noting, calling, calling, calling, finding, finding, photographing, photographing],
];
