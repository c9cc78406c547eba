/** From all that came of a call to its result. Nothing here asks the page or Odoo. */
import type { Scene } from "../../../profiles/profile.ts";
import type { Download } from "../../browser/downloads.ts";
import { clip, fit } from "../../core/budget.ts";
import { type Change, changeInWords } from "../../core/change.ts";
import type { EvidenceStep } from "../../core/evidence.ts";
import type { Failure } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { type Data, type Result, terse } from "../../core/result.ts";
import type { Seen } from "../../page/protocol.ts";
import { ApprovalPending } from "../guards/approvals/wording.ts";
import type { Entry } from "../tab/journal.ts";
import type { TimedRequest } from "../tab/timeline.ts";

export interface CallOutcome {
  /** What the tool returned. */
  data?: Data;
  failure?: Failure;
  changes: Change[];
  /** The journal's entries that no result has reported yet. */
  entries: Entry[];
  downloads?: Download[];
  scene?: Seen<Scene>;
  /** Whether `location` names the company. */
  showsCompany: boolean;
  /** A short description of the screen, if it is a new one. */
  screen?: Data;
  /** Set where the call was slow. */
  slowest?: TimedRequest;
}

/** An approval that a person can still give is no error. */
const isWaiting = (failure?: Failure): failure is ApprovalPending =>
  failure instanceof ApprovalPending && failure.isOpen;

/** The result's `changes` and `errors`. */
export function reportOf({ changes, entries, failure }: CallOutcome): Pick<EvidenceStep, "changes" | "errors"> {
  const errors = entries.filter((entry) => !isWaiting(failure) || entry.failure !== failure);
  return {
    changes: changes.map(changeInWords),
    errors: errors.map(({ kind, message }) => ({ kind, message: clip(message, 500) })),
  };
}

function locationOf({ location, dialogs, company }: Seen<Scene>, showsCompany: boolean): Data {
  const top = dialogs.at(-1);
  return terse({ ...location, dialog: top && (top.title || "(untitled)"), company: showsCompany && company });
}

/** `more` says how to get the rest of a result that is cut. With `isTechnical`, `password=…` and the like are masked too. */
export function renderResult(outcome: CallOutcome, masker: Masker, more: string, isTechnical: boolean): Result {
  const { failure, downloads, scene, showsCompany, screen, slowest } = outcome;
  const slowest_request = slowest && `${slowest.name} ${Math.round(slowest.ms)} ms`;
  const { png, card, ...data }: Data = { ...failure instanceof ApprovalPending && failure.data, ...outcome.data };
  const { invalid_cells, ...details } = failure?.details ?? {};
  const error = failure && !isWaiting(failure) && { code: failure.code, message: failure.message, ...terse(details) };
  const location = scene && locationOf(scene, showsCompany);
  const body = {
    ok: !failure,
    ...error && { error },
    ...data,
    ...isWaiting(failure) && { next: failure.message, ...terse(details) },
    ...terse({ invalid_cells, ...reportOf(outcome), downloads, slowest_request, location, screen }),
  };
  const masked = fit(masker.data(body, isTechnical), more);
  return {
    body: masked,
    isError: Boolean(error),
    png,
    card: card && masker.data(card),
    changes: outcome.changes,
    failure,
  };
}
