// The screens that the survey visits. `open` makes the calls, and returns the first result that is no success.
import { OPENING_METHODS } from "../../profiles/reading_buttons.ts";
import { ODOO, rpc, VERSION } from "../support/odoo.ts";

const isList = ({ location }) => !location.dialog && ["list", "kanban"].includes(location.view_type);

const modelsTried = new Set();

/** Calls those buttons of a record's form, hidden or not, that the flag lets pass. Once for each model. */
async function callButtons(hands, { model, res_id }, opened) {
  if (modelsTried.has(model)) return;
  modelsTried.add(model);
  const { arch } = VERSION < 16
    ? await rpc(model, "fields_view_get")
    : (await rpc(model, "get_views", [[[false, "form"]]])).views.form;
  const names = [...arch.matchAll(/\sname="(\w+)"/g)].map(([, name]) => name);
  for (const method of new Set(names).intersection(OPENING_METHODS)) {
    if ((await hands.call("orm_call", { model, method, args: [[res_id]] })).ok) opened.buttons++;
  }
}

/** A menu and its first record, or a new one where there is none. A project first leads to its tasks. */
export const menuScreen = ({ path, xmlid }) => ({
  name: path,
  async open(hands, opened) {
    let result = await hands.call("open_menu", { path: xmlid || path });
    for (let depth = 0; result.ok && depth < 2 && isList(result); depth++) {
      let { rows, groups, facets } = result.screen?.rows?.length ? result.screen : await hands.ok("get_elements");
      if (!rows?.length && (groups?.length || facets)) {
        result = await hands.call("search", { clear: true });
        if (!result.ok) break;
        ({ rows } = await hands.ok("get_elements"));
      }
      const { model } = result.location;
      result = await (rows?.length
        ? hands.call("click_row", { index_or_text: 0 })
        : hands.call("click_button", { name: "new" }));
      // A report's rows lead nowhere, and nothing can be added to it.
      if (["unsupported", "not_found"].includes(result.error?.code)) {
        return undefined;
      }
      if (result.ok) {
        opened.records++;
      }
      if (result.location?.model === model) {
        break;
      }
    }
    this.record = result.location?.res_id && result.location;
    return result.ok ? undefined : result;
  },
  /** What is tried only with the flag. */
  async probe(hands, opened) {
    if (this.record) await callButtons(hands, this.record, opened);
  },
});

export const pageScreen = (path, user) => ({
  name: `${user.login} at ${path}`,
  user,
  async open(hands) {
    const result = await hands.call("open_url", { path });
    return result.ok ? undefined : result;
  },
});

/** Odoo's demo data has both. */
export const PORTAL_USERS = [{ login: ODOO.login, password: ODOO.password }, { login: "portal", password: "portal" }];

/** Pages that differ only in their record are of one kind. */
export const kindOf = (path) => path.replace(/token=[^&]*|\d+/g, "");

/** The portal's links on the open page, one of each kind. Sorting and filtering are left out. */
export async function portalLinks(hands) {
  const expression = `Object.values(Object.fromEntries([...document.links]
    .filter((link) => link.origin === location.origin && /^.my\\b/.test(link.pathname))
    .map((link) => link.pathname + link.search.replace(/[?&](sortby|filterby|groupby)=.*/, ""))
    .reverse().map((path) => [(${kindOf})(path), path])))`;
  return (await hands.ok("evaluate_js", { expression })).result;
}
