/** One call on its way to being a step. The listeners fill it in, and the recording decides what is kept of it. */
import type { Location } from "../../../profiles/profile.ts";
import type { OrmCall } from "../../../profiles/wire.ts";
import { terse } from "../../core/result.ts";
import type { Finding } from "../screen/events.ts";
import type { Screen } from "../screen/screen.ts";
import type { FieldNote } from "./fields.ts";
import { GestureLog } from "./gesture_log.ts";
import type { MadeAliases } from "./made_aliases.ts";
import type { Names } from "./names.ts";
import type { Picture } from "./pictures.ts";
import type { Variables } from "./variables.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A call as it was made. `at` is in milliseconds since 1970. */
export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
  at: number;
  /** Of `connect`: whether it went back to the screen of an earlier user. */
  isReturn?: boolean;
  /** Set for what a person has done already. It is kept even if Odoo refused it. */
  isPersons?: boolean;
}

/** What a step needs to know of the recording so far. */
export interface History {
  names: Names;
  variables: Variables;
  vocabulary: Vocabulary;
  made: MadeAliases;
  /** Whether the last refusal is a step, so that closing its dialog is one too. */
  keepsRefusal: boolean;
}

/** The number of open dialogs, without those of refusals. */
export const layerOf = ({ scene, connection }: Screen): number =>
  scene.dialogs.filter(({ el }) => !connection.refusalDialogs.includes(el.$el)).length;

export class StepRecorder {
  readonly tool: string;
  readonly at: number;
  /** The arguments, with each name replaced by the one that means the same in any language and database. */
  readonly args: Record<string, unknown>;
  /** What a person would call the things in the arguments. */
  readonly labels: Record<string, string> = {};
  /** The fields that were set, in the order in which each was begun. */
  readonly fields: FieldNote[] = [];
  /** What a reader of the scenario should know. */
  readonly caveats: string[] = [];
  /** Left out where the version has no tours. */
  readonly log?: GestureLog;
  /** Where the call began. */
  readonly from: { location: Location; layer: number };
  readonly isPersons: boolean;
  /** Takes the place of the step's own words. */
  words?: string;
  picture?: Picture;
  /** Set when the call only closed the dialog of a refusal that is no step. */
  isSkipped = false;
  /** Set when it checks for the refusal of the action before. */
  expectsRefusal = false;
  /** Of `expect`. */
  findings?: Finding[];
  /** The number of gestures when the last part of a `fill_form` was complete. */
  gesturesDone?: number;

  constructor(readonly history: History, { tool, args, at, isPersons = false }: ToolCall, readonly screen: Screen) {
    this.isPersons = isPersons;
    [this.tool, this.at, this.args] = [tool, at, { ...args }];
    this.from = { location: screen.scene.location, layer: layerOf(screen) };
    if (screen.orm.capabilities.tours) {
      const isMuted = (): boolean => this.isOnUnrecordedRefusal || screen.has("register");
      this.log = new GestureLog(screen, history.names.generated, isMuted);
      if (screen.has("register") && !tool.startsWith("open_")) {
        this.log.gap("the Point of Sale has tours of its own kind");
      }
    }
  }

  setArgument(argument: string, value: unknown, label?: string): void {
    this.args[argument] = value;
    if (label) this.labels[argument] = label;
  }

  /** For something that no tool does. `what` completes "The person". */
  markUnexpressed(what: string): void {
    this.words = `NOT EXPRESSED: the person ${what}`;
    this.caveats.push(`the person ${what}, which no step expresses`);
  }

  /** The field that is being set. */
  get field(): FieldNote | undefined {
    return this.fields.findLast(({ isDone }) => !isDone);
  }

  /** Whether the dialog on top shows a refusal that is no part of the recording. */
  get isOnUnrecordedRefusal(): boolean {
    const { connection, dialog } = this.screen;
    return !this.history.keepsRefusal && Boolean(dialog && connection.refusalDialogs.includes(dialog.el.$el));
  }
}

/** The step of a call of the ORM. */
export function ormCallStep({ model, method, args, kwargs = {} }: OrmCall): Omit<ToolCall, "at"> {
  return { tool: "orm_call", args: { model, method, ...terse({ args }), ...Object.keys(kwargs).length && { kwargs } } };
}
