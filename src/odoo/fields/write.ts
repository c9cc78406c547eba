/** What every field driver is given, and what it gives back. */
import type { Control, Field, FieldRef, Value } from "../../../profiles/profile.ts";
import type { Handle, Seen } from "../../page/protocol.ts";
import { type Finder, type Screen, stillThere } from "../screen/screen.ts";

export type Kind = Control["kind"];
export type ControlOf<K extends Kind> = Seen<Extract<Control, { kind: K }>>;

export interface WriteOptions {
  /** Whether a record that is not found may be created. */
  create?: boolean;
  /** Whether typing ends with Enter, as a barcode scanner's does. */
  enter?: boolean;
}

export interface Write<K extends Kind> extends WriteOptions {
  screen: Screen;
  ref: FieldRef;
  field: Field;
  value: unknown;
  /** The control as it was when the write began. */
  control: ControlOf<K>;
}

/** The value that the field has to hold afterwards: in words, and as a test of what it does hold. */
export interface Wanted {
  inWords: string;
  holds(value: Value): boolean;
  /** A further test of the value as the database gives it, where a `Value` leaves something out. */
  holdsStored?(raw: unknown): Promise<boolean>;
  /** For a value that holds but is not the one given: what Odoo did to it, in words that follow "Odoo". */
  alteration?(value: Value, raw?: unknown): string | false | Promise<string | false>;
}

export interface Written extends Wanted {
  within?: Field["within"];
  ref: FieldRef;
}

export type Driver<K extends Kind, Result = Wanted> = (write: Write<K>) => Promise<Result>;

type Place<K extends Kind> = Pick<Write<K>, "screen" | "ref" | "control">;

/** The control as it is now. Odoo draws a widget anew at any onchange, so elements are never kept. */
export async function current<K extends Kind>({ screen, ref, control }: Place<K>): Promise<ControlOf<K> | undefined> {
  const now = await screen.profile.control(ref);
  return now.kind === (control as Seen<Control>).kind ? now as ControlOf<K> : undefined;
}

/** The same, of a control that has to be there. */
export async function present<K extends Kind>(place: Place<K>): Promise<ControlOf<K>> {
  return stillThere(await current(place), `the field ${place.ref.name}`);
}

/** Finds a part of the control. */
export function part<K extends Kind>(place: Place<K>, pick: (control: ControlOf<K>) => Handle | undefined): Finder {
  return async () => {
    const now = await current(place);
    return now && pick(now);
  };
}
