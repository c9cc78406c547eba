/** The places behind a menu: its views, a record with its reports and tabs, a new form, and its filters. */
import type { SearchItem } from "../../profiles/screens.ts";
import { failedWith } from "../core/failure.ts";
import { isTechnicalName } from "../core/matching.ts";
import { clickButton } from "../odoo/actions/buttons.ts";
import { listView } from "../odoo/actions/list_view.ts";
import { clickRow } from "../odoo/actions/rows.ts";
import { search } from "../odoo/actions/search.ts";
import { switchOn } from "../odoo/actions/search_items.ts";
import { printableReports, tryReport } from "../odoo/records/report.ts";
import { closeMenus } from "../odoo/screen/dropdowns.ts";
import type { Screen } from "../odoo/screen/screen.ts";
import type { Move, Place } from "./places.ts";

export interface Walk {
  screen: Screen;
  /** Goes there. @returns whether it opened. */
  go(place: Place): Promise<boolean>;
  /** Takes the keys of the view and the tabs that are open unasked. */
  opensOn: string[];
}

const after = (from: Place, move: Move, place: Omit<Place, "moves">): Place => ({
  ...place,
  moves: [...from.moves, move],
});

/** A row that does not open, and a view that takes no new record, are no faults. */
function unlessAbsent(error: unknown): void {
  if (!failedWith(error, "unsupported", "not_found", "readonly")) throw error;
}

const CLEAR: Move = {
  step: { tool: "search", args: { clear: true } },
  run: (screen) => search(screen, { clear: true }),
};
const FIRST_ROW: Move = {
  step: { tool: "click_row", args: { index_or_text: 0 } },
  run: (screen) => clickRow(screen, 0).catch(unlessAbsent),
};
const NEW: Move = {
  step: { tool: "click_button", args: { name: "new" } },
  run: (screen) => clickButton(screen, { name: "new" }).catch(unlessAbsent),
};

const toView = (view: string): Move => ({
  step: { tool: "list_view", args: { view } },
  run: async (screen) => void await listView(screen, { view }),
});

function toFilter(item: SearchItem): Move {
  const name = isTechnicalName(item.name) ? item.name : item.label;
  return {
    step: { tool: "search", args: { clear: true, filters: [name] } },
    async run(screen) {
      await search(screen, { clear: true });
      // By its key, since two filters may have one name.
      await switchOn(screen, item);
      await closeMenus(screen);
    },
  };
}

/** The reports in the Print menu of the open record, as HTML, and then the tabs of its form. */
async function visitParts({ screen, go, opensOn }: Walk, form: Place): Promise<void> {
  const { layer, orm } = screen;
  const { model, id } = await screen.profile.form({ layer }) ?? {};
  const tabs = (await screen.profile.buttons(layer)).items.filter(({ kind }) => kind === "tab");
  const family = "part of a record";
  for (const report of model && id ? await printableReports(orm.quiet, model, id).catch(() => []) : []) {
    const args = { action: "render", report_id: report.report_name, model, res_ids: [id], output_format: "html" };
    const move: Move = {
      step: { tool: "odoo_report", args },
      run: ({ orm, journal }) => tryReport(orm, journal, report, Number(id)),
    };
    await go(after(form, move, { key: `report:${report.report_name}`, at: `report "${report.name}"`, family }));
  }
  for (const { name, label, active } of tabs) {
    const key = `tab:${name || label}`;
    const tab = async ({ profile }: Screen) =>
      (await profile.buttons(layer)).items.find((item) => item.kind === "tab" && item.label === label)?.el;
    const move: Move = {
      step: { tool: "click_button", args: { name: label } },
      run: (screen) => screen.click(`The tab "${label}"`, () => tab(screen)),
    };
    if (active) opensOn.push(key, `tab:${label}`);
    else await go(after(form, move, { key, at: `tab "${label}"`, family }));
  }
}

/** `list` is where the screen is. Its default search may find nothing, or have all its groups folded. */
async function visitRecord(walk: Walk, list: Place): Promise<void> {
  const { screen, go } = walk;
  const hasRows = async (): Promise<boolean> => Boolean((await screen.profile.table(0))?.rows.length);
  if (!await hasRows()) {
    if (!(await screen.profile.searchBar(0))?.facets.length) return;
    list = after(list, CLEAR, { key: "all", at: "with no filter" });
    if (!await go(list) || !await hasRows()) return;
  }
  const record = after(list, FIRST_ROW, { key: "record", at: "first record" });
  if (await go(record)) await visitParts(walk, record);
}

/** The screen has to be on `menu`. */
export async function visitBehind(walk: Walk, menu: Place): Promise<void> {
  const { screen, go } = walk;
  const { profile, dialog, scene: { location: { view_type: first } } } = screen;
  if (dialog || first === "form") return await visitParts(walk, menu);
  if (!first) return;
  walk.opensOn.push(`view:${first}`);
  const views = (await profile.views()).map(({ name }) => name).filter((name) => name !== first && name !== "form");
  const filters = await profile.searchBar(0)
    ? (await profile.searchItems(0)).filter(({ kind, minor }) => kind === "filter" && !minor)
    : [];
  const hasNew = async (): Promise<boolean> => (await profile.buttons(0)).items.some(({ name }) => name === "new");
  // A card may lead to something other than its record, so a list is preferred.
  const rowsIn = ["list", "kanban"].find((view) => view === first || views.includes(view));
  let list: Place | undefined;
  const takeAsList = async (place: Place): Promise<void> => {
    if (await hasNew()) list = place;
    await visitRecord(walk, place);
  };
  if (rowsIn === first) await takeAsList(menu);
  for (const view of views.toSorted((a, b) => Number(a === rowsIn) - Number(b === rowsIn))) {
    const place = after(menu, toView(view), { key: `view:${view}`, at: `${view} view`, family: "view" });
    if (await go(place) && view === rowsIn) await takeAsList(place);
  }
  for (const item of filters) {
    const move = toFilter(item);
    await go(
      after(menu, move, { key: `filter:${move.step.args.filters}`, at: `filter "${item.label}"`, family: "filter" }),
    );
  }
  if (list) await go(after(list, NEW, { key: "new", at: "new form" }));
}
