/** One entry of a result's `changes`. It is data until `changeInWords` makes a line of it. */
import { clip } from "./budget.ts";

/** A value as a result shows it: a record by its name, and several by theirs. */
export type Shown = null | boolean | number | string | string[];

export type DatabaseWrite =
  | { kind: "saved" | "created" | "deleted"; model: string; ids: number[] }
  | { kind: "imported"; count?: number };

/** What the screen calls the things that a change gives by technical name. A report is written with these. */
export interface Labels {
  /** Of the field, or of each column of the lines. */
  fields: Record<string, string>;
  /** Of a selection's keys. */
  options?: Record<string, string>;
  /** Of the field that holds the lines, and their model. */
  list?: string;
  model?: string;
}

export type Change =
  | DatabaseWrite
  /** A field of the form, or with `list` and `line` a cell of one of its lines. */
  | { kind: "value"; name: string; list?: string; line?: number; from: Shown; to: Shown; labels?: Labels }
  | { kind: "state" | "company"; from: string; to: string; labels?: Labels }
  | { kind: "line added"; list: string; line: number; cells: [string, Shown][]; labels?: Labels }
  | { kind: "line removed"; list: string; title: string; labels?: Labels }
  | { kind: "page turned"; list: string; first: number; last: number; total: number; labels?: Labels }
  /** Odoo holds a value in another form than it was given in. `text` says what it did, such as "trimmed the text". */
  | { kind: "altered"; name: string; text: string; label: string }
  /** This many more values and lines have changed than are listed. */
  | { kind: "more"; count: number }
  | { kind: "opened" | "dialog opened" | "dialog closed" | "shown" | "notification" | "download"; text: string }
  /** A page asked for something of this other origin, and went on without it. */
  | { kind: "blocked"; text: string }
  /** A sentence that is only ever read by the agent. */
  | { kind: "note"; text: string };

/** A value within a sentence. */
export function inWords(value: Shown): string {
  const text = Array.isArray(value) ? value.join(", ") : String(value ?? "");
  return clip(text.replace(/\s+/g, " "), 80) || "(empty)";
}

export function changeInWords(change: Change): string {
  switch (change.kind) {
    case "saved":
    case "created":
    case "deleted":
      return `${change.kind} ${change.model} ${change.ids.join(", ")}`;
    case "imported":
      return `imported ${change.count ?? "the file's"} records`;
    case "value": {
      const { name, list, line, from, to } = change;
      return `${list ? `${list}[${line}].` : ""}${name}: ${inWords(from)} → ${inWords(to)}`;
    }
    case "state":
    case "company":
      return `${change.kind}: ${change.from} → ${change.to}`;
    case "line added": {
      const cells = change.cells.map(([name, value]) => `${name} ${inWords(value)}`);
      return `${change.list}[${change.line}] added: ${cells.join("; ")}`;
    }
    case "line removed":
      return `${change.list}: removed ${inWords(change.title)}`;
    case "page turned":
      return `${change.list}: now shows lines ${change.first} to ${change.last} of ${change.total}`;
    case "altered":
      return `${change.name}: Odoo ${change.text}`;
    case "more":
      return `${change.count} more changes: see get_elements`;
    case "opened":
      return `opened ${change.text}`;
    case "blocked":
      return `blocked another origin: ${change.text} (see --allow-origin)`;
    case "note":
      return change.text;
    default:
      return `${change.kind}: ${change.text}`;
  }
}
