/** Calls from the driver to the script in the page. */
import { BlockedByNativeDialog, DocumentGone, type Tab } from "../../browser/tab.ts";
import { Failure } from "../../core/failure.ts";
import { type Answer, ENTRY, type Question, type Remote } from "../../page/protocol.ts";

/** These act, so they are sent once. All else only looks, and is asked again if the document changes under it. */
const ACTS = new Set([
  "openMenu",
  "openRecord",
  "choose",
  "commit",
  "fill",
  "paste",
  "blur",
  "endTyping",
  "disarm",
  "reveal",
  "flush",
]);

/** The steps of an action ask these one after the other, of a page that has settled. */
const REPEATED = new Set(["form", "control", "table", "buttons", "configurator", "context", "typed", "neutral"]);

export function outsideClient(): Failure {
  const cure = "Use get_elements, set_field, click_button, click_row or open_url here.";
  return new Failure("unsupported", `This page is outside Odoo's web client. ${cure}`);
}

async function ask(tab: Tab, question: Question, signal: AbortSignal): Promise<unknown> {
  const expression = `globalThis.${ENTRY}?.(${JSON.stringify(JSON.stringify(question))})`;
  const acts = ACTS.has(question.method);
  for (;;) {
    try {
      const text = await tab[REPEATED.has(question.method) ? "evaluateCached" : "evaluate"](expression, signal);
      if (typeof text !== "string") throw new DocumentGone();
      const answer: Answer = JSON.parse(text);
      if (!("lacks" in answer)) return answer.value;
      if (answer.lacks !== question.client) throw outsideClient();
      throw new Failure("unsupported", `odoo-hands cannot do this on ${answer.lacks}. orm_call may serve instead.`);
    } catch (error) {
      if (acts && (error instanceof DocumentGone || error instanceof BlockedByNativeDialog)) return undefined;
      if (!(error instanceof DocumentGone)) throw error;
      await tab.when(() => !tab.loading, signal);
    }
  }
}

export function remote<T>(tab: () => Tab, client: string, to: Question["to"], signal: AbortSignal): Remote<T> {
  return new Proxy({} as Remote<T>, {
    get: (_target, method: string) => (...args: unknown[]) => ask(tab(), { client, to, method, args }, signal),
  });
}
