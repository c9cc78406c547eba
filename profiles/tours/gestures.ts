/** The steps of a tour, before they are put into the dialect of one version. */

/** One level of a trigger. */
export interface TriggerPart {
  css: string;
  /** Texts that it contains, each of them one of `fragmentsOf`. */
  contains?: string[];
  /** Its whole text, and an input's whole value. */
  is?: string;
  value?: string;
  valueContains?: string[];
  /** Its place among all that fit so far. */
  nth?: number;
}

/** An element, from the outermost landmark around it inwards. */
export type Trigger = TriggerPart[];

/** Something on the screen that a tour can wait for. */
export interface WaitCondition {
  trigger: Trigger;
  /** Completes "Wait until". */
  words: string;
  /** The field whose value it is. */
  field?: string;
  /** The end of the trigger whose plain consequence it is. */
  after?: string;
  isOnlyAfter?: boolean;
}

/** The screen just before a gesture. */
export interface TourState {
  /** Left out for what a trigger cannot reach. */
  trigger?: Trigger;
  field?: string;
  /** Where a click ends the typing and does nothing else. */
  away?: string;
  /** The values of a select's options. */
  options?: string[];
  /** Numbers that stay with the elements of the top view, and of its rows, cards and groups. */
  view?: { key: number; rows: number[] };
  /** The most telling first. */
  waitConditions: WaitCondition[];
}

export type TourRun =
  | { does: "click" | "hover" | "wait" }
  | { does: "edit"; text: string; away?: string }
  | { does: "select" | "editor" | "press" | "visit"; text: string }
  | { does: "drag"; to: Trigger }
  /** Marks the first element that matches `text`, if there is one, so that a later step can wait for it to go. */
  | { does: "mark"; text: string };

export type TourStep = TourRun & {
  words: string;
  trigger: Trigger;
  /** It loads another page. */
  unloads?: boolean;
  /** The view then draws all of its rows anew. */
  reloads?: boolean;
  /** The xmlid of a menu that it opens without going through the app. */
  menu?: string;
};

/** The rows, cards and groups of a view of many records. */
export const VIEW_ROWS = ".o_data_row, .o_group_header, .o_kanban_record:not(.o_kanban_ghost)";

/** The xmlids of an app and of the entries to click in its bar. With none, the app opens on what is wanted. */
export interface MenuGesture {
  does: "menu";
  app: { xmlid: string; name: string };
  entries: { xmlid: string; name: string }[];
}

/** A `gap` is something that no tour can do, and why. */
export type Gesture = TourStep | MenuGesture | { does: "gap"; why: string };

/** The stretches of a text that every version's selectors take as they are. */
export function fragmentsOf(text: string): string[] {
  return text.split(/["'`()\\:]|iframe|\s{2,}|[^\S ]|[\p{C}]/u).map((fragment) => fragment.replace(/^[ /]+| +$/g, ""))
    .filter(Boolean);
}
