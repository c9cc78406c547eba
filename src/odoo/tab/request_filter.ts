/** Decides what becomes of each request of the browser: it is sent, sent by us, answered in Odoo's place, or dropped. */
import { callIn, isOutsideSearch } from "../../../profiles/wire.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import type { Tab } from "../../browser/tab.ts";
import { Failure } from "../../core/failure.ts";
import type { Rpc } from "../client/rpc.ts";
import { type Judgement, judgeReading } from "../guards/read_only.ts";
import type { Journal } from "./journal.ts";
import { mayWrite, sendOnce } from "./send_once.ts";

export type Guard = (request: InterceptedRequest) => Promise<Judgement>;

export class RequestFilter {
  /** While it is set, each request that may write is sent through it. */
  witness?: { send(request: InterceptedRequest, send: () => Promise<Verdict>): Promise<Verdict> };
  /** Every Odoo that the browser has been logged in to. */
  readonly #origins = new Set<string>();
  #odoo?: { rpc: Rpc; guard?: Guard };

  constructor(readonly journal: Journal, readonly readOnly: boolean) {}

  /** The only origin that requests may go to. Empty until there is a login. */
  get origin(): string {
    return this.#odoo?.rpc.base ?? "";
  }

  /** From now on requests go to the Odoo of `rpc` alone, and only those that `guard` passes. */
  allow(rpc: Rpc, guard?: Guard): void {
    this.#odoo = { rpc, guard };
    this.#origins.add(rpc.base);
  }

  async judge(request: InterceptedRequest, tab: Tab): Promise<Verdict> {
    const { url, type, frameId, body } = request;
    const { protocol, origin } = new URL(url);
    if (!protocol.startsWith("http")) return "pass";
    if (!this.#odoo || origin !== this.origin) {
      if (type === "Document" && frameId === tab.id) {
        this.journal.fail("network", new Failure("forbidden", `The page tried to leave the Odoo host for ${origin}.`));
      }
      return "block";
    }
    const call = callIn(body);
    if (call && isOutsideSearch(call)) return { json: { jsonrpc: "2.0", id: null, result: [] } };
    if (this.readOnly) return this.#logged(judgeReading(request));
    const { rpc, guard } = this.#odoo;
    const writes = mayWrite(request);
    // The guard sends what a person has approved by itself, so the witness stands around it.
    const send = async (): Promise<Verdict> => {
      const verdict = guard ? this.#logged(await guard(request)) : "pass";
      return verdict === "pass" && writes ? await sendOnce(rpc, request, tab.channel.ended) : verdict;
    };
    return await (writes && this.witness ? this.witness.send(request, send) : send());
  }

  /** Under `--read-only`, for a person's own tabs: they may go anywhere, but not write to an Odoo that we have used. */
  judgeOtherTab(request: InterceptedRequest): Verdict {
    return this.#origins.has(new URL(request.url).origin) ? this.#logged(judgeReading(request)) : "pass";
  }

  #logged({ verdict, refusal, isMinor }: Judgement): Verdict {
    if (refusal && isMinor) this.journal.log({ kind: "network", message: refusal.message });
    else if (refusal) this.journal.fail("network", refusal);
    return verdict;
  }
}
