/** What `trace` knows of Odoo's models. It goes by the fields that a model has, not by the version. This runs in the driver. */

/** The flag of `ir.model` that marks a wizard. Odoo 8 has the second. */
export const WIZARD_FLAGS = ["transient", "osv_memory"];

/** Told in another part of the result, or written only because we looked. */
export const UNLISTED = /^(mail\.(tracking\.value|mail|presence)|bus\..*|ir\.(profile|model\.data))$/;

/** Business records come first, then messages and files, and Odoo's own bookkeeping last. */
export function rankOf(model: string): number {
  if (/^(mail\.(message|activity)|ir\.attachment)$/.test(model)) return 1;
  return /^(ir|mail|discuss|base|iap|web_tour|onboarding)[._]|^res\.(users\.|device)/.test(model) ? 2 : 0;
}

/** Odoo's own user, as whom some of its methods work. */
export const SUPERUSER = 1;

/** A moment as Odoo's domains take it, cut to the second. */
export const stampOf = (ms: number): string => new Date(ms).toISOString().slice(0, 19).replace("T", " ");

/**
 * The domain of a time stamp that lies at or after a moment, to a hundredth of a second. Odoo compares whole seconds,
 * but `like` sees the fraction that PostgreSQL stores.
 */
export function notBefore(field: string, ms: number): unknown[] {
  const [tenths, hundredths] = new Date(ms).toISOString().slice(20, 22);
  const digits = [..."0123456789"];
  const fractions = [
    ...digits.filter((digit) => digit > tenths),
    ...digits.filter((digit) => digit >= hundredths).map((digit) => tenths + digit),
  ];
  const within = fractions.map((fraction) => [field, "like", `${stampOf(ms)}.${fraction}`]);
  return [...within.map(() => "|"), [field, ">=", stampOf(ms + 1000)], ...within];
}

/** The columns of `mail.tracking.value` for a value of each type, the most telling first. A record is in two of them. */
export const TRACKED_KINDS = ["char", "text", "datetime", "monetary", "float", "integer"];

/** Its column for the field's label. Up to 16 that is a text, and later the field's own record. */
export const TRACKED_LABELS = ["field_desc", "field_id"];

/** The status of a `mail.notification`. Up to 12 it is the second, and up to 10 there is none. */
export const NOTIFICATION_STATUSES = ["notification_status", "email_status"];

/** Odoo's words for the state of a mail or a notification, in those of its screens. */
export const MAIL_STATUSES: Record<string, string> = {
  outgoing: "waiting",
  ready: "waiting",
  process: "waiting",
  pending: "sent",
  received: "sent",
  exception: "failed",
  bounce: "bounced",
  cancel: "cancelled",
  canceled: "cancelled",
};

/** Profiling can only be switched on while this parameter lies in the future. A login that has it on then keeps it. */
export const PROFILING_UNTIL = "base.profiling_enabled_until";
export const PROFILE_COLLECTORS = ["sql", "traces_async"];
