/** What a profile tells of the parts of a screen beyond forms and rows. */
import type { Named } from "../src/core/matching.ts";

/** A group of a list, or a column of a kanban. */
export interface Group {
  /** Its label, after those of the groups around it, joined by " > ". */
  name: string;
  count: number;
  totals: Record<string, number>;
  folded: boolean;
  /** What to click to unfold it, or to load more of its cards. */
  opener?: Element;
  /** The field that is grouped by, and this group's value in it. */
  field: string;
  value: unknown;
  /** In a kanban: the column to drop a card on, and the button that adds a card. */
  column?: Element;
  add?: Element;
}

/** The header of a pivot's row or column. */
export interface PivotHeader {
  /** As its row or column is named. */
  name: string;
  /** A `last` one is of the last level that the pivot is grouped by. A click on it opens a menu of groupings. */
  state: "open" | "folded" | "last";
  el?: Element;
  /** The first grouping of that menu that is not in use, while the menu is open. */
  splitter?: { label: string; el: Element };
}

export interface Pager {
  range: string;
  next?: Element;
  previous?: Element;
  /** A click turns `counter` into an input for a range of rows. A calendar has neither it nor the numbers below. */
  counter?: Element;
  offset?: number;
  limit?: number;
  total?: number;
}

/** An entry of the search menus. One with periods or intervals is listed on its own, and again with each. */
export interface SearchItem extends Named {
  kind: "filter" | "group_by" | "favorite";
  /** Unique among the items of a view. */
  key: string;
  active: boolean;
  /** Set for a period or interval, and for a grouping by a field that the view does not propose. */
  minor?: boolean;
}

export interface Step {
  el: Element;
  /** If `el` is a select, the index of the option to choose. Otherwise `el` is clicked. */
  option?: number;
}

/** The dialog that holds a text in every language. */
export interface Translations {
  terms: (Named & { input: Element })[];
  save: Element;
}

/** A place in the window. */
export interface Point {
  x: number;
  y: number;
  /** What lies over it, such as a chat window. */
  cover?: Element;
}

export interface Calendar {
  /** The model of its events, and the fields of their start and end. */
  model: string;
  start: string;
  stop?: string;
  /** The first and the last that it shows. */
  days: string[];
  showsHours: boolean;
  canShowHours: boolean;
  canEdit: boolean;
}

export interface Suggestion {
  name: string;
  /** With the email address, where that is shown. */
  text: string;
  el: Element;
}

export interface Chatter {
  /** Left out for that of a form. A conversation is in Discuss or in a chat window. */
  place?: "discuss" | "portal";
  /** The record of a conversation. A mailbox has none. */
  thread?: { model: string; id: number };
  /** The newest first. `id` is left out where the screen does not tell it. */
  messages: { id?: number; author: string; date: string; text: string }[];
  activities: { text: string; done?: Element }[];
  /** The composer, when it is open. */
  composer?: { mode: "message" | "note"; input: Element; send?: Element; suggestions: Suggestion[] };
  /** The composer as a dialog, when that is open. `field` is the one of its form that takes the text. */
  fullComposer?: { field: string; send: Element };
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
  /** The expression or domain, as written in the view. Left out when it always holds. */
  condition?: string;
  /** The values of the names in the condition. */
  values?: Record<string, unknown>;
  /** The tab or group that has the condition, if it is inherited from one. */
  on?: string;
}

export interface Explanation extends Named {
  kind: "field" | "button" | "tab";
  conditions: Condition[];
}

export interface GroupRestriction extends Named {
  kind: Explanation["kind"];
  /**
   * One list for the node and for each of its ancestors that has a `groups` attribute. A user needs any one group of
   * every list. A group with a leading `!` excludes its members.
   */
  groups: string[][];
}

/** What an element is a part of. */
export interface Pointed {
  part?: "menus" | "search" | "floating";
  /** The xmlid or id of a menu's entry. */
  menu?: string | number;
  /** The field whose widget or cell it lies in, and the x2many field whose row that is. */
  field?: string;
  list?: string;
}
