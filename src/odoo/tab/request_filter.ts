/** Decides what becomes of each request of the browser: it is sent, sent by us, answered in Odoo's place, or dropped. */
import { callIn, isOutsideSearch } from "../../../profiles/wire.ts";
import { type InterceptedRequest, type Verdict, withHeaders } from "../../browser/intercept.ts";
import type { Tab } from "../../browser/tab.ts";
import { headersFor } from "../../core/access.ts";
import type { Config } from "../../core/config.ts";
import { Failure } from "../../core/failure.ts";
import type { Login } from "../client/login.ts";
import { OdooError, type Rpc } from "../client/rpc.ts";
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

const allowing = (origins: string[]): string =>
  `A person can start odoo-hands with ${origins.map((origin) => `--allow-origin ${origin}`).join(" ")}.`;

/** What a page may not work without, unlike a font, a picture or a lookup. */
const VITAL = ["Script", "Document"];

export class RequestFilter {
  /** While a person logs in, it alone decides. */
  signOn?: { judge(request: InterceptedRequest): Promise<Verdict> };
  /** The origins that the present document has asked in vain for a script or a frame. */
  readonly missed = new Set<string>();
  /** While it is set, each request that may write is sent through it. */
  witness?: { send(request: InterceptedRequest, send: () => Promise<Verdict>): Promise<Verdict> };
  /** Every Odoo that the browser has been logged in to, by its origin. */
  readonly #logins = new Map<string, Login>();
  #lastWrite?: { body: string; reply: Uint8Array };
  #odoo?: { rpc: Rpc; guard?: Guard };

  constructor(readonly tell: (telling: Telling) => void, readonly config: Pick<Config, "readOnly" | "access">) {}

  get readOnly(): boolean {
    return this.config.readOnly;
  }

  /** Odoo's origin. Empty until there is a login. */
  get origin(): string {
    return this.#odoo?.rpc.base ?? "";
  }

  /** From now on requests go to the Odoo of `login` alone, and only those that `guard` passes. */
  allow(login: Login, guard?: Guard): void {
    this.#odoo = { rpc: login.rpc, guard };
    this.#logins.set(login.rpc.base, login);
  }

  async judge(request: InterceptedRequest, tab: Tab): Promise<Verdict> {
    const verdict = await (this.signOn?.judge(request) ?? this.#judge(request, tab));
    return withHeaders(verdict, request, headersFor(this.config.access, request.url));
  }

  #judgeElsewhere({ type, method, frameId }: InterceptedRequest, origin: string, tab: Tab): Verdict {
    const isAllowed = this.config.access.allowOrigins.includes(origin);
    if (isAllowed && (!this.readOnly || ["GET", "HEAD", "OPTIONS"].includes(method))) return "pass";
    if (type === "Document" && frameId === tab.id) {
      const cure = isAllowed ? "Under --read-only no form is sent there." : allowing([origin]);
      const left = new Failure("forbidden", `The page tried to leave the Odoo host for ${origin}. ${cure}`);
      this.tell((journal) => journal.fail("network", left));
    } else if (this.#odoo) {
      if (!isAllowed && VITAL.includes(type)) this.missed.add(origin);
      this.tell((journal) => journal.noteBlocked(origin));
    }
    return EMPTY[type] ?? "block";
  }

  /** The same failure, naming the blocked origins if they may be its cause. */
  withBlocked(failure: Failure): Failure {
    const isOfPage = ["not_found", "timeout", "odoo_error", "readonly"].includes(failure.code) &&
      !(failure instanceof OdooError);
    if (!isOfPage || !this.missed.size) return failure;
    const cause = `This page may need another origin, which is blocked. ${allowing([...this.missed].slice(0, 5))}`;
    return new Failure(failure.code, `${failure.message} ${cause}`, failure.details);
  }

  async #judge(request: InterceptedRequest, tab: Tab): Promise<Verdict> {
    const { url, type, frameId, body } = request;
    const { protocol, origin } = new URL(url);
    if (!protocol.startsWith("http")) return "pass";
    if (!this.#odoo || origin !== this.origin) return this.#judgeElsewhere(request, origin, tab);
    if (type === "Document" && frameId === tab.id) this.missed.clear();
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
