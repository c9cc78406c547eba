/** How the driver and the script in the page talk. */
import type { Notice } from "../../profiles/profile.ts";

/** The global that the driver calls, and the one that the page calls back. */
export const ENTRY = "__odooHands";
export const BINDING = "__odooHandsTell";

/** An element of the page, as the driver holds it. The same element always has the same handle. */
export interface Handle {
  $el: string;
}

/** `T` as it reaches the driver. */
export type Seen<T> = T extends Element ? Handle
  : T extends (infer Item)[] ? Seen<Item>[]
  : T extends object ? { [Key in keyof T]: Seen<T[Key]> }
  : T;

/** The functions of `T` as the driver calls them. */
export type Remote<T> = {
  [Key in keyof T]-?: NonNullable<T[Key]> extends (...args: infer Args) => infer Returned
    ? (...args: { [N in keyof Args]: Seen<Args[N]> }) => Promise<Seen<Awaited<Returned>>>
    : never;
};

export interface Question {
  /** The profile to use where the document is Odoo's web client. */
  client: string;
  to: "profile" | "page";
  method: string;
  args: unknown[];
}

export type Answer = { value?: unknown } | { lacks: string };

export type PageEvent =
  | ({ type: "notice" } & Omit<Notice, "el">)
  | { type: "script"; message: string; stack?: string }
  | { type: "invalid"; faults: { name: string; message: string }[] }
  /** A letter was typed as a key, or a pointer with this twist was pressed. */
  | { type: "touch"; twist?: number }
  /** A link that downloads was clicked, and the browser is about to say so. */
  | { type: "download" };
