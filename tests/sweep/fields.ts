// Sets every editable field of a screen, once for each model and field, and saves it to see what the database holds.
import { rpc } from "../support/odoo.ts";
import { StoredField } from "./stored.ts";
import { valuesFor } from "./values.ts";

export class Fields {
  /** By model and field: its `widget`, the `outcome` of setting it, and that of its `save`. */
  outcomes = new Map();

  /** `fail` is told what went wrong in odoo-hands, as opposed to what Odoo refused. */
  constructor(hands, { picture, saves, fail, log }) {
    Object.assign(this, { hands, picture, saves, fail, log });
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
        ? {
          model,
          name,
          id: row[columns.indexOf("id")],
          type: known[name].type,
          value: row[index],
          isCell: true,
          place: { line: 0, list_field },
        }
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
        ...fields.filter(({ readonly }) => !readonly).map((field) => ({
          ...field,
          model: model ?? location.dialog,
          id: location.res_id,
        })),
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
      result = { ...await this.hands.call("set_field", { ...target, value }), value };
      const misfits = ["readonly", "bad_argument", "odoo_error", ...field.type === "integer" ? ["not_found"] : []];
      if (!misfits.includes(result.error?.code)) break;
    }
    return result;
  }

  /** Saves the value that `set` has entered, and compares. */
  async #save(what, field, stored, set) {
    const result = set.location.dirty || set.location.new
      ? await this.hands.call("click_button", { name: "save" })
      : set;
    const id = field.isCell ? field.id : result.location?.res_id;
    const said = [...set.changes ?? [], ...result.changes ?? []];
    const difference = result.ok && id && await stored.differenceFrom(set.value, id, said);
    await stored.restore();
    if (!result.ok) this.log(`  not saved ${what}: ${result.error?.message.slice(0, 200)}`);
    if (difference) this.fail(what, { error: { code: "ok", message: `the database has ${difference}` } });
    return !result.ok ? "refused" : difference ? "not held" : id ? "held" : undefined;
  }

  /** Works through the screen that `opened` is the result of. `reopen` brings it back, without what was entered. */
  async setAll(path, opened, reopen, choose = (fields) => fields) {
    let isFresh = true;
    const keyOf = ({ model, name }) => `${model}.${name}`;
    for (const field of choose((await this.#targets(opened)).filter((field) => !this.outcomes.has(keyOf(field))))) {
      const key = keyOf(field);
      if (this.outcomes.has(key)) continue;
      const widget = field.widget ?? field.type;
      const what = `${path}, ${key} (${widget})`;
      const isSaved = this.saves && field.model && !opened.location.dialog && (field.id || !field.isCell);
      const stored = isSaved && await StoredField.of(field);
      let result = await this.#set(field, reopen);
      // What was set before may have hidden or locked it.
      const isLocked = field.isCell && result.error?.code === "readonly";
      const mayDiffer = result.error && result.error.code !== "unsupported" && !isFresh && !isLocked;
      if (mayDiffer && await reopen()) result = await this.#set(field, reopen);
      isFresh = isFresh && isLocked;
      const outcome = outcomeOf(result);
      if (outcome === "failed") this.fail(what, result);
      else if (outcome && outcome !== "written") {
        this.log(`  ${outcome} ${key} (${widget}) ${result.error?.message ?? ""}`);
      }
      const isElsewhere = result.location && result.location.dialog !== opened.location.dialog;
      const save = stored && result.ok && !isElsewhere ? await this.#save(what, field, stored, result) : undefined;
      if (outcome) this.outcomes.set(key, { widget, outcome, save });
      // A new record is refused until its required fields are set, and keeps what it has for that.
      if (isElsewhere || save === "refused" && !opened.location.new) isFresh = Boolean(await reopen());
    }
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
