/** What the page tells the driver of a person's doings. */
import type { Autocomplete, Button, Field, Profile, Scene, Table } from "../../../profiles/profile.ts";

type TourState = ReturnType<NonNullable<Profile["tourState"]>>;

/** A field that a person has changed, with the value that it has come to. */
export interface Edit {
  field: Field;
  /** The field of the variant, where the screen picks a product's template. Every version has that one. */
  twin?: Field;
  /** Of that variant, as far as the person has chosen them. */
  attributes?: Record<string, string>;
  /** The model that the field is of. */
  model?: string;
  /** Where its records are looked for, if it was picked from an autocomplete. */
  source?: Pick<Autocomplete, "model" | "domain" | "context">;
  /** What was last typed into it. */
  typed?: string;
  /** False if it has the value that it had before. */
  hasChanged: boolean;
  /** Set for a cell. `list` is left out in a list view. */
  line?: { list?: Field; number: number; isNew: boolean };
}

export interface SearchState {
  filters: { name: string; label: string }[];
  group_by: { name: string; label: string }[];
  favorite?: string;
  texts: { text: string; field?: string }[];
  /** The facets that none of the above stands for. */
  others: string[];
}

/** What was entered between two acts. */
export interface Entered {
  layer: number;
  edits: Edit[];
  search?: SearchState;
}

/** A gesture that is a step by itself. */
export type Act =
  | { does: "menu"; menu: string | number }
  | { does: "button"; el: Element; own: (Button & { el?: Element })[]; general: (Button & { el?: Element })[] }
  | { does: "item"; name: string; label: string }
  | { does: "row" | "select" | "move"; table: Table; lines: number[]; args: Record<string, unknown> }
  | { does: "call"; tool: string; args: Record<string, unknown> }
  | { does: "unknown"; what: string };

export interface PersonEvent {
  type: "person";
  /** The scene just before the gesture. */
  scene: Scene;
  /** For a tour. `retypes` is more text in the input of the last one. */
  input?:
    | {
      does: "click" | "edit" | "select" | "editor" | "press";
      text?: string;
      what: string;
      state: TourState;
      isSecret?: boolean;
    }
    | { does: "retypes"; text: string }
    | { does: "commit" };
  act?: Act;
  /** What has been entered before the act, as far as the page knows yet. `entered` of this `number` gives it later. */
  entered?: Entered & { number: number };
}
