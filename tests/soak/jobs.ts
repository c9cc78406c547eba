// The jobs of the soak, each a few calls on records of its own. A job ends at the first call that fails.
import { F } from "../support/fixture.ts";
import { count, create, idOf, rows, unique } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";
import { textOf } from "./oracle.ts";
import { ROUTES } from "./routes.ts";
import { holds, open, openView } from "./steps.ts";
import { WORDS } from "./values.ts";

const [CONTACT, TAG, ORDER] = ["res.partner", "res.partner.category", "sale.order"];
/** A tag's form loads quickly, which keeps a run short. */
const MODELS = [CONTACT, TAG, TAG, TAG, TAG, TAG];
const TEXT_FIELD = { [CONTACT]: "city", [TAG]: "name" };

const isOn = (id) => ({ location }) => location.res_id === id;

async function* making({ dice: { pick } }) {
  const [model, name] = [pick(MODELS), unique(pick(WORDS))];
  yield open(model);
  const done = () => count(model, [["name", "=", name]]);
  yield { tool: "fill_form", args: { values: { name }, save: true }, writes: true, done };
}

async function* editing({ dice: { pick, chance }, user }) {
  const model = pick(MODELS);
  const [field, before] = [TEXT_FIELD[model], unique(pick(WORDS))];
  const id = await create(model, { name: unique("Edited"), [field]: before });
  // A value that is there already makes Odoo save nothing.
  const value = chance(0.25) ? before : unique(pick(WORDS));
  const about = { record: [model, id], meddling: { [field]: unique("Meddled") } };
  const saving = { ...about, writes: value !== before, done: holds(model, id, { [field]: value }, user.lang) };
  yield open(model, id);
  if (chance(0.5)) return yield { tool: "fill_form", args: { values: { [field]: value }, save: true }, ...saving };
  yield { tool: "set_field", args: { name: field, value }, ...about, isTrue: (r) => r.value === value && isOn(id)(r) };
  yield { tool: "save", args: {}, ...saving };
}

async function* deleting() {
  const id = await create(TAG, { name: unique("Doomed") });
  yield open(TAG, id);
  yield { tool: "action_menu", args: { item: "delete" }, isTrue: ({ location }) => location.dialog };
  yield { tool: "click_button", args: { name: "ok" }, writes: true, done: async () => 1 - await holds(TAG, id, {})() };
}

async function* selling({ dice: { pick } }) {
  const [id, quantity] = [await newQuotation(), pick([2, 7, 1234.5])];
  const record = [ORDER, id];
  // Its name is another in French.
  const product_id = { id: await idOf("product.product", F.secondProduct) };
  yield open(ORDER, id);
  yield {
    tool: "fill_form",
    args: { values: { order_line: [{ product_id, product_uom_qty: quantity }] }, save: true },
    writes: true,
    record,
    meddling: { client_order_ref: "Meddled" },
    done: () => count("sale.order.line", [["order_id", "=", id], ["product_uom_qty", "=", quantity]]),
  };
  const done = holds(ORDER, id, { state: F.confirmed });
  yield { tool: "click_button", args: { name: F.confirm }, writes: true, record, done };
}

const NOTES = { "a note": "Call back", "a note in which Odoo sees an emoji": "Steps: 7) open 8) close" };

async function* noting({ dice, tally }) {
  const [id, mark] = [await create(CONTACT, { name: unique("Noted") }), crypto.randomUUID().slice(0, 8)];
  const [name, words] = dice.deal("note", Object.entries(NOTES));
  const [text, posted] = [`${words} ${mark}`, [["model", "=", CONTACT], ["res_id", "=", id], ["body", "like", mark]]];
  const judge = async ({ changes = [] }) => {
    const altered = (await rows("mail.message", posted, "body")).map(({ body }) => textOf(body)).filter((it) =>
      it !== text
    );
    const made = altered.flatMap((body) => body.split(" ")).filter((word) => !text.includes(word));
    return made.every((word) => String(changes).includes(word))
      ? []
      : [["silent alteration", `the note is ${altered}`]];
  };
  tally("Value", name);
  yield open(CONTACT, id);
  const done = () => count("mail.message", posted);
  yield { tool: "chatter", args: { action: "note", text }, writes: true, record: [CONTACT, id], done, judge };
}

async function* calling({ dice: { pick }, user }) {
  const [name, later] = [unique(pick(WORDS)), unique(pick(WORDS))];
  const named = [["name", "=", name]];
  const call = (method, ...args) => ({ tool: "orm_call", args: { model: TAG, method, args } });
  yield { ...call("create", { name }), writes: true, done: () => count(TAG, named) };
  const [{ id }] = await rows(TAG, named, "id");
  yield {
    ...call("write", [id], { name: later }),
    writes: true,
    record: [TAG, id],
    done: holds(TAG, id, { name: later }, user.lang),
  };
  yield {
    ...call("read", [id], ["name"]),
    isTrue: ({ result }) => holds(TAG, id, { name: result[0].name }, user.lang)(),
  };
}

async function* finding({ dice: { pick } }) {
  const mark = crypto.randomUUID().slice(0, 8);
  const ids = [];
  for (const word of WORDS.slice(0, pick([1, 2, 3]))) ids.push(await create(TAG, { name: `${word} ${mark}` }));
  const shows = ({ rows = [] }) => String(rows.map((row) => row[1]).toSorted((a, b) => a - b)) === String(ids);
  yield openView(TAG, "list");
  yield { tool: "search", args: { text: mark }, isTrue: ({ screen }) => shows(screen) };
  yield { tool: "get_elements", args: {}, isTrue: (result) => shows(result) === String(result.facets).includes(mark) };
}

async function* photographing() {
  const isWhole = async ({ path, content }) => (await Deno.readFile(path)).toBase64() === content[1].data;
  yield { tool: "screenshot", args: { path: "soak.png" }, file: true, isTrue: isWhole };
}

/** Each with how many times it is in the deck. */
export const JOBS = [
  ...[[making, 2], [editing, 3], [deleting, 2], [selling, 1], [noting, 1], [calling, 2], [finding, 1], [
    photographing,
    2,
  ]],
  ...ROUTES,
];
