import type { Field } from "../profile.ts";
import type { FieldInfo } from "./types/arch.ts";
import type { ModelRecord, Property } from "./types/model.ts";

/** A field of a form or of a row, with Odoo's own objects behind it. */
export interface ViewField {
  name: string;
  record: ModelRecord;
  info: FieldInfo;
  /** The widget, when it is drawn. */
  el?: Element;
  label: string;
  readonly: boolean;
  hidden?: Field["hidden"];
  /** The titles of the tabs around it, the outermost first. */
  tabs: string[];
  section?: Field["section"];
  within?: Field["within"];
  knownAs?: Field["knownAs"];
  /** Set for a property. `info` is then that of the field which holds it. */
  property?: Property;
}

export const typeOf = ({ property, record, name }: ViewField): string => (property ?? record.fields[name]).type;
