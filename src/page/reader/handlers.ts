/** Which elements listen for a click. The DOM does not tell, so it is noted as the listeners are added. */

const LISTENS = Symbol.for("odoo-hands.listens");
const CLICKS = new Set(["click", "mousedown", "pointerdown"]);

/** Has to run before the page's own scripts. */
export function trackHandlers(): void {
  const { addEventListener } = EventTarget.prototype;
  // On elements alone, so that the listeners of the window and the document are added as they always are.
  Element.prototype.addEventListener = function (this: Element, ...args: Parameters<typeof addEventListener>) {
    if (CLICKS.has(args[0]) && this instanceof Element) Reflect.set(this, LISTENS, true);
    addEventListener.apply(this, args);
  };
}

/** The last of these is where OWL keeps a handler that it serves from one listener on the document. */
export const hasHandler = (el: Element): boolean =>
  LISTENS in el || Boolean((el as HTMLElement).onclick) || "__event__synthetic_click" in el;
