/** The data of a recording's HTML report. */

/** Why a step did not go through. */
export interface Setback {
  /**
   * `refused` is Odoo's answer, and `expected` one that a check then asked for. `misstored` is a save that left another
   * value than was entered, and `check` a failed `expect`. `forbidden` is the word of a guard or a person, `waiting` lacks
   * an approval, and `asked` stopped at a dialog. `failed` is any other cause.
   */
  kind: "refused" | "expected" | "misstored" | "check" | "forbidden" | "waiting" | "asked" | "failed";
  message: string;
}

export interface EvidenceStep {
  /** The step in plain words, such as `Click "Confirm"`. */
  words: string;
  /** When it began, in milliseconds since 1970, and how long it took. */
  at: number;
  ms: number;
  /** What its result says, with the screen's labels in place of technical names. */
  changes: string[];
  errors: { kind: string; message: string }[];
  setback?: Setback;
  /** A JPEG of the screen after the step. */
  picture?(): Promise<Uint8Array | undefined>;
}

export interface Evidence {
  title: string;
  url: string;
  db: string;
  login: string;
  version: string;
  /** The zone that times are shown in. */
  timeZone: string;
  steps: EvidenceStep[];
  /** How many more steps there were than the recording could hold. */
  omitted?: number;
}
