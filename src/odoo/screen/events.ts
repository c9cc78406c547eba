/**
 * What an action announces as it goes. The recording, the audit log and the masker listen; no action knows of them.
 * `what` and `words` are for a reader, such as `The field partner_id`.
 */
import type { Assertion, Field, Link, Option, Table } from "../../../profiles/profile.ts";
import type { SearchItem } from "../../../profiles/screens.ts";
import type { Key } from "../../browser/input.ts";
import type { Named } from "../../core/matching.ts";
import type { MenuEntry } from "../../core/menu_path.ts";
import type { Handle, Seen } from "../../page/protocol.ts";
import type { RecordQuery, RecordSource } from "../client/find_record.ts";
import type { Clickable } from "./controls.ts";

/** The outcome of one check of `expect`. */
export interface Finding {
  /** What was checked, by technical name, and by label. */
  check: string;
  label: string;
  wanted: unknown;
  found: unknown;
  holds: boolean;
  /** Set for a field of the form itself. */
  isField?: boolean;
  secret?: boolean;
  /** The option that a selection holds. */
  option?: Option;
  /** The part of the screen that shows it. Left out where none does. */
  assertion?: Assertion;
}

/** Input to the page. Each is announced just before it is sent, unless its comment says otherwise. */
interface InputEvents {
  /** The element of the next `click`, `hover` or `focus`. */
  aim: [el: Handle];
  click: [words: string];
  /** After a click that reached nothing, because the page moved. */
  clickMissed: [];
  /** After a click that uncovered a field, by opening its tab, row or column. */
  uncovered: [];
  doubleClick: [what: string];
  hover: [what: string];
  focus: [what: string];
  /** Text for the element that has the focus. */
  type: [text: string];
  /** The end of that typing. */
  commit: [];
  press: [key: Key];
  select: [what: string, el: Handle, index: number];
  paste: [what: string, el: Handle, text: string, hasMarkup: boolean];
  replaceWords: [field: string];
  drag: [words: string, el: Handle, to: Handle];
  pointAtCalendar: [];
  upload: [];
  typeCode: [field: string];
  revealDomain: [field: string];
  answerNativeDialog: [];
  evaluate: [];
}

interface NavigationEvents {
  /** Before a menu is opened. `menus` are all that the user has. */
  openMenu: [menu: MenuEntry, menus: MenuEntry[]];
  /** Before a page is loaded. `given` is the path as it was asked for. */
  openUrl: [given: string, path: string];
  /** Before a model's view or record is opened. One of the next two follows. */
  navigate: [];
  viewOpened: [model: string, viewType: string];
  recordOpened: [model: string, record: Link];
  /** Before the web client is loaded again to get out of a stuck form. */
  reload: [];
}

/** What the names in a call's arguments have turned out to mean, and how far the call has come. */
interface MeaningEvents {
  /** `isUnique` tells whether no other button on the screen has that technical name. */
  buttonFound: [given: string, button: Clickable, isUnique: boolean];
  menuItemFound: [item: Named];
  searchFound: [field: string | undefined, filters: SearchItem[], groupings: SearchItem[]];
  /** Before a row of a view is opened. */
  rowFound: [table: Seen<Table>, line: number];
  /** Before `list_view` selects these rows, or moves this card. */
  rowsChosen: [argument: "select" | "move", table: Seen<Table>, lines: number[]];
  /** An x2many field whose lines are worked on. */
  linesFound: [given: string, field: Field];
  fieldFound: [given: string, field: Field];
  /** Setting a field begins. `driven` is the field whose widget is used: the same, or its twin. */
  fieldBegun: [given: string, field: Field, driven: Field];
  /** The first widget did not offer the record, so that of its twin is tried. */
  twinTried: [twin: Field];
  optionFound: [field: Field, option: Option];
  recordFound: [source: RecordSource, query: RecordQuery, record: Link];
  /** Before a password is typed. */
  secret: [text: string];
  lineAdded: [];
  fieldSet: [];
  /** `fill_form` has completed a part, which stays on the screen even if the rest fails. */
  partDone: [];
  /** While the screen still shows what was checked. */
  checked: [finding: Finding];
  /** `keywords` are the keys of `checks` that name no field. */
  allChecked: [findings: Finding[], keywords: string[]];
}

export type ActionEvents = InputEvents & NavigationEvents & MeaningEvents;
