import type { ChatterSelectors } from "../chatter_markup.ts";
import type { Control, Option } from "../profile.ts";
import type { Node } from "./tree.ts";
import type { FieldInfo, ListColumn } from "./types/arch.ts";
import type { Component, ListRenderer } from "./types/components.ts";
import type { DataPoint, Many2one, Model, ModelRecord, Mutex } from "./types/model.ts";
import type { Env, Modules, User } from "./types/services.ts";
import type { ViewField } from "./view_field.ts";

export type Modifier = "invisible" | "column_invisible" | "readonly" | "required";

/** A link under a list that adds a line, from a `<create>` in the view. */
export interface CreateControl {
  string?: string;
  context?: string;
}

/**
 * What differs between the versions whose web client is written in OWL. The parameters have the types that all versions
 * share. A dialect declares its own as subtypes of them, with the members that only its version has.
 */
export interface Dialect {
  profile: string;
  /** The exports of one of Odoo's JavaScript modules. */
  module<Name extends keyof Modules>(name: Name): Modules[Name];
  /** Whether a modifier of a field, or of a node of the view's XML, is true for a record or list. */
  evalModifier(source: FieldInfo | Element, modifier: Modifier, record: DataPoint): boolean;
  /** That modifier as written in the view, and the names of the values that it reads. A constant has none. */
  describeModifier(source: FieldInfo | Element, modifier: Modifier): { text: string; names: string[] };
  /** What a line has in common with the record of its popup. */
  keyOf(record: ModelRecord): string;
  isDirty(record: ModelRecord): boolean;
  isInvalid(record: ModelRecord, name: string): boolean;
  mutexOf(model: Model): Mutex | undefined;
  /** The id and name in a many2one's value. */
  idAndName(value: Many2one): [number, string];
  /** The class or descriptor of a field's widget. `useSubView` is set if it shows lines. */
  widgetOf(info: FieldInfo): { useSubView?: boolean } | undefined;
  /** The attributes that the view gave a field. */
  attributesOf(info: FieldInfo): Record<string, string>;
  /** The columns that a list renderer shows. */
  columnsOf(renderer: ListRenderer): ListColumn[];
  /** The stages of a status bar, the folded ones too. */
  stagesOf(statusbar: Component): Option[];
  /** The id and name of the record that an autocomplete option stands for, if any. */
  suggestedRecord(option: object): [number, string] | undefined;
  user(env: Env): User;
  createControlsOf(renderer: ListRenderer): CreateControl[];
  /** The name of the current company. */
  company(env: Env): string | undefined;
  /** What only this version can be busy with. */
  busy?(): string | undefined;
  /** The control of a field that this version draws in another field's cell. */
  controlInOtherCell?(row: Element, name: string): Control | undefined;
  /** The fields that a widget will hold in a form of its own once it is drawn. */
  undrawnFields?(holder: ViewField): ViewField[];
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
