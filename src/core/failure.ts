export const CODES = [
  "bad_argument",
  "not_found",
  "ambiguous",
  "readonly",
  "invalid",
  "odoo_error",
  "blocked_by_dialog",
  "unsaved_changes",
  "timeout",
  "login_failed",
  "second_factor",
  "unreachable",
  "forbidden",
  "browser_lost",
  "unsupported",
  "expectation_failed",
  "too_large",
] as const;
export type Code = typeof CODES[number];

/** A refusal that the caller can act on. `details` go beside `code` and `message` in the result. */
export class Failure extends Error {
  constructor(readonly code: Code, message: string, readonly details: Record<string, unknown> = {}) {
    super(message);
  }
}

export function failedWith(error: unknown, ...codes: Code[]): error is Failure {
  return error instanceof Failure && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The value of `work`, or nothing if it throws. */
export function unlessThrows<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function badArgument(message: string): never {
  throw new Failure("bad_argument", message);
}
