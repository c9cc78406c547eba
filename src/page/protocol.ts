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

export interface PageRequest {
  /** The web client's profile for this Odoo version. It names the list that each frame chooses its profile from. */
  client: string;
  to: "profile" | "page";
  method: string;
  args: unknown[];
}

/** `lacks` names the profile in use, when that has no such method. */
export type PageReply = { value?: unknown } | { lacks: string };

export type PageEvent =
  /** `isPushed` is set for one that came through the server's bus. */
  | ({ type: "notice"; isPushed: boolean } & Omit<Notice, "el">)
  | { type: "script"; message: string; stack?: string }
  | { type: "invalid"; faults: { name: string; message: string }[] }
  /** Input that may be a person's: a character key with this `code`, or a press of a pointer with this `twist`. */
  | { type: "touch"; code?: string; twist?: number }
  /** A link that downloads was clicked, and `Browser.downloadWillBegin` is about to follow. */
  | { type: "download" };
