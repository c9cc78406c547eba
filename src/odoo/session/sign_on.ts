/** A person logs in by hand, through whichever origins that takes. It goes on whether or not a call waits for it. */
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import { type Deadline, until } from "../../core/deadline.ts";
import { Failure } from "../../core/failure.ts";
import { currentAccount, loginPage } from "../client/login.ts";
import type { Rpc } from "../client/rpc.ts";
import type { OdooTab } from "../tab/odoo_tab.ts";

const SIGN_ON_MS = 600_000;

const LOGGED_IN: Verdict = {
  status: 200,
  headers: [["Content-Type", "text/html"], ["Cache-Control", "no-store"]],
  bytes: new TextEncoder().encode("<!doctype html><h1>You are logged in</h1><p>odoo-hands goes on from here."),
};

export class SignOn {
  readonly #ended = Promise.withResolvers<boolean>();
  readonly #timer = setTimeout(() => this.end(false), SIGN_ON_MS);

  private constructor(readonly odooTab: OdooTab, readonly rpc: Rpc) {
    Deno.unrefTimer(Number(this.#timer));
  }

  /** The one that is under way in that tab. */
  static in(odooTab: OdooTab | undefined): SignOn | undefined {
    const signOn = odooTab && !odooTab.isLost && odooTab.filter.signOn;
    return signOn instanceof SignOn ? signOn : undefined;
  }

  /** Shows the login page, unless the person is at it already, and waits. @throws `login_failed` if nobody logs in. */
  static async complete(odooTab: OdooTab, rpc: Rpc, db: string | undefined, deadline: Deadline): Promise<void> {
    const { tab, journal, filter } = odooTab;
    const earlier = SignOn.in(odooTab);
    const signOn = filter.signOn = earlier ?? new SignOn(odooTab, rpc);
    deadline.waitingFor = "a person to log in, in the browser's window";
    // A wrong password or a provider's broken picture is the person's business.
    const hasLogin = await journal.quietly(() =>
      deadline.without(async () => {
        tab.channel.tell("Page.bringToFront");
        if (!earlier) await tab.load(rpc.base + loginPage(db), deadline.signal);
        return await until(signOn.#ended.promise, deadline.signal, tab.channel.ended);
      })
    );
    if (hasLogin) return;
    throw new Failure("login_failed", `Nobody logged in within ${SIGN_ON_MS / 60_000} minutes. Call connect again.`);
  }

  /** The limits return before Odoo serves the first page of the new login. */
  async judge({ url, type, method }: InterceptedRequest): Promise<Verdict> {
    const isPage = type === "Document" && method === "GET" && new URL(url).origin === this.rpc.base;
    if (!isPage || !await currentAccount(this.rpc, this.odooTab.tab.channel.ended).catch(() => false)) return "pass";
    this.end(true);
    return LOGGED_IN;
  }

  end(hasLogin: boolean): void {
    clearTimeout(this.#timer);
    if (this.odooTab.filter.signOn === this) this.odooTab.filter.signOn = undefined;
    this.#ended.resolve(hasLogin);
  }
}
