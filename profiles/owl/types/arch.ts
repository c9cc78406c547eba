/** What we read of `archInfo`, which Odoo parses from a view's XML. */
import type { FieldDefinition } from "./model.ts";

/** A `<field>` of a view. Its modifiers, attributes and widget class depend on the version: the dialect reads them. */
export interface FieldInfo {
  name: string;
  string: string;
  widget?: string | null;
  options?: { start_date_field?: string; end_date_field?: string };
  /** An x2many field's own views by their type, and the type that it shows. */
  views?: Record<string, ListArch>;
  viewMode?: string;
}

/** Only a column of the type `field` has the members of `FieldInfo`. */
export interface ListColumn extends FieldInfo {
  id: string;
  type: "field" | "button_group" | "widget";
  label?: string;
  optional?: "show" | "hide" | false;
}

export interface FormArch {
  xmlDoc: Element;
  /** By the `field_id` attribute that Odoo adds to each `<field>` of `xmlDoc`. */
  fieldNodes: Record<string, FieldInfo>;
}

/** Of a list, or without `columns` of a kanban. */
export interface ListArch {
  columns?: ListColumn[];
  editable?: string | false | null;
  progressAttributes?: { sumField: FieldDefinition | false } | false;
}
