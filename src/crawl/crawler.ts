/** Checking one menu after another in one browser. */
import { refusalReply } from "../../profiles/reading.ts";
import { callIn, isSave } from "../../profiles/wire.ts";
import { Failure } from "../core/failure.ts";
import type { Masker } from "../core/masking.ts";
import { findBranch, type MenuEntry, menuPath, menusUnder } from "../core/menu_path.ts";
import type { Screen } from "../odoo/screen/screen.ts";
import { visitBehind } from "./deep.ts";
import { documenter } from "./evidence.ts";
import { readFigures } from "./figures.ts";
import { within } from "./fresh_start.ts";
import { type CheckedMenu, type Move, type Place, whereOf } from "./places.ts";
import { Visitor } from "./visitor.ts";

export interface CrawlOptions {
  masker: Masker;
  /** Set for a deep check: where the files of its findings go. */
  folder?: string;
  /** Whether counts, totals and times are taken for a comparison. */
  measures?: boolean;
}

/** A first visit that takes longer may have waited for Odoo to build an asset, so a comparison times it again. */
const RETIMED_MS = 1_000;

/** @throws `not_found` if there is none. */
export async function menusToCheck(screen: Screen, path: string | undefined): Promise<MenuEntry[]> {
  const all = await screen.profile.menus();
  const menus = (path ? menusUnder(findBranch(path, all), all) : all).filter((menu) => menu.opens && !menu.isShortcut);
  if (!menus.length) throw new Failure("not_found", `This user has no menu to open${path ? ` under "${path}"` : ""}.`);
  return menus;
}

const toMenu = (menu: MenuEntry): Move => ({
  step: { tool: "open_menu", args: { path: menu.xmlid || menuPath(menu) } },
  async run(screen) {
    const [mark, before] = [screen.journal.last, screen.scene.screen];
    await screen.profile.openMenu(menu.id);
    await screen.waitForIdle();
    if (!screen.has("menus")) return `It leads out of the web client, to ${screen.scene.location.url}.`;
    if (screen.dialog || screen.scene.screen?.$el !== before?.$el) return;
    const warning = screen.journal.since(mark).find(({ kind }) => kind === "warning");
    return `It opens no screen.${warning ? ` Odoo says: ${warning.message}` : ""}`;
  },
});

export class Crawler {
  readonly visitor: Visitor;

  constructor(readonly screen: Screen, readonly options: CrawlOptions) {
    this.visitor = new Visitor(screen, documenter(screen, options.masker, options.folder));
    screen.isDescribed = true;
    screen.deadline.beginGesture();
    // Odoo may save a form or a row as it is left, whatever we know of it.
    screen.connection.odooTab.filter.witness = {
      async send({ body }, send) {
        const call = callIn(body);
        const savesScreen = call && isSave(call) && call.model === screen.scene.location.model;
        return savesScreen ? { json: refusalReply("A check of menus saves nothing.") } : await send();
      },
    };
  }

  /** `progress` says which of how many it is. */
  async check(menu: MenuEntry, progress: string): Promise<CheckedMenu> {
    const { screen, visitor, options: { folder, measures } } = this;
    const checked: CheckedMenu = { path: menuPath(menu), xmlid: menu.xmlid || undefined, visits: [] };
    const go = async (place: Place): Promise<boolean> => {
      const where = whereOf(checked, place);
      screen.step(`${progress}: ${where}`);
      screen.deadline.waitingFor = `the menu ${where}`;
      const visit = await visitor.visit(place, where);
      checked.visits.push(visit);
      const hasOpened = !visit.finding && !visit.reason;
      if (hasOpened && measures && visit.ms > RETIMED_MS) visit.ms = Math.min(visit.ms, await visitor.timeAgain(place));
      return hasOpened;
    };
    const place = { key: "", moves: [toMenu(menu)] };
    if (!await go(place) || !folder) return checked;
    if (measures && !screen.dialog) {
      checked.figures = await within(screen, screen.deadline.ms, readFigures).catch(() => undefined);
    }
    await visitBehind({ screen, go, opensOn: checked.opensOn = [] }, place).catch((error) => {
      if (error instanceof Failure && error.code !== "unsupported") throw error;
      checked.visits.push({
        key: "rest",
        at: "the rest",
        ms: 0,
        reason: `The screen could not be read: ${error.message}`,
      });
    });
    return checked;
  }
}
