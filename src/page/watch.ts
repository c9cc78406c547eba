/** Listeners that report the page's events to the driver, and that keep Odoo from saving by itself. */
import type { Profile } from "../../profiles/profile.ts";
import { encode } from "./handles.ts";
import type { PersonEvent } from "./person/reports.ts";
import { BINDING, type PageEvent } from "./protocol.ts";
import { watchPushes } from "./pushes.ts";

export function tell(event: PageEvent | PersonEvent | { type: "loaded" }): void {
  Reflect.get(globalThis, BINDING)?.(encode(event));
}

/** Odoo marks its errors as handled, so the browser never reports them itself. */
function watchErrors(profile: () => Profile): void {
  const report = (error: unknown): void => {
    if (profile().isRoutine(error)) return;
    const root = error instanceof Error && error.cause instanceof Error ? error.cause : error;
    tell({ type: "script", message: String(root), stack: root instanceof Error ? root.stack : undefined });
  };
  addEventListener("error", (event) => event.error && report(event.error));
  addEventListener("unhandledrejection", (event) => report(event.reason));
}

/** A notification can come and go within one action. */
function watchNotices(profile: () => Profile): void {
  const seen = new WeakSet<Element>();
  const wasPushed = watchPushes((url) => Boolean(profile().isBus?.(url)));
  new MutationObserver(() => {
    if (document.readyState === "loading") return;
    for (const { el, level, text } of profile().notices()) {
      if (!seen.has(el)) tell({ type: "notice", level, text, isPushed: wasPushed(text) });
      seen.add(el);
    }
  }).observe(document, { childList: true, subtree: true });
}

/**
 * Odoo saves a dirty form when its tab is hidden or closed, and from 17 on a new one too that nothing was entered
 * into. No tool call asked for that save or would report it, so these events are kept from Odoo. A person who closes the tab is asked by the browser instead.
 */
function holdUnaskedSaves(profile: () => Profile): void {
  addEventListener("visibilitychange", (event) => event.stopImmediatePropagation(), true);
  addEventListener("beforeunload", (event) => {
    const { location: { dirty, view_type }, dialogs } = profile().scene();
    if (dirty || view_type || dialogs.some(({ kind }) => kind === "view")) event.stopImmediatePropagation();
    if (dirty) event.preventDefault();
  }, true);
}

/** Reports a form that fails the browser's own validation. It is not sent, and the message is not in the DOM. */
function watchHeldForms(): void {
  let held: HTMLInputElement[] | undefined;
  const listen = (): void => {
    const inputs: HTMLInputElement[] = held = [];
    setTimeout(() => {
      held = undefined;
      const faults = inputs.map((input) => ({ name: input.name || input.id, message: input.validationMessage }));
      if (faults.length) tell({ type: "invalid", faults });
    });
  };
  addEventListener("click", ({ target }) => (target as Element).closest?.("form :is(button, input)") && listen(), true);
  addEventListener("keypress", ({ key }) => key === "Enter" && listen(), true);
  addEventListener("invalid", ({ target }) => held?.push(target as HTMLInputElement), true);
}

/** A script may click a link that is not in the page, which no click listener hears of. */
function watchDownloads(): void {
  navigation.addEventListener("navigate", ({ downloadRequest, destination }) => {
    if (downloadRequest !== null && new URL(destination.url).origin === location.origin) tell({ type: "download" });
  });
}

/** Reports clicks and typed characters. The driver knows its own by their marks. */
export function watchUserInput(): void {
  addEventListener("pointerdown", ({ isTrusted, twist }) => isTrusted && tell({ type: "touch", twist }), true);
  addEventListener("keydown", ({ isTrusted, key, code, ctrlKey, metaKey }) => {
    if (isTrusted && key?.length === 1 && !ctrlKey && !metaKey) tell({ type: "touch", code });
  }, true);
}

export function watch(profile: () => Profile): void {
  watchErrors(profile);
  watchNotices(profile);
  holdUnaskedSaves(profile);
  watchHeldForms();
  watchDownloads();
  addEventListener("DOMContentLoaded", () => tell({ type: "loaded" }));
}
