import type { Deadline } from "../../core/deadline.ts";

/** Starting a browser, loading the web client or rendering a report may take this much longer than any other action. */
export const LOADING_MS = 90_000;

/** Starts the clock again with time for Odoo to build its assets, which it does on first use. */
export function allowForLoading(deadline: Deadline): void {
  deadline.renew(deadline.ms + LOADING_MS);
}
