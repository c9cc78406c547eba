/** What a check of menus goes to, and what it finds there. */
import type { Step } from "../core/step.ts";
import type { Screen } from "../odoo/screen/screen.ts";

/** One action, with the step of a scenario that does the same. */
export interface Move {
  step: Step;
  /** @returns why the screen that it led to cannot be judged, if it cannot. */
  run(screen: Screen): Promise<string | void>;
}

/** A menu's first screen, or something that is reached from there. */
export interface Place {
  /** The same on any version and in any language, where Odoo has a technical name. Empty for the menu itself. */
  key: string;
  /** In words, such as `filter "My Quotations"`. Left out for the menu itself. */
  at?: string;
  /** From anywhere. The first opens the menu. */
  moves: Move[];
  /** Places of one family that differ only in their last move are reached from one another by that move. */
  family?: "view" | "filter" | "part of a record";
}

export interface Finding {
  error: string;
  traceback?: string;
  addon?: string;
  /** Paths of files. */
  picture?: string;
  scenario?: string;
}

/** With neither a finding nor a reason, the place opened. */
export interface Visit extends Pick<Place, "key" | "at"> {
  ms: number;
  finding?: Finding;
  /** Why it cannot be judged. */
  reason?: string;
  /** An error that came at the first try and could not be brought about again. */
  once?: string;
}

/** What a menu's list or kanban holds on all its pages. */
export interface Figures {
  count: number;
  /** By field. */
  totals: Record<string, number>;
}

export interface CheckedMenu {
  path: string;
  xmlid?: string;
  /** That of the menu itself comes first. */
  visits: Visit[];
  /** The keys of the view and the tabs that were open unasked, and so had no visit of their own. */
  opensOn?: string[];
  figures?: Figures;
}

export const whereOf = ({ path }: CheckedMenu, { at }: Pick<Visit, "at">): string => at ? `${path}, ${at}` : path;
