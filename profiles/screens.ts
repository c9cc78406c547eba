/** What a profile tells of the parts of a screen beyond forms and rows. */
import type { Named } from "../src/core/matching.ts";

/** A group of a list, or a column of a kanban. */
export interface Group {
  /** Its label, after those of the groups around it, joined by " > ". */
  name: string;
  count: number;
  totals: Record<string, number>;
  folded: boolean;
  /** Shows its rows, or more of them. */
  opener?: Element;
  /** The field that is grouped by, and this group's value in it. */
  field: string;
  value: unknown;
  /** Of a kanban: where a card is dropped, and what starts a new one. */
  column?: Element;
  add?: Element;
}

export interface Pager {
  range: string;
  next?: Element;
  previous?: Element;
  /** `counter` turns into an input that takes a range of rows. A calendar has none of these. */
  counter?: Element;
  offset?: number;
  limit?: number;
  total?: number;
}

/** An entry of the search menus. One that has periods or intervals is listed once bare and once with each. */
export interface SearchItem extends Named {
  kind: "filter" | "group_by" | "favorite";
  /** Sets it apart from all others. */
  key: string;
  active: boolean;
  /** A period or interval, or a grouping by a field that the view does not propose. */
  minor?: boolean;
}

export interface Step {
  el: Element;
  /** A click, unless it is this option of a select. */
  option?: number;
}

/** The dialog that holds a text in every language. */
export interface Translations {
  terms: (Named & { input: Element })[];
  save: Element;
}

export interface Chatter {
  /** The newest first. */
  messages: { author: string; date: string; text: string }[];
  activities: { text: string; done?: Element }[];
  /** The composer, when it is open. */
  composer?: { mode: "message" | "note"; input: Element; send?: Element };
  /** What an activity asks for when it is marked as done. */
  feedback?: { input: Element; confirm?: Element };
  /** The files, once `showFiles` has been clicked. `download` may lie in `menu`. */
  files: { name: string; el: Element; download?: Element; menu?: Element }[];
  fileInput?: Element;
  buttons: Partial<
    Record<"message" | "note" | "activity" | "schedule" | "followers" | "follow" | "unfollow" | "showFiles", Element>
  >;
}

export interface Condition {
  effect: "hidden" | "readonly" | "required";
  /** As the view has it. Left out when it always holds. */
  condition?: string;
  /** The values of the names in the condition. */
  values?: Record<string, unknown>;
  /** The tab or group that has the condition, if the thing itself does not. */
  on?: string;
}

export interface Explanation extends Named {
  kind: "field" | "button" | "tab";
  conditions: Condition[];
}

export interface GroupRestriction extends Named {
  kind: Explanation["kind"];
  /** One list for each level that is restricted. Any group of a list will do; one with a leading `!` shuts out. */
  groups: string[][];
}
