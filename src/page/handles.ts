/** Elements cross to the driver as handles. A handle does not keep its element alive. */
import type { Handle } from "./protocol.ts";

/** A prefix for this document's handles, so that none matches a handle of another document. */
const DOCUMENT = Math.random().toString(36).slice(2, 8);

const names = new WeakMap<Element, string>();
const elements = new Map<string, WeakRef<Element>>();
const forget = new FinalizationRegistry<string>((name) => elements.delete(name));
let count = 0;

function handleOf(el: Element): Handle {
  let name = names.get(el);
  if (!name) {
    name = `${DOCUMENT}.${count++}`;
    names.set(el, name);
    elements.set(name, new WeakRef(el));
    forget.register(el, name);
  }
  return { $el: name };
}

export function encode(value: unknown): string {
  return JSON.stringify(value, (_key, item) => item?.nodeType === Node.ELEMENT_NODE ? handleOf(item) : item);
}

/** A handle whose element is gone becomes a detached element, so callers need only check `isConnected`. */
export function decode<T>(text: string): T {
  return JSON.parse(
    text,
    (_key, item) => typeof item?.$el === "string" ? elements.get(item.$el)?.deref() ?? new Image() : item,
  );
}
