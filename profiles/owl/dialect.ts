import type { Loose } from "../loose.ts";
import type { Control } from "../profile.ts";
import type { Node } from "./tree.ts";

export type Modifier = "invisible" | "column_invisible" | "readonly" | "required";

export type ChatterSelectors = Record<
  | "message"
  | "author"
  | "date"
  | "body"
  | "activity"
  | "activityText"
  | "markDone"
  | "feedback"
  | "confirmDone"
  | "sendMessage"
  | "logNote"
  | "schedule"
  | "input"
  | "send"
  | "followers"
  | "follow"
  | "unfollow"
  | "showFiles"
  | "file",
  string
>;

/** What differs between the versions whose web client is written in OWL. */
export interface Dialect {
  profile: string;
  /** The exports of one of Odoo's JavaScript modules. */
  module(name: string): Loose;
  /** Whether a modifier of a field's description, or of a node of the view's XML, is true for a record or list. */
  holds(source: Loose, modifier: Modifier, record: Loose): boolean;
  /** That modifier as the view has it, with the names of the values that it looks at. A constant has none. */
  condition(source: Loose, modifier: Modifier): { text: string; names: string[] };
  isDirty(record: Loose): boolean;
  isInvalid(record: Loose, name: string): boolean;
  mutexOf(model: Loose): Loose;
  /** The id and name in a many2one's value. */
  link(value: Loose): [number, string];
  /** The class or descriptor of a field's widget. */
  widgetOf(info: Loose): Loose;
  /** The attributes that the view gave a field. */
  attributesOf(info: Loose): Record<string, string>;
  /** The columns that a list renderer shows. */
  columnsOf(renderer: Loose): Loose[];
  /** The id and name of the record that an autocomplete option stands for, if any. */
  suggested(option: Loose): [number, string] | undefined;
  user(env: Loose): Loose;
  /** The view's ways to add a line. */
  creators(renderer: Loose): Loose[];
  company(env: Loose): string | undefined;
  /** What only this version can be busy with. */
  busy?(): string | undefined;
  /** The control of a field that this version draws in another field's cell. */
  borrowedControl?(row: Element, name: string): Control | undefined;
  /** The control of a widget that only this version has. */
  ownControl?(field: Element, nodes: Node[]): Control | undefined;
  chatter: ChatterSelectors;
  /** The detached file input of a chatter that keeps none in the page. */
  chatterUpload?(): Element | undefined;
  configurator: {
    dialog: string;
    /** The main product, as opposed to the optional ones. */
    product: string;
    attribute: string;
    attributeName: string;
    impossible: string;
  };
}
