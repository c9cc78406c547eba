/** Tells what the server pushed to the page, which anyone may have caused, from the answers to the page's own requests. */
import { textOfHtml } from "./dom.ts";

/** How many of the latest messages are kept. A notification is drawn a frame after its message. */
const KEPT = 20;

/** Deeper than a notification's text ever lies. A worker's message may be anything, a cycle too. */
const DEEPEST = 8;

function textsIn(data: unknown, depth = 0): string[] {
  if (typeof data === "string") return [data];
  const hasTexts = data && typeof data === "object" && !ArrayBuffer.isView(data) && depth < DEEPEST;
  return hasTexts ? Object.values(data).flatMap((item) => textsIn(item, depth + 1)) : [];
}

const bare = (text: string): string => text.replace(/\s/g, "");

/**
 * Listens to the page's workers, where Odoo keeps its websocket, and to the long polls that it had before.
 * @returns a test of whether a text was in one of their latest messages.
 */
export function watchPushes(isPoll: (url: string) => boolean): (text: string) => boolean {
  // Their texts are taken at once: Odoo goes on to link the data to its records, in cycles.
  const messages: string[][] = [];
  const keep = (data: unknown): void => {
    if (messages.push(textsIn(data)) > KEPT) messages.shift();
  };
  const listen = (source: EventTarget): void =>
    source.addEventListener("message", (event) => keep((event as MessageEvent).data));
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: unknown[]): void {
    this.addEventListener("load", () => {
      const isJson = this.getResponseHeader("Content-Type")?.includes("json");
      if (isJson && isPoll(this.responseURL)) keep(JSON.parse(this.responseText));
    });
    Reflect.apply(open, this, args);
  };
  for (const name of ["Worker", "SharedWorker"].filter((name) => name in globalThis)) {
    const construct = (type: typeof Worker, args: unknown[], newTarget: object): object => {
      const worker: Worker | SharedWorker = Reflect.construct(type, args, newTarget as typeof Worker);
      listen("port" in worker ? worker.port : worker);
      return worker;
    };
    Reflect.set(globalThis, name, new Proxy(Reflect.get(globalThis, name), { construct }));
  }
  return (text) => {
    // A notification may have a title of the page's own, so most of its text is enough.
    const makesUp = (message: string[]): boolean => {
      const parts = new Set(message.map((part) => bare(textOfHtml(part))));
      const covered = [...parts].filter((part) => bare(text).includes(part)).join("");
      return covered.length * 2 >= bare(text).length;
    };
    return messages.some(makesUp);
  };
}
