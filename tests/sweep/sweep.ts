// Opens menus and the first record of each, and sets every editable field that it meets. Nothing is saved on purpose.
import { rpc } from "../support/odoo.ts";
import { valuesFor } from "./values.ts";

export const APPS = ["Contacts", "Sales", "CRM", "Purchase", "Inventory", "Invoicing", "Project", "Settings"];

/** The menus of these apps, or of all, that the user sees, one for each action. */
export async function menusOf(apps) {
  const response = await fetch(new URL("/web/webclient/load_menus/0", Deno.env.get("ODOO_URL")), {
    headers: { Cookie: rpc.cookie },
  })
    .then((reply) =>
      reply.ok
        ? reply
        : reply.body.cancel().then(() => fetch(reply.url.slice(0, -2), { headers: { Cookie: rpc.cookie } }))
    );
  const all = await response.json();
  const leaves = (id, above) => {
    const { name, children, actionID, xmlid } = all[id];
    const path = [...above, name];
    return children.length
      ? children.flatMap((child) => leaves(child, path))
      : [{ path: path.join(" > "), xmlid, actionID }];
  };
  const menus = all.root.children.filter((id) => apps?.includes(all[id].name) ?? true).flatMap((id) => leaves(id, []));
  return menus.filter((menu, index) => index === menus.findIndex(({ actionID }) => actionID === menu.actionID));
}

export class Sweep {
  /** By model and field: its `widget`, and the `outcome` of setting it. */
  fields = new Map();
  /** What went wrong in odoo-hands, as opposed to what Odoo refused. */
  failures = [];
  menus = 0;

  constructor(hands, picture, log = () => {}) {
    Object.assign(this, { hands, picture, log });
  }

  #fail(what, { error }) {
    this.failures.push(`${what}: ${error.code}: ${error.message}`);
    this.log(`FAILED ${this.failures.at(-1)}`);
  }

  /** Goes through a menu to its first record. Some, such as a project, first lead to another list. */
  async #open({ path, xmlid }) {
    const { hands } = this;
    await hands.tidy();
    let result = await hands.call("open_menu", { path: xmlid });
    if (!result.ok) return void this.#fail(path, result);
    const isList = ({ location }) => !location.dialog && ["list", "kanban"].includes(location.view_type);
    for (let depth = 0; depth < 2 && isList(result); depth++) {
      let { rows, groups, facets } = await hands.ok("get_elements");
      if (!rows?.length && (groups?.length || facets)) {
        await hands.ok("search", { clear: true });
        ({ rows } = await hands.ok("get_elements"));
      }
      result = await (rows?.length
        ? hands.call("click_row", { index_or_text: 0 })
        : hands.call("click_button", { name: "new" }));
      // A report's rows lead nowhere, and nothing can be added to it.
      if (!result.ok) {
        return rows?.length && result.error.code !== "unsupported"
          ? void this.#fail(`${path}, row 0`, result)
          : undefined;
      }
      if (
        result.location.dirty || result.changes?.some((line) =>
          /in edition/.test(line)
        )
      ) break;
    }
    return result;
  }

  async #allFields(scope) {
    const page = (offset) =>
      this.hands.ok("get_elements", { scope, offset, include_empty: true, include: ["fields", "lists", "statusbar"] });
    const first = await page(0);
    const fields = first.fields ?? [];
    for (let last = first; last.fields_cut;) fields.push(...(last = await page(fields.length)).fields);
    return { fields: [...fields, ...first.statusbar ? [first.statusbar] : []], lists: first.lists ?? [] };
  }

  /** The cells of a list's first row. Which of them can be edited shows only when they are set. */
  async #cells(model, { columns = [], rows: [row] = [] }, list_field) {
    const known = row ? await rpc(model, "fields_get", [], { attributes: ["type"] }) : {};
    return columns.flatMap((name, index) =>
      known[name] && name !== "id"
        ? { model, name, type: known[name].type, value: row[index], isCell: true, place: { line: 0, list_field } }
        : []
    );
  }

  async #targets({ location }) {
    const { hands } = this;
    const { tabs = [], ...table } = await hands.ok("get_elements", { include: ["tabs", "rows"] });
    const model = location.dialog ? undefined : location.model;
    const targets = model && location.view_type === "list" ? await this.#cells(model, table) : [];
    for (const scope of [undefined, ...tabs.filter((tab) => !tab.endsWith(" (open)"))]) {
      const { fields, lists } = await this.#allFields(scope);
      targets.push(
        ...fields.filter(({ readonly }) => !readonly).map((field) => ({ ...field, model: model ?? location.dialog })),
      );
      for (const list of model ? lists.filter(({ readonly }) => !readonly) : []) {
        const { relation } = (await rpc(model, "fields_get", [[list.name]]))[list.name];
        targets.push(...await this.#cells(relation, list, list.name));
      }
    }
    return targets;
  }

  /** Tries a field's values in turn, going on after one that does not fit. */
  async #set(field, reopen) {
    const target = { name: field.name, ...field.place };
    const { values, error } = await valuesFor(this.hands, target, field, this.picture);
    if (!values) return { error };
    let result = { empty: true };
    for (const [index, value] of values.slice(0, 3).entries()) {
      if (index && result.error.code === "odoo_error") await reopen();
      result = await this.hands.call("set_field", { ...target, value });
      const misfits = ["readonly", "bad_argument", "odoo_error", ...field.type === "integer" ? ["not_found"] : []];
      if (!misfits.includes(result.error?.code)) break;
    }
    return result;
  }

  async visit(menu) {
    this.log(menu.path);
    this.menus++;
    const opened = await this.#open(menu);
    if (!opened) return;
    let isFresh = true;
    for (const field of await this.#targets(opened)) {
      const key = `${field.model}.${field.name}`;
      if (this.fields.has(key)) continue;
      const reopen = () => this.#open(menu);
      let result = await this.#set(field, reopen);
      // What was set before may have hidden or locked it.
      const isLocked = field.isCell && result.error?.code === "readonly";
      const mayDiffer = result.error && result.error.code !== "unsupported" && !isFresh && !isLocked;
      if (mayDiffer && await reopen()) result = await this.#set(field, reopen);
      isFresh = isFresh && isLocked;
      const outcome = outcomeOf(result);
      if (outcome === "failed") this.#fail(`${menu.path}, ${key} (${field.widget ?? field.type})`, result);
      else if (outcome && outcome !== "written") {
        this.log(`  ${outcome} ${key} (${field.widget ?? field.type}) ${result.error?.message ?? ""}`);
      }
      if (outcome) this.fields.set(key, { widget: field.widget ?? field.type, outcome });
      if (result.location?.dialog !== opened.location.dialog && result.location) {
        isFresh = Boolean(await this.#open(menu));
      }
    }
    await this.hands.tidy();
  }

  count(outcome) {
    return [...this.fields.values()].filter((field) => field.outcome === outcome).length;
  }

  /** Of the fields that had a value to take. */
  get share() {
    return this.count("written") / (this.fields.size - this.count("nothing to pick"));
  }
}

/** Nothing for what turns out not to be editable. */
function outcomeOf({ ok, empty, error, errors }) {
  if (ok) return "written";
  if (empty) return "nothing to pick";
  if (error.code === "unsupported" && /widget/.test(error.message)) return "unsupported";
  if (/is read-only here|hidden now|^No column/.test(error.message)) return undefined;
  const isOdoos = error.code === "odoo_error" || error.code === "blocked_by_dialog" ||
    errors?.some(({ kind }) => kind === "warning");
  return isOdoos ? "refused by Odoo" : "failed";
}
