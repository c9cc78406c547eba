// Opens menus, each of their views and a record, has the witness judge every screen, and sets the fields that it meets.
import { dice } from "../soak/dice.ts";
import { ODOO, rpc, VERSION } from "../support/odoo.ts";
import { Fields } from "./fields.ts";

/** The user's apps, each with its `children`. Up to 14 the ORM gives them nested, and later a route gives them by id. */
async function appsOfUser() {
  if (VERSION < 15) return (await rpc("ir.ui.menu", "load_menus", [false])).children;
  const route = VERSION < 19 ? "/web/webclient/load_menus/0" : "/web/webclient/load_menus";
  const all = await (await fetch(ODOO.url + route, { headers: { Cookie: rpc.cookie } })).json();
  const nested = (id) => ({ ...all[id], action: all[id].actionID, children: all[id].children.map(nested) });
  return all.root.children.map(nested);
}

/** The menus of these apps, or of all, that the user sees, one for each action. */
export async function menusOf(apps) {
  const leaves = ({ name, children, action, xmlid }, above) => {
    const path = [...above, name];
    return children.length
      ? children.flatMap((child) => leaves(child, path))
      : [{ path: path.join(" > "), xmlid, action }];
  };
  const menus = (await appsOfUser()).filter(({ name }) => apps?.includes(name) ?? true).flatMap((app) =>
    leaves(app, [])
  );
  return menus.filter((menu, index) => index === menus.findIndex(({ action }) => action === menu.action));
}

/** So many of the items, drawn by the seed and left in their order. */
export function sampleOf(items, size, seed) {
  const { deal } = dice(seed);
  const drawn = new Set(Array.from({ length: Math.min(size, items.length) }, () => deal("items", items)));
  return items.filter((item) => drawn.has(item));
}

/** A menu has a seed of its own, so that a sweep of it alone draws what the whole sweep drew there. */
const seedFor = (seed, path) => [...path].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 2 ** 31, seed);

const hasRecords = (view) => ["list", "kanban"].includes(view);
const isList = ({ location }) => !location.dialog && hasRecords(location.view_type);

export class Sweep {
  /** The witness's verdicts, each with the `name` of its screen. */
  screens = [];
  /** What went wrong in odoo-hands, as opposed to what Odoo refused. */
  failures = [];
  menus = 0;

  /**
   * `clicks` controls of each screen are clicked as a sample, and `false` forbids any click. At most `fields` fields of
   * each form are set. `judged` is told each verdict as it comes.
   */
  constructor(
    witness,
    { seed = 1, clicks = 1, fields = Infinity, saves = true, log = () => {}, judged = () => {} } = {},
  ) {
    Object.assign(this, { witness, hands: witness.hands, seed, clicks, mostFields: fields, log, judged });
    this.fields = new Fields(this.hands, { saves, log, fail: (what, result) => this.#fail(what, result) });
  }

  #fail(what, { error }) {
    this.failures.push(`${what}: ${error.code}: ${error.message}`);
    this.log(`FAILED ${this.failures.at(-1)}`);
  }

  /** Calls a tool that leads to another screen. */
  async #go(tool, args) {
    await this.witness.listen();
    return await this.hands.call(tool, args);
  }

  async #judge(name) {
    const started = performance.now();
    try {
      const draws = this.clicks === false ? {} : { clicks: this.clicks, dice: dice(seedFor(this.seed, name)) };
      const screen = { name, ...await this.witness.judge(draws), ms: Math.round(performance.now() - started) };
      this.screens.push(screen);
      this.judged(screen);
      return screen;
    } catch (error) {
      this.#fail(name, { error: { code: "not judged", message: error.message.slice(0, 500) } });
    }
  }

  async #openMenu({ path, xmlid }) {
    await this.hands.tidy();
    const result = await this.#go("open_menu", { path: xmlid || path });
    if (/leave the Odoo host/.test(result.error?.message)) return void this.log(`  leads to another site`);
    return result.ok ? result : void this.#fail(path, result);
  }

  /** Judges each view of the menu that is open, and ends on one whose records can be opened. */
  async #tourViews({ path }, opened) {
    const first = opened.location.dialog ? "dialog" : opened.location.view_type ?? "page";
    const { otherViews = [] } = await this.#judge(`${path} [${first}]`) ?? {};
    let result = opened;
    for (const view of otherViews.toSorted((a, b) => hasRecords(a) - hasRecords(b))) {
      const switched = await this.#go("list_view", { view });
      if (switched.ok) await this.#judge(`${path} [${(result = switched).location.view_type}]`);
      else this.#fail(`${path} [${view}]`, switched);
    }
    return isList(result) || !isList(opened) ? result : await this.#go("list_view", { view: first });
  }

  /** Goes from a list to its first record, or a new one. Some, such as a project, first lead to another list. */
  async #openRecord({ path }, result) {
    const { hands } = this;
    for (let depth = 0; depth < 2 && result?.ok && isList(result); depth++) {
      let { rows, groups, facets } = await hands.ok("get_elements", { include: ["rows", "facets"] });
      if (!rows?.length && (groups?.length || facets)) {
        await hands.ok("search", { clear: true });
        ({ rows } = await hands.ok("get_elements", { include: ["rows"] }));
      }
      result =
        await (rows?.length ? this.#go("click_row", { index_or_text: 0 }) : this.#go("click_button", { name: "new" }));
      // A report's rows lead nowhere, and nothing can be added to it.
      if (!result.ok) {
        return rows?.length && result.error.code !== "unsupported"
          ? void this.#fail(`${path}, row 0`, result)
          : undefined;
      }
      if (result.location.dirty || result.changes?.some((line) => /in edition/.test(line))) break;
    }
    return result?.ok ? result : undefined;
  }

  async #walk(menu) {
    const opened = await this.#openMenu(menu);
    if (!opened) return;
    const last = await this.#tourViews(menu, opened);
    const record = await this.#openRecord(menu, last);
    if (!record) return;
    if (record !== last) await this.#judge(`${menu.path} [record]`);
    if (!this.mostFields) return;
    const reopen = async () => {
      const first = await this.#openMenu(menu);
      const view = last.location.view_type;
      const isThere = !first || !isList(last) || first.location.view_type === view;
      return await this.#openRecord(menu, isThere ? first : await this.#go("list_view", { view }));
    };
    this.fields.picture ??= (await this.hands.ok("screenshot")).path;
    const choose = (fields) => sampleOf(fields, this.mostFields, seedFor(this.seed, menu.path));
    await this.fields.setAll(menu.path, record, reopen, choose);
  }

  /** Whatever goes wrong is noted, and the next menu starts afresh. */
  async visit(menu) {
    this.menus++;
    try {
      await this.#walk(menu);
    } catch (error) {
      this.#fail(menu.path, { error: { code: "cut short", message: error.message.slice(0, 500) } });
      await this.hands.call("disconnect");
    }
  }

  /** All that was found so far, as plain data. */
  get findings() {
    const { menus, screens, failures } = this;
    return { menus, screens, failures, fields: Object.fromEntries(this.fields.outcomes) };
  }
}
