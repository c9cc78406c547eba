/** The few gestures that the DevTools protocol has no real event for. */

/** Puts the caret in `el` with all its text selected, as tabbing into it does. */
export function focus(el: Element): boolean {
  (el as HTMLElement).focus({ preventScroll: true });
  if ("select" in el) (el as HTMLInputElement).select();
  else el.ownerDocument.getSelection()?.selectAllChildren(el);
  return el.contains((el.getRootNode() as Document | ShadowRoot).activeElement);
}

/** Leaves the input, as a click elsewhere does. Tab would move on to the next cell, and may add a row. */
export function blur(el: Element): void {
  const root = el.isConnected ? el.getRootNode() as Document | ShadowRoot : el.ownerDocument;
  (root.activeElement as HTMLElement | null)?.blur();
}

/** Fires `input` and `change`, as editing and leaving the input would. */
export function commit(el: Element): void {
  for (const type of ["input", "change"]) el.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * Fills a native date, colour or range input, whose picker belongs to the browser. The browser swaps a value that does
 * not fit for one of its own, so that is tried on a copy first, and then nothing is filled.
 */
export function fill(el: Element, value: string): boolean {
  const trial = Object.assign(el.cloneNode() as HTMLInputElement, { value });
  const isMoment = !["color", "range"].includes(trial.type);
  const fits = isMoment ? Boolean(trial.value) === Boolean(value) : trial.value === value.toLowerCase();
  if (!fits) return false;
  (el as HTMLInputElement).value = value;
  commit(el);
  return true;
}

/** Picks an option of a native select, whose popup belongs to the operating system. */
export function choose(el: Element, index: number): void {
  const select = el as HTMLSelectElement;
  select.focus({ preventScroll: true });
  select.selectedIndex = index;
  commit(select);
}

/**
 * Makes a rich text editor see the current selection. It deletes the selection of the last `selectionchange`, and the
 * browser may deliver a key before that event. At the first event the editor narrows the selection to its own text,
 * and at the second it stores it.
 */
export function tellSelection(el: Element): void {
  for (let times = 0; times < 2; times++) el.ownerDocument.dispatchEvent(new Event("selectionchange"));
}

/** Pastes markup over the selection, without touching the system's clipboard. */
export function paste(el: Element, html: string, text: string): void {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/html", html);
  clipboardData.setData("text/plain", text);
  const unhandled = el.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  if (unhandled) el.ownerDocument.execCommand("insertHTML", false, html);
}

/** Deletes the selection as the browser does at a Backspace that the page leaves to it. */
export function deleteSelection(el: Element): void {
  el.ownerDocument.execCommand("delete");
}
