/** Elements cross to the driver as handles. A handle does not keep its element alive. */
import type { Handle } from "./protocol.ts";

/** Sets this document's handles apart from those of the one before. */
const DOCUMENT = Math.random().toString(36).slice(2, 8);

const names = new WeakMap<Element, string>();
const elements = new Map<string, WeakRef<Element>>();
const forget = new FinalizationRegistry<string>((name) => elements.delete(name));
let count = 0;

function handleOf(el: Element): Handle {
  if (!names.has(el)) {
    const name = `${DOCUMENT}.${count++}`;
    names.set(el, name);
    elements.set(name, new WeakRef(el));
    forget.register(el, name);
  }
  return { $el: names.get(el)! };
}

export function encode(value: unknown): string {
  return JSON.stringify(value, (_key, item) => item?.nodeType === Node.ELEMENT_NODE ? handleOf(item) : item);
}

/** An element that is gone comes back as one that is not in the document. */
export function decode<T>(text: string): T {
  return JSON.parse(
    text,
    (_key, item) => typeof item?.$el === "string" ? elements.get(item.$el)?.deref() ?? new Image() : item,
  );
}
