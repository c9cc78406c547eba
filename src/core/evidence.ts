/** The data of a recording's HTML report. */

export interface EvidenceStep {
  /** The step in plain words, such as `Click "Confirm"`. */
  words: string;
  /** When it began, in milliseconds since 1970, and how long it took. */
  at: number;
  ms: number;
  /** As in the step's result. */
  changes: string[];
  errors: { kind: string; message: string }[];
  /** Odoo's refusal, if the step expected one. */
  refusal?: string;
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
}
