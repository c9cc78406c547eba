/**
 * What a profile tells the driver. A profile runs in the page and only looks: it answers with data and with the
 * elements that a person would use, and the driver clicks and types. Elements reach the driver as handles.
 */
import type { Named } from "../src/core/matching.ts";
import type { MenuEntry } from "../src/core/menu_path.ts";
import type {
  Chatter,
  Explanation,
  Group,
  GroupRestriction,
  Pager,
  SearchItem,
  Step,
  Translations,
} from "./screens.ts";
import type { TourState, Trigger } from "./tours/gestures.ts";

export interface Link {
  id: number;
  name: string;
  /** Of a reference. */
  model?: string;
}

/** A value of Odoo's model. Dates are ISO, on the screen's clock; a selection is its key; html is its text. */
export type Value = null | boolean | number | string | Link | Link[];

export interface Location {
  profile: string;
  menu?: string;
  model?: string;
  res_id?: number;
  view_type?: string;
  name?: string;
  state?: string;
  dirty?: boolean;
  new?: boolean;
  url?: string;
}

export interface Dialog {
  el: Element;
  title: string;
  /** `view` holds a form or a list. `warning` and `error` only say something. `question` is all else. */
  kind: "view" | "question" | "warning" | "error";
  text: string;
  /** Closes it and does nothing else. */
  close?: Element;
}

/** Where the page is. Layer 0 is the screen, and each open dialog is one layer more. */
export interface Scene {
  location: Location;
  /** Another element means another screen. */
  screen?: Element;
  dialogs: Dialog[];
  company?: string;
  /** Whether Odoo saves this screen's changes when one moves on. */
  savesOnLeave?: boolean;
}

/** A form, or one row of a list: of the x2many field `list`, or without that of the list view. */
export interface FieldOwner {
  layer: number;
  row?: { list?: string; line: number };
}

export interface FieldRef extends FieldOwner {
  name: string;
  /** One input of a widget that has several: a reference's record, or an account or share of a distribution. */
  part?: { record?: boolean; plan?: number; account?: number };
}

export interface Option {
  key: string | number;
  label: string;
}

export interface Field extends Named {
  type: string;
  widget?: string;
  /** Of a field that is shown as lines, their number. */
  value: Value;
  required?: boolean;
  readonly?: boolean;
  invalid?: boolean;
  secret?: boolean;
  /** Whether it has no column in the database. */
  unstored?: boolean;
  /** The tab that holds it, and whether that tab is closed now. */
  tab?: string;
  offscreen?: boolean;
  /** The heading that it lies under in the settings. */
  section?: string;
  /** `optional` is a column that can be switched on; `invisible` is hidden by the view. */
  hidden?: "optional" | "invisible";
  /** Shown other than as an input of the sheet. */
  role?: "lines" | "statusbar" | "button";
  /** Decimals that Odoo keeps. */
  digits?: number;
  /** What a person reads the number as, where that is not the number itself. */
  unit?: "hours" | "percent";
  options?: Option[];
  /** A field that stands for the same thing, when only one of the two is shown. */
  twin?: string;
  /** The field whose widget makes this one up. It exists only while that widget is drawn. */
  within?: string;
  /** Whether its records each stand for several of its twin's, as a product does for its variants. */
  isBroaderTwin?: boolean;
}

export interface FormState {
  el: Element;
  model?: string;
  id?: number;
  dirty: boolean;
  /** Set for the small form that adds a card to a kanban. */
  isQuickCreate?: boolean;
  fields: Field[];
}

export interface Row {
  /** Lasts as long as the row is neither saved nor reloaded. */
  key: string;
  id?: number;
  /** What a person would call it. */
  title: string;
  cells: Record<string, Value>;
  editing?: boolean;
  /** A part of the row with no action of its own. */
  el?: Element;
  remove?: Element;
  /** Has to be opened for `remove` to show. */
  menu?: Element;
  /** The name of the group or kanban column that it is in. */
  group?: string;
  selected?: boolean;
  /** What selects it. */
  box?: Element;
}

export interface Column extends Named {
  /** What sorts the rows by it. */
  sorter?: Element;
  order?: "asc" | "desc";
}

export interface Table {
  model?: string;
  /** What a chart measures, or the days that a calendar shows. */
  about?: string;
  columns: Column[];
  rows: Row[];
  /** Of all pages. */
  total: number;
  /** Whether rows are edited in place. */
  editable?: boolean;
  add?: Element;
  /** Other ways to add a line, with the values that each starts from: a section, a note. */
  presets?: { values: Record<string, unknown>; el: Element }[];
  /** Of an x2many field, the lines on the pages before this one. */
  offset?: number;
  groups?: Group[];
  /** What selects every row of the page. */
  box?: Element;
}

/** Opens a menu that holds more of what is being looked for. A nested one lies in an open menu; one with no label is no menu, but in the way of some. */
export interface Dropdown {
  label: string;
  el: Element;
  nested?: boolean;
}

/** Things to pick from. Those without an element show once a folder is open. */
export interface Menu<T> {
  items: (T & { el?: Element })[];
  dropdowns: Dropdown[];
}

export interface Autocomplete {
  input: Element;
  /** The text in the input now. */
  text: string;
  /** What the widget searches. */
  model: string;
  domain: unknown[];
  context: Record<string, unknown>;
  open: boolean;
  suggestions: (Link & { el: Element })[];
  create?: Element;
  searchMore?: Element;
  /** Opens and closes the suggestions, where a click on the input and Escape do not. */
  toggle?: Element;
}

/** How a field is worked. */
export type Control =
  /** Something has to be clicked first: a tab, a row, a column's checkbox. */
  | { kind: "behind"; opener: Element; step: string }
  | {
    kind: "text";
    input: Element;
    multiline?: boolean;
    /** The most characters that it takes. */
    most?: number;
    /** Odoo puts a line of its own before what is typed. */
    prefixed?: boolean;
    /** It takes no keys, as a native date input. */
    untyped?: boolean;
    /** Its text is committed without leaving it. */
    keepsFocus?: boolean;
    /** A calendar is open over it, and holds the value back until it is closed. */
    picking?: boolean;
    /** Opens the text in every language. */
    translate?: Element;
  }
  | { kind: "code"; editor: Element; input: Element }
  /** The domain's text is only drawn after `reveal`. `edit` opens a dialog that holds it, and `confirm` ends that. */
  | { kind: "domain"; input?: Element; edit?: Element; confirm?: Element; faulty: boolean }
  /** `clear` shows while the pointer is over `area`. */
  | { kind: "file"; input: Element; clear?: Element; area?: Element }
  | { kind: "attachments"; input: Element; files: (Link & { remove?: Element })[] }
  /** An item's element links it if it is not linked, and unlinks it if it is. */
  | ({ kind: "checklist" } & Menu<Link>)
  /** A model is selected; its record is then the part `record`. */
  | { kind: "reference"; select?: Element; models: (Option & { index: number })[]; model?: string }
  /** An open analytic distribution. The part `plan` takes a new account, and the part `account` its percentage. */
  | {
    kind: "distribution";
    source: Pick<Autocomplete, "model" | "domain" | "context">;
    remove: Element[];
    close: Element;
  }
  /** `holdsBack` is set where its text may only reach the record through `flush`. */
  | { kind: "richtext"; editable: Element; holdsBack?: boolean }
  | { kind: "checkbox"; box: Element }
  | { kind: "select"; select: Element; options: (Option & { index: number })[]; blank?: number }
  /** `filter` is an input that narrows a long menu, and clears the field when it is emptied. */
  | ({ kind: "choices"; filter?: Element } & Menu<Option>)
  | ({ kind: "autocomplete" } & Autocomplete)
  | ({ kind: "tags"; tags: (Link & { remove?: Element })[] } & Autocomplete)
  | { kind: "lines" }
  | { kind: "unknown"; why?: string };

export interface Button extends Named {
  kind: "control" | "header" | "smart" | "inline" | "dialog" | "line" | "stage" | "tab" | "link" | "menu";
  /** The figure on a smart button. */
  value?: string;
  /** The row that it lies in. */
  line?: number;
  disabled?: boolean;
  /** Of a tab, that it is open. */
  active?: boolean;
}

export interface SearchBar {
  input: Element;
  facets: { label: string; remove: Element }[];
  /** The fields that can be searched. */
  fields: Named[];
  /** What is offered for the text typed. `value` is set where a choice stands for one value of its field. */
  choices: { name: string; value?: string; el: Element }[];
}

/** The dialog in which a product's variant is chosen. */
export interface Configurator {
  attributes: { name: string; values: { name: string; selected: boolean; el: Element; index?: number }[] }[];
  possible: boolean;
  confirm: Element;
  cancel: Element;
}

export interface Notice {
  el: Element;
  level: "info" | "warning" | "danger";
  text: string;
}

/** What a check has found to be so: of a field, of the number of rows, or of a kind of message. */
export interface Assertion {
  field?: FieldRef;
  rows?: { layer: number; list?: string };
  says?: "dialog" | "error" | "notification" | "text";
  /** The text that it contains, where the whole was not checked. */
  part?: string;
  isAbsent?: boolean;
}

export interface Profile {
  /** Whether this profile can read the document. */
  applies(): boolean;
  /** What the page is still busy with, if anything. Requests are the driver's to count. */
  busy(): string | undefined;
  scene(): Scene;
  notices(): Notice[];
  /** Whether an uncaught error is one that is reported by another route, or part of Odoo's normal working. */
  isRoutine(error: unknown): boolean;
  /** Keeps onboarding bubbles and the like out of the way. */
  css(): string;
  /** What to click to be rid of something that covers a target. */
  dismisser(cover: Element): Element | undefined;
  /** A spot where a click only ends what is under way: an open menu, a row in edition. */
  neutral(layer: number): Element | undefined;
  /** Whether a dropdown menu is open. */
  hasOpenMenu(): boolean;

  /** The fields of a form or row, the hidden ones too. */
  form(owner: FieldOwner): FormState | undefined;
  control(field: FieldRef): Control;
  /** A number or ISO date as it is typed into that field, in the user's language. */
  typed(field: FieldRef, value: number | string): string;
  /** An autocomplete that holds text which was typed and never picked. */
  unpickedAutocomplete(layer: number): FieldRef | undefined;
  /** The lines of an x2many field, or without `list` the rows or cards of the view. */
  table(layer: number, list?: string): Table | undefined;
  buttons(layer: number): Menu<Button>;
  /** Headings, alerts and other text that is no field. */
  texts(layer: number): string[];
  /** The pager of the view, or of the x2many field `list`. */
  pager(layer: number, list?: string): Pager | undefined;

  // What follows is left out by a profile whose pages have no such thing.
  menus?(): MenuEntry[] | Promise<MenuEntry[]>;
  /** These two start a navigation, as the navigation bar would, and return at once. */
  openMenu?(id: number): void;
  openRecord?(model: string, id: number | null, viewType: string): void;
  actionMenu?(layer: number): Menu<Named>;
  searchBar?(layer: number): SearchBar | undefined;
  configurator?(): Configurator | undefined;
  /** The views that the screen can switch to. */
  views?(): (Named & { el: Element })[];
  /** The filters, groupings and favourites, and the next step towards switching one of them on. */
  searchItems?(layer: number): SearchItem[];
  searchStep?(layer: number, item: SearchItem): Step | undefined;
  /** Has Odoo draw a domain's text, which it otherwise keeps for developer mode. */
  reveal?(field: FieldRef): void;
  /** Has an editor hand its text to the record, as it would before a save. Those for mail wait until then. */
  flush?(field: FieldRef): Promise<void>;
  translations?(): Translations | undefined;
  chatter?(): Chatter | undefined;
  companies?(): Menu<Link>;
  /** The fields, buttons and tabs of a form or row, with the conditions that hold for each now. */
  explanations?(owner: FieldOwner): Explanation[];
  /** The id of a layer's view, and the things in a view's whole XML with the groups that each is kept for. */
  viewId?(layer: number): number | undefined;
  restrictions?(arch: string): GroupRestriction[];
  hasGroup?(xmlid: string): Promise<boolean>;
  /** The developer mode that the page is in, as Odoo's `debug` parameter has it. */
  debugMode?(): string;
  /** For a tour: how to find `el` again, and what there is to wait for. `avoided` are texts that will not be there. */
  tourState?(el: Element | null, avoided: string[]): TourState;
  /** The number of steps of a tour that the engine knows. */
  tourLength?(name: string): number | undefined;
  triggerOfAssertion?(assertion: Assertion): Trigger | undefined;
  /** The context of the client's own calls: language, time zone, companies. */
  context?(): Record<string, unknown>;
}
