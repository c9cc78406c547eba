import type { Named } from "../../src/core/matching.ts";
import type { Control, Field, Location, Profile, Row, Table } from "../profile.ts";
import type { TreeNode, Widget } from "./widget.ts";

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
}

/** A list or kanban, of a view or of an x2many field. */
export interface Listing {
  model?: string;
  columns: Named[];
  rows: (Row & { fields(): ViewField[]; cell(name: string): Element | undefined })[];
  total: number;
  uncounted?: Table["uncounted"];
  editable: boolean;
}

export type ButtonName = [selector: string, name: string, ...aliases: string[]];

/**
 * What differs between the versions whose web client is a tree of jQuery widgets. They share the tree, a form that has
 * to be put in edit mode, Bootstrap's dialogs, and pending work that only their timers reveal.
 */
export interface Dialect extends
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
    | "unpickedAutocomplete"
  > {
  profile: string;
  root(): Widget | undefined;
  /** What the client is busy with, beside requests and timers. */
  busy(): string | undefined;
  currentScreen(): { location: Omit<Location, "profile">; screen?: Element };
  isForm(widget: Widget): boolean;
  recordOf(form: Widget): FormRecord;
  fieldsOf(form: Widget): ViewField[];
  /** The list or kanban among these widgets. */
  listingIn(widgets: TreeNode[]): Listing | undefined;
  controlOf(widget: Widget): Control;
  /** The name that a view's button has in the view. */
  buttonName(widget: Widget): string | undefined;
  searchBarIn(widgets: TreeNode[]): ReturnType<NonNullable<Profile["searchBar"]>>;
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
    nextPage: string;
    tourPointers: string;
    /** Elements that cover an input until the pointer reaches it. Clicks are let through them. */
    inputOverlays: string;
  };
}
