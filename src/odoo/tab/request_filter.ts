/** Decides what becomes of each request of the browser: it is sent, sent by us, answered in Odoo's place, or dropped. */
import { callIn, isOutsideSearch } from "../../../profiles/wire.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import type { Tab } from "../../browser/tab.ts";
import { Failure } from "../../core/failure.ts";
import type { Login } from "../client/login.ts";
import type { Rpc } from "../client/rpc.ts";
import { type Judgement, judgeReading } from "../guards/read_only.ts";
import type { Telling } from "./journal.ts";
import { mayWrite, sendOnce } from "./send_once.ts";

export type Guard = (request: InterceptedRequest) => Promise<Judgement>;

const emptyFile = (type: string): Verdict => ({
  status: 200,
  headers: [["Content-Type", type], ["Access-Control-Allow-Origin", "*"], ["Cache-Control", "no-store"]],
  bytes: new Uint8Array(),
});

/** What stands in for another origin's file. A failed import fails its whole style sheet, and Odoo stops at either. */
const EMPTY: Record<string, Verdict> = { Stylesheet: emptyFile("text/css"), Script: emptyFile("text/javascript") };

export class RequestFilter {
  /** While it is set, each request that may write is sent through it. */
  witness?: { send(request: InterceptedRequest, send: () => Promise<Verdict>): Promise<Verdict> };
  /** Every Odoo that the browser has been logged in to, by its origin. */
  readonly #logins = new Map<string, Login>();
  #lastWrite?: { body: string; reply: Uint8Array };
  #odoo?: { rpc: Rpc; guard?: Guard };

  constructor(readonly tell: (telling: Telling) => void, readonly readOnly: boolean) {}

  /** The only origin that requests may go to. Empty until there is a login. */
  get origin(): string {
    return this.#odoo?.rpc.base ?? "";
  }

  /** From now on requests go to the Odoo of `login` alone, and only those that `guard` passes. */
  allow(login: Login, guard?: Guard): void {
    this.#odoo = { rpc: login.rpc, guard };
    this.#logins.set(login.rpc.base, login);
  }

  async judge(request: InterceptedRequest, tab: Tab): Promise<Verdict> {
    const { url, type, frameId, body } = request;
    const { protocol, origin } = new URL(url);
    if (!protocol.startsWith("http")) return "pass";
    if (!this.#odoo || origin !== this.origin) {
      const left = type === "Document" && frameId === tab.id &&
        new Failure("forbidden", `The page tried to leave the Odoo host for ${origin}.`);
      if (left) this.tell((journal) => journal.fail("network", left));
      else if (this.#odoo) this.tell((journal) => journal.noteBlocked(origin));
      return EMPTY[type] ?? "block";
    }
    const call = callIn(body);
    if (call && isOutsideSearch(call)) return { json: { jsonrpc: "2.0", id: null, result: [] } };
    if (this.readOnly) return await this.judgeUnderReadOnly(request);
    const { rpc, guard } = this.#odoo;
    const writes = mayWrite(request);
    // The guard sends what a person has approved by itself, so the witness stands around it.
    const send = async (): Promise<Verdict> => {
      const verdict = guard ? this.#logged(await guard(request)) : "pass";
      return verdict === "pass" && writes ? await sendOnce(rpc, request, tab.channel.ended) : verdict;
    };
    const verdict = await (writes && this.witness ? this.witness.send(request, send) : send());
    if (writes && typeof verdict === "object" && "bytes" in verdict) this.#lastWrite = { body, reply: verdict.bytes };
    return verdict;
  }

  /** Odoo's reply to a write, if that was the last. The browser forgets it when the page leaves at once. */
  replyTo(body: string | undefined): string | undefined {
    const last = this.#lastWrite;
    return last && last.body === body ? new TextDecoder().decode(last.reply) : undefined;
  }

  /** It holds for a person's own tabs too: they may go anywhere, but not write to an Odoo that we have used. */
  async judgeUnderReadOnly(request: InterceptedRequest): Promise<Verdict> {
    const login = this.#logins.get(new URL(request.url).origin);
    return login ? this.#logged(await judgeReading(login, request)) : "pass";
  }

  #logged({ verdict, refusal, isMinor, note }: Judgement): Verdict {
    if (note) this.tell((journal) => journal.note(note));
    if (refusal && isMinor) this.tell((journal) => journal.log({ kind: "network", message: refusal.message }));
    else if (refusal) this.tell((journal) => journal.fail("network", refusal));
    return verdict;
  }
}
