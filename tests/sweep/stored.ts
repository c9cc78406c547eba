// Whether the database holds what a form was given, asked over JSON-RPC.
import { ODOO, rows, rpc } from "../support/odoo.ts";

/** Saving these would install modules, or change the login, rights, language or screens for the rest of the sweep. */
const NEVER_SAVED = /^(ir\..*|res\.(config\.settings|users|groups|lang|company)|base\.automation|website)$/;

const [{ tz, lang }] = await rows("res.users", [["login", "=", ODOO.login]], "tz", "lang");
/** A translated field is written in the user's language. */
const context = { lang };
const read = async (model, id, name) => (await rpc(model, "read", [[id], [name]], { context }))[0];

const isRecord = (asked, id) => Number(asked.id ?? asked) === id;
const isNear = (held, asked) => Math.abs(held - asked) < 1e-6;
const isSame = (held, asked) => String(held) === String(asked);

/** A datetime is typed in the user's time zone, and stored in UTC. */
function isSameInstant(held, asked) {
  return held && new Date(`${held}Z`).toLocaleString("sv", { timeZone: tz || undefined }) === asked.replace("T", " ");
}

const HOLDS = {
  boolean: isSame,
  char: isSame,
  text: isSame,
  selection: isSame,
  date: isSame,
  reference: isSame,
  datetime: isSameInstant,
  integer: isNear,
  float: isNear,
  monetary: isNear,
  html: (held, asked) => String(held).replace(/<style[^]*?<\/style>|<[^>]*>/g, "").trim() === asked,
  binary: Boolean,
  many2one: (held, asked) => Boolean(held) && (isRecord(asked, held[0]) || held[1] === asked),
  many2many: (held, { add }, before) =>
    add?.[0].id ? held.includes(add[0].id) : held.some((id) => !before.includes(id)),
};

const descriptions = new Map();

async function describe(model, name) {
  const attributes = ["type", "store", "related", "company_dependent"];
  if (!descriptions.has(model)) descriptions.set(model, await rpc(model, "fields_get", [], { attributes }));
  return descriptions.get(model)[name];
}

export class StoredField {
  /** Nothing for a field that is not to be saved, or that has no stored value to compare. A new record has no `id`. */
  static async of({ model, name, id, widget }) {
    const field = !NEVER_SAVED.test(model) && widget !== "domain" && await describe(model, name);
    if (!field || !HOLDS[field.type] || !(field.store || field.related || field.company_dependent)) return undefined;
    const before = id ? (await read(model, id, name))?.[name] : [];
    return Object.assign(new StoredField(), { model, name, type: field.type, id, before });
  }

  /** What the record has instead of `asked`, if anything. A result that `said` the other value has been honest. */
  async differenceFrom(asked, id, said) {
    const held = (await read(this.model, id, this.name))?.[this.name];
    if (held !== undefined && HOLDS[this.type](held, asked, this.before)) return undefined;
    const isSaid = (line) => /(^|: )Odoo /.test(line) && line.includes(String(held));
    return said.some(isSaid) ? undefined : `${JSON.stringify(held)?.slice(0, 100)}, not ${JSON.stringify(asked)}`;
  }

  /** Puts the earlier value back where Odoo allows it, so that the record stays the first of its menu. */
  async restore() {
    const { model, name, type, id, before } = this;
    if (!id) return;
    const value = type === "many2many" ? [[6, 0, before]] : type === "many2one" ? before && before[0] : before;
    await rpc(model, "write", [[id], { [name]: value }], { context }).catch(() => {});
  }
}
