import type { ChatterSelectors } from "../chatter_markup.ts";
import type { Control, Field, FieldRef, Location, Profile, Row, SearchBar, Table } from "../profile.ts";
import type { ArchNode, TreeNode, Widget } from "./widget.ts";

/** A field of a form or row, with the widget that draws it. A row that is not being edited has none. */
export interface ViewField {
  field: Field;
  widget?: Widget;
}

export interface FormRecord {
  model: string;
  id?: number;
  /** The id, or the one that the client has made up for an unsaved line. A record that has neither has an empty one. */
  key: string;
  dirty: boolean;
  editing: boolean;
  isQuickCreate?: boolean;
}

export interface ListedRow extends Row {
  fields(): ViewField[];
  /** What to click to edit the row at that column. */
  cell(name: string): Element | undefined;
  /** Whether a modifier holds for it. */
  holds?(modifier: unknown): boolean;
}

/** A list or kanban, of a view or of an x2many field. */
export interface Listing extends Table {
  rows: ListedRow[];
  el?: Element;
  arch?: ArchNode;
  /** The size of a page. */
  limit?: number;
  search?: SearchBar["search"];
}

export type ButtonName = [selector: string, name: string, ...aliases: string[]];

/**
 * What differs between the versions whose web client is a tree of jQuery widgets. They share the tree, a form that has
 * to be put in edit mode, Bootstrap's dialogs, and pending work that only their timers reveal.
 */
export interface Dialect extends
  Pick<
    Profile,
    | "views"
    | "searchItems"
    | "searchStep"
    | "companies"
    | "hasGroup"
    | "configurator"
    | "translations"
    | "calendar"
    | "showDay"
    | "reveal"
  >,
  Pick<
    Required<Profile>,
    | "applies"
    | "notices"
    | "menus"
    | "openMenu"
    | "openRecord"
    | "actionMenu"
    | "context"
    | "typed"
    | "takenTime"
  > {
  profile: string;
  root(): TreeNode | undefined;
  /** What the client is busy with, beside requests and timers. */
  busy(): string | undefined;
  currentScreen(): { location: Omit<Location, "profile">; screen?: Element; company?: string; savesOnLeave?: boolean };
  isForm(widget: Widget): boolean;
  recordOf(form: Widget): FormRecord;
  fieldsOf(form: Widget): ViewField[];
  /** The list or kanban among these widgets. */
  listingIn(widgets: TreeNode[]): Listing | undefined;
  /** A pivot, a graph or a calendar among these widgets, or drawn in `within`. */
  reportIn?(widgets: TreeNode[], within: Element): Table | undefined;
  controlOf(widget: Widget, part?: FieldRef["part"]): Control;
  /** Has a widget give the record what it has kept to itself. */
  commit(widget: Widget): unknown;
  /** Whether it is an autocomplete that holds text which was typed and never picked. */
  isUnpicked(widget: Widget): boolean;
  /** A form's XML and its id, with what tells whether a modifier holds for its record. */
  viewOf(form: Widget): { arch: ArchNode; id?: number; holds(modifier: unknown): boolean };
  /** What only this version knows of a dialog: its kind, and a message that it does not show. */
  dialogOf?(modal: Element): { kind?: "warning" | "error"; text?: string };
  chatter?: ChatterSelectors & { root: string; fileInput: string };
  /** Tells the name that a button has in its view, where its element does not. */
  buttonNames?(widgets: Widget[]): (button: HTMLElement) => string | undefined;
  /** The standard name of a button in a dialog's footer that only its words tell. */
  nameOfWords?(label: string): string | undefined;
  searchBarIn(widgets: TreeNode[], layer: number): ReturnType<NonNullable<Profile["searchBar"]>>;
  selectors: {
    screen: string;
    neutral: string;
    field: string;
    edit: string;
    discard: string;
    addLine: string;
    row: string;
    tabLink: string;
    openTab: string;
    button: string;
    notButton: string;
    smartButton: string;
    smartLabel: string;
    standardButtons: ButtonName[];
    openMenu: string;
    warning: string;
    crash: string;
    notification: string;
    closeNotification: string;
    texts: string;
    /** For the general reader: see `Layout`. */
    bars: string;
    known: string;
    floating: string;
    /** What holds the inputs that this profile works by itself. */
    ownInputs: string;
    pager: string;
    /** The text of a pager, the part of that which takes a range, and its arrows. */
    range: string;
    counter: string;
    nextPage: string;
    previousPage: string;
    wayBack: string;
    /** The toggle of a list's optional columns, and their checkboxes. */
    optionalColumns?: [toggle: string, box: string];
    /** The button that holds the smart buttons for which there is no room. */
    moreButtons?: string;
    tourPointers: string;
    /** Elements that cover an input until the pointer reaches it. Clicks are let through them. */
    inputOverlays: string;
  };
}
