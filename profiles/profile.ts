/**
 * What a profile tells the driver. A profile runs in the page and only looks: it answers with data and with the
 * elements that a person would use, and the driver clicks and types. Elements reach the driver as handles.
 */
import type { Named } from "../src/core/matching.ts";
import type { MenuEntry } from "../src/core/menu_path.ts";
import type { Place, Regions } from "../src/page/reader/regions.ts";
import type { Link } from "./link.ts";
import type { LotDialog, Order, Picker, Variant } from "./register.ts";
import type {
  Calendar,
  Chatter,
  Explanation,
  Group,
  GroupRestriction,
  Pager,
  PivotHeader,
  Point,
  Pointed,
  SearchItem,
  Step,
  Translations,
} from "./screens.ts";
import type { TourState, Trigger } from "./tours/gestures.ts";

export type { Link };

/** A field's value. A date is ISO and a time is a `clockTime`; a selection is its key; html is its plain text. */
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
  /** Of the Point of Sale: which of its screens is up, and how many paid orders have not reached the server. */
  screen?: string;
  unsent_orders?: number;
}

export interface Dialog {
  el: Element;
  title: string;
  /** `view` holds a form or a list. `warning` and `error` only show a message. `question` is any other dialog. */
  kind: "view" | "question" | "warning" | "error";
  text: string;
  /** The button that closes it and does nothing else. */
  close?: Element;
}

/** What the page shows. A `layer`, here and below, is 0 for the screen, 1 for the first open dialog, and so on. */
export interface Scene {
  location: Location;
  /** The screen's root element, which changes whenever the screen does. */
  screen?: Element;
  dialogs: Dialog[];
  company?: string;
  /** Whether Odoo saves this screen's changes when the user leaves it. */
  savesOnLeave?: boolean;
}

/** The form in a layer, or one `row` there: of the x2many field `list`, or of the list view if `list` is left out. */
export interface FieldOwner {
  layer: number;
  row?: { list?: string; line: number };
  /** In place of the form, the inputs of the layer that belong to no field. */
  loose?: boolean;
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
  /** For a field that is shown as lines, the number of lines. */
  value: Value;
  required?: boolean;
  readonly?: boolean;
  invalid?: boolean;
  secret?: boolean;
  /** For a property, the field that holds all of the record's. */
  propertyOf?: string;
  /** Whether it has no column in the database. */
  unstored?: boolean;
  /** The notebook tab that holds it. `offscreen` is set while that tab is closed. */
  tab?: string;
  offscreen?: boolean;
  /** The heading that it lies under in the settings. */
  section?: string;
  /** `optional` is a column that can be switched on; `invisible` is hidden by the view. */
  hidden?: "optional" | "invisible";
  /** Set where it is no ordinary input: a list of lines, the status bar, or a figure on a button. */
  role?: "lines" | "statusbar" | "button";
  /** Decimals that Odoo keeps. */
  digits?: number;
  /** Set where the widget converts the number: it shows 1.5 hours as 01:30, and 0.2 as 20%. */
  unit?: "hours" | "percent";
  options?: Option[];
  /** A field that the view may show in place of this one: `product_template_id` for `product_id`, and the reverse. */
  twin?: string;
  /** The field whose widget holds this one in a form of its own. It exists only while that widget is drawn. */
  within?: string;
  /**
   * Set where its name and its options' keys are made of this database's ids, as for a user's rights. Results and
   * recordings then give its options by label, and name it by this: its label, unless another field has the same.
   */
  knownAs?: string;
  /** For a loose input that a component draws for a line of the form: that line, and its field. */
  cellOf?: { list: string; line: number; model: string; id?: number; key: string; name: string };
  /** Whether each of its records covers several of its twin's, as a product template does its variants. */
  isBroaderTwin?: boolean;
}

export interface FormState {
  el: Element;
  model?: string;
  id?: number;
  /** Identifies the record until it is saved or reloaded. A line's popup has the key of its row. */
  key?: string;
  dirty: boolean;
  /** Set for the small form that adds a card to a kanban. */
  isQuickCreate?: boolean;
  fields: Field[];
}

export interface Row {
  /** Identifies the row until it is saved or reloaded. */
  key: string;
  id?: number;
  /** What a person would call it. */
  title: string;
  cells: Record<string, Value>;
  editing?: boolean;
  /** Where to click the row without hitting a link or a button in it. */
  el?: Element;
  remove?: Element;
  /** The toggle of the row's dropdown, where `remove` is in that dropdown. */
  menu?: Element;
  /** An input in which to press Escape, where `remove` is off until that has ended the row's edition. */
  escape?: Element;
  /** The name of the group or kanban column that it is in. */
  group?: string;
  selected?: boolean;
  /** The checkbox that selects it. */
  box?: Element;
}

export interface Column extends Named {
  /** The header to click to sort the rows by it. */
  sorter?: Element;
  order?: "asc" | "desc";
}

export interface Table {
  model?: string;
  /** What a chart measures, or the days that a calendar shows. */
  about?: string;
  columns: Column[];
  rows: Row[];
  /** The number of rows on all pages. */
  total: number;
  /** Set where the client has not counted them all, so that `total` is only a lower bound: the search to count. */
  uncounted?: Pick<Autocomplete, "model" | "domain" | "context">;
  /** Set for a view that has no reader of its own. Its rows are what the server sent, and may take a double click. */
  isUnknownView?: boolean;
  /** Whether rows are edited in place. */
  editable?: boolean;
  add?: Element;
  /** The links that add a special line, such as a section or a note, each with the default values that it sets. */
  presets?: { values: Record<string, unknown>; el: Element }[];
  /** For an x2many field, the number of lines on the pages before this one. */
  offset?: number;
  groups?: Group[];
  /** Of a pivot: the headers of its rows and then of its columns, and the button that unfolds them all. */
  headers?: PivotHeader[];
  expandAll?: Element;
  /** The checkbox that selects every row of the page. */
  box?: Element;
  /** The link that then selects every record of the search. */
  selectMatching?: Element;
  /** Set once it has. An action gets the ids of at most `most` of them. */
  matchingSelected?: { most?: number };
}

/**
 * What to click to see more of a menu's items. A `nested` one is a submenu of an open dropdown. One with an empty label
 * is no dropdown, but a button to click before the items show, such as Discard on Odoo 8.
 */
export interface Dropdown {
  label: string;
  el: Element;
  nested?: boolean;
}

/** Items to pick from. An item has no element while the dropdown that holds it is closed. */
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

/** How a field is edited: the kind of its widget, and the elements to use. */
export type Control =
  /** `opener` has to be clicked first: a tab, a row, a column's checkbox. `step` says in words what that does. */
  | { kind: "behind"; opener: Element; step: string }
  | {
    kind: "text";
    input: Element;
    multiline?: boolean;
    /** The most characters that it takes. */
    most?: number;
    /** Odoo puts a line of its own before what is typed. */
    prefixed?: boolean;
    /** It cannot be typed into, like a native date input, so its value has to be set. */
    untyped?: boolean;
    /** It must keep the focus, so its text is committed by events and not by a blur. */
    keepsFocus?: boolean;
    /** Its date picker is open. The value reaches the record only once that is closed. */
    picking?: boolean;
    /** The button that opens its translations. */
    translate?: Element;
  }
  | { kind: "code"; editor: Element; input: Element }
  /** `input` is only drawn after `reveal`. It may be in a dialog, which `edit` opens and `confirm` closes. */
  | { kind: "domain"; input?: Element; edit?: Element; confirm?: Element; faulty: boolean }
  /** `clear` shows while the pointer is over `area`. */
  | { kind: "file"; input: Element; clear?: Element; area?: Element }
  | { kind: "attachments"; input: Element; takesOne?: boolean; files: (Link & { remove?: Element })[] }
  /** A click on an item links its record, or unlinks it if it is linked. */
  | ({ kind: "checklist" } & Menu<Link>)
  /** `select` picks the model. The record's input is the control of `FieldRef.part.record`. */
  | { kind: "reference"; select?: Element; models: (Option & { index: number })[]; model?: string }
  /** An open analytic distribution. In `FieldRef.part`, `plan` is the input for a new account, `account` its share. */
  | {
    kind: "distribution";
    source: Pick<Autocomplete, "model" | "domain" | "context">;
    remove: Element[];
    close: Element;
  }
  /** `holdsBack` is set where its text may only reach the record through `flush`. `inPlace` is set for a
   * website's page or one of its texts, where only words are changed. */
  | { kind: "richtext"; editable: Element; holdsBack?: boolean; inPlace?: "page" | "text" }
  | { kind: "checkbox"; box: Element }
  | { kind: "select"; select: Element; options: (Option & { index: number })[]; blank?: number }
  /** `filter` is an input that narrows a long menu, and clears the field when it is emptied. */
  | ({ kind: "choices"; filter?: Element } & Menu<Option>)
  | ({ kind: "autocomplete" } & Autocomplete)
  | ({ kind: "tags"; tags: (Link & { remove?: Element })[] } & Autocomplete)
  /** A number that the Point of Sale takes from the keyboard, after a click on `start`. */
  | { kind: "numpad"; start: Element }
  /** `opener` opens the Point of Sale's list of customers, or its dialog of lots. */
  | { kind: "customer"; opener?: Element }
  | { kind: "lots"; opener?: Element }
  /** It stands for a barcode scanner, and holds no value. */
  | { kind: "scanner" }
  | { kind: "lines" }
  | { kind: "unknown"; why?: string };

export interface Button extends Named {
  kind: "control" | "header" | "smart" | "inline" | "dialog" | "line" | "stage" | "tab" | "link" | "menu" | "bar";
  /** The figure on a smart button. */
  value?: string;
  /** The index of the row that it is in. */
  line?: number;
  disabled?: boolean;
  /** Set for the open tab. */
  active?: boolean;
  checked?: boolean;
  /** What a click does, in words that are the same for twins that do the same. */
  effect?: string;
  /** Left out for one that is `known`. */
  place?: Place;
}

export interface SearchBar {
  input: Element;
  facets: { label: string; remove: Element }[];
  /** The fields that can be searched. */
  fields: Named[];
  /** What is offered for the text typed. `value` is set where a choice stands for one value of its field. */
  choices: { name: string; value?: string; el: Element }[];
  /** The search that gives the rows of the list or kanban under it. */
  search?: Pick<Autocomplete, "model" | "domain" | "context"> & { order?: string; isGrouped: boolean };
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

/** A check that has passed, for a tour to repeat: on a field, on the number of rows, or on a kind of message. */
export interface Assertion {
  field?: FieldRef;
  rows?: { layer: number; list?: string };
  says?: "dialog" | "error" | "notification" | "text";
  /** Set where the check was that it contains this text, and not for its whole value. */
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
  /** Whether to ignore an uncaught error: the driver learns of it in another way, or it is normal for Odoo. */
  isRoutine(error: unknown): boolean;
  /** Whether a request asks for what the server pushes, in a client that has no websocket. */
  isBus?(url: string): boolean;
  /** A style sheet that keeps tour pointers and the like from taking our clicks. */
  css(): string;
  /** What to click to close `cover`, which lies over an element that is to be clicked. */
  dismisser(cover: Element): Element | undefined;
  /** Where a click has no effect but to close an open dropdown or end the editing of a row. */
  neutral(layer: number): Element | undefined;
  /** Whether a dropdown menu is open. */
  hasOpenMenu(): boolean;

  /** The fields of a form or row, the hidden ones too. */
  form(owner: FieldOwner): FormState | undefined;
  control(field: FieldRef): Control;
  /** A number or ISO date as it is typed into that field, in the user's language. */
  typed(field: FieldRef, value: number | string): string;
  /** The `clockTime` that the page takes a typed ISO time for. It is another where the clocks change. */
  takenTime(time: string): string;
  /** An autocomplete that holds text which was typed and never picked. */
  unpickedAutocomplete(layer: number): FieldRef | undefined;
  /** The lines of an x2many field, or without `list` the rows or cards of the view. */
  table(layer: number, list?: string): Table | undefined;
  buttons(layer: number): Menu<Button>;
  /** Which parts of a layer this profile reads. The general reader reports the others. */
  regions(layer: number): Regions;
  /** Headings, alerts and other text that is no field. */
  texts(layer: number): string[];
  /** Those of them that are red, as when a form says why it cannot be saved. */
  dangers(layer: number): string[];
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
  /** The buttons that switch to another type of view. */
  views?(): (Named & { el: Element })[];
  /** The filters, groupings and favourites. `searchStep` is the next click towards switching one on, until it is. */
  searchItems?(layer: number): SearchItem[] | Promise<SearchItem[]>;
  searchStep?(layer: number, item: SearchItem): Step | undefined;
  /** Has Odoo draw a domain's text, which it otherwise keeps for developer mode. */
  reveal?(field: FieldRef): void;
  /** Has an editor give its text to the record. An editor for emails otherwise does so only at a save. */
  flush?(field: FieldRef): Promise<void>;
  calendar?(): Calendar | undefined;
  /** Turns the calendar to that day, as its date picker would, and returns at once. */
  showDay?(day: string, withHours: boolean): void;
  pointOfMoment?(moment: string, isDrop: boolean): Point | undefined;
  pointOfEvent?(id: number): Point | undefined;
  landingHeight?(): number | undefined;
  /** The breadcrumb of the screen before this one. */
  wayBack?(): Element | undefined;
  translations?(): Translations | undefined;
  chatter?(): Chatter | undefined;
  companies?(): Menu<Link>;
  /** The fields, buttons and tabs of a form or row, with the conditions that hold for each now. */
  explanations?(owner: FieldOwner): Explanation[];
  viewId?(layer: number): number | undefined;
  /** The fields, buttons and tabs in a view's whole XML, with the groups that each is restricted to. */
  restrictions?(arch: string): GroupRestriction[];
  hasGroup?(xmlid: string): Promise<boolean>;
  /** The developer mode that the page is in, as Odoo's `debug` parameter has it. */
  debugMode?(): string;
  /** For a tour: the trigger of `el`, and what can be waited for. `avoided` are texts that another run will lack. */
  tourState?(el: Element | null, avoided: string[]): TourState;
  pointedAt?(el: Element): Pointed;
  /** The number of steps of a tour, if it is registered. */
  tourLength?(name: string): number | undefined;
  /** A trigger that matches only while the assertion holds. */
  triggerOfAssertion?(assertion: Assertion): Trigger | undefined;
  /** The order that the cashier works on, or the one with that key. */
  order?(key?: string): Order | undefined;
  productPicker?(variant: Variant): Picker;
  /** The list of customers, while it is open. */
  customerPicker?(id: number): Picker | undefined;
  paymentMethods?(): { name: string; el: Element }[];
  lotDialog?(): LotDialog | undefined;
  /** The context of the client's own calls: language, time zone, companies. */
  context?(): Record<string, unknown>;
}
