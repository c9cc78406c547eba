/** Calls from the driver to the script in the page. */
import { BlockedByNativeDialog, DocumentGone, type Tab } from "../../browser/tab.ts";
import { Failure } from "../../core/failure.ts";
import { ENTRY, type PageReply, type PageRequest, type Remote } from "../../page/protocol.ts";

/** These change the page, so they are sent once. Any other only reads, and is retried after a navigation. */
const ACTS = /^(openMenu|openRecord|choose|commit|fill|paste|blur|endTyping|awaitInputTimers|disarm|reveal|flush)$/;

/** Reads that one action repeats on a settled page, so their replies are cached. */
const REPEATED = /^(form|control|table|buttons|read|lines|configurator|context|typed|neutral)$/;

export function outsideClient(): Failure {
  const cure = "Use get_elements, set_field, click_button, click_row or open_url here.";
  return new Failure("unsupported", `This page is outside Odoo's web client. ${cure}`);
}

async function ask(tab: Tab, request: PageRequest, signal: AbortSignal, frameId?: string): Promise<unknown> {
  const expression = `globalThis.${ENTRY}?.(${JSON.stringify(JSON.stringify(request))})`;
  const evaluate = REPEATED.test(request.method) ? "evaluateCached" : "evaluate";
  const acts = ACTS.test(request.method);
  for (;;) {
    try {
      const text = await tab[evaluate](expression, signal, frameId);
      if (typeof text !== "string") throw new DocumentGone();
      const reply: PageReply = JSON.parse(text);
      if (!("lacks" in reply)) return reply.value;
      if (reply.lacks !== request.client) throw outsideClient();
      throw new Failure("unsupported", `odoo-hands cannot do this on ${reply.lacks}. orm_call may serve instead.`);
    } catch (error) {
      if (acts && (error instanceof DocumentGone || error instanceof BlockedByNativeDialog)) return undefined;
      if (!(error instanceof DocumentGone)) throw error;
      await tab.when(() => !tab.loading, signal);
    }
  }
}

/**
 * The functions of the main frame, or of one of `Tab.childFrames`. A handle is valid only in the frame that gave it, and
 * only the main frame can `aim` at an element or guard a click.
 */
export function remote<T>(
  tab: Tab,
  client: string,
  to: PageRequest["to"],
  signal: AbortSignal,
  frameId?: string,
): Remote<T> {
  return new Proxy({} as Remote<T>, {
    get: (_target, method: string) => (...args: unknown[]) => ask(tab, { client, to, method, args }, signal, frameId),
  });
}
