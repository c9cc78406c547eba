/** What one call turns out to mean. The actions tell it as they go, and the recording decides what is kept. */
import type { Field, Location } from "../../../profiles/profile.ts";
import type { Screen } from "../screen/screen.ts";
import type { FieldNote } from "./fields.ts";
import type { GestureLog } from "./gesture_log.ts";
import type { Picture } from "./pictures.ts";
import type { Recording } from "./recording.ts";

/** A text that is in a step's notation already. */
export class Reference {
  constructor(readonly text: string) {}
}

export class StepRecorder {
  readonly at = Date.now();
  /** The arguments, with each name replaced by the one that means the same in any language and database. */
  args: Record<string, unknown>;
  /** What a person would call the things in the arguments. */
  readonly labels: Record<string, string> = {};
  /** The fields that were set, in the order in which each was begun. */
  readonly fields: FieldNote[] = [];
  /** What a reader of the scenario should know. */
  readonly caveats: string[] = [];
  /** Left out where the version has no tours. */
  trail?: GestureLog;
  picture?: Picture;
  from?: { location: Location; layer: number };
  /** Set when the call only closed the dialog of a refusal that was not kept. */
  isVoid = false;
  /** Set when it checks for the refusal of the action before. */
  expectsRefusal = false;
  /** Set when the record that it opened was made during the recording. */
  isFresh = false;
  /** The number of moves when the last part of a longer call was complete. */
  reached?: number;

  constructor(readonly recording: Recording, readonly tool: string, args: Record<string, unknown>) {
    this.args = { ...args };
  }

  meant(argument: string, value: unknown, label?: string): void {
    this.args[argument] = value;
    if (label) this.labels[argument] = label;
  }

  /** Gives the technical name of a list in whichever argument named it. */
  meantList(given: string, name: string, label: string): void {
    for (const argument of ["field", "list_field"]) {
      if (this.args[argument] === given) this.meant(argument, name, label);
    }
  }

  /** The field that is being set. */
  get field(): FieldNote | undefined {
    return this.fields.findLast(({ isDone }) => !isDone);
  }

  beginField(given: string, { name, label, role, secret }: Field, driven: Field): FieldNote {
    const note = {
      given,
      name,
      label: driven.label || label || name,
      driven: driven.name,
      added: 0,
      chosenRecords: [],
    };
    const isSecret = secret || /passw(or)?d/i.test(name);
    this.fields.push({ ...note, isLines: role === "lines", isTop: !this.field, isSecret });
    return this.fields.at(-1)!;
  }

  addLine(): void {
    const lines = this.field!;
    lines.added++;
    if (lines.isTop && this.tool === "fill_form") this.reach();
  }

  reach(): void {
    this.reached = this.trail?.gestures.length ?? 0;
  }

  /** Whether the dialog on top shows a refusal that is no part of the recording. */
  isOnDroppedRefusal({ connection, dialog }: Screen): boolean {
    return !this.recording.keepsRefusal && Boolean(dialog && connection.refusalDialogs?.includes(dialog.el.$el));
  }
}
