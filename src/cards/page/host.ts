/** The card's connection to the chat (the MCP Apps host): the card on show, the Back history, and tool calls. */
import {
  App,
  applyDocumentTheme,
  applyHostStyleVariables,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps";
import type { ApprovalView, Card } from "../../core/cards.ts";
import { messageOf } from "../../core/failure.ts";
import { VERSION } from "../../core/version.ts";
import { button, type Child, h } from "./dom.ts";
import { plain } from "./plain.ts";

type ToolResult = Awaited<ReturnType<App["callServerTool"]>>;

export interface Answer {
  card?: Card;
  error?: string;
  /** What the model would have read. */
  text: string;
}

function answerOf({ content, isError, _meta }: ToolResult): Answer {
  const text = content?.[0]?.type === "text" ? content[0].text : "";
  const card = _meta?.card_type ? _meta as unknown as Card : undefined;
  if (!isError) return { card, text };
  return { card, text, error: text.startsWith("{") ? JSON.parse(text).error?.message : text || "The call failed." };
}

function follow({ theme, styles }: McpUiHostContext = {}): void {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

export class Host {
  readonly app = new App({ name: "odoo-hands", version: VERSION });
  readonly #main = document.querySelector("main") ?? document.body;
  /** The card on show is the last. Each has the key of the button that led away from it. */
  #history: { card: Card; key?: string; isStale?: boolean }[] = [];
  #isBusy = false;
  /** What was clicked last. A notice goes beside it, since the rest of a long card may be out of sight. */
  #clicked?: Element;

  constructor(readonly draw: (card: Card, host: Host) => Child) {}

  async start(): Promise<void> {
    this.#say("status", "Loading…");
    addEventListener("click", ({ target }) => this.#clicked = target as Element, true);
    // A browser may draw a focus ring after a script has moved the focus, even if the mouse was used.
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => this.#main.classList.toggle("pointed", type === "pointerdown"), true);
    }
    this.app.addEventListener("hostcontextchanged", follow);
    this.app.addEventListener("toolcancelled", () => this.#say("alert", "The call was cancelled."));
    // A search has a card only where it is asked for one. Any other result without one has lost it in the host.
    let hasCard = true;
    this.app.addEventListener("toolinput", ({ arguments: args }) => {
      hasCard = document.body.dataset.card !== "browse" || Boolean(args?.show_ui);
    });
    this.app.addEventListener("toolresult", (result) => {
      const { card, error, text } = answerOf(result);
      this.#history = card ? [{ card }] : [];
      this.#render();
      if (error && !card) this.#say("alert", error);
      else if (!card && hasCard) this.#main.append(...h("div", {}, plain(text)).childNodes);
    });
    await this.app.connect();
    follow(this.app.getHostContext());
  }

  #unsay(): void {
    this.#main.querySelector(".said")?.remove();
  }

  #say(role: "status" | "alert", text: string): void {
    const place = this.#clicked?.isConnected ? this.#clicked.closest("tr, li, dl, h2, header, footer") : undefined;
    this.#unsay();
    const notice = h("p", { class: `notice ${role}`, role }, text);
    if (place && role === "status") {
      // It floats, so that nothing moves under the pointer.
      const top = place.getBoundingClientRect().top - this.#main.getBoundingClientRect().top;
      notice.style.top = `${top}px`;
      return this.#main.append(h("div", { class: "said floating" }, notice));
    }
    const said = place instanceof HTMLTableRowElement
      ? h("tr", { class: "said" }, h("td", { colspan: `${place.cells.length}` }, notice))
      : h(place?.localName === "li" ? "li" : "div", { class: "said" }, notice);
    if (place) place.after(said);
    else this.#main.append(said);
  }

  #render(focus?: string): void {
    const { card } = this.#history.at(-1) ?? {};
    const back = this.#history.length > 1 && button("back", "← Back", () => this.#back(), { class: "link back" });
    const scrolled = this.#main.querySelector(".scroll")?.scrollLeft ?? 0;
    this.#main.replaceChildren(...h("div", {}, back, card && this.draw(card, this)).childNodes);
    if (focus === undefined) return;
    const again = this.#main.querySelector<HTMLElement>(`[data-key="${CSS.escape(focus)}"]:not(:disabled)`);
    if (again) this.#main.querySelector(".scroll")?.scrollTo(scrolled, 0);
    (again ?? this.#main.querySelector("h1"))?.focus();
  }

  #back(): void {
    if (this.#isBusy) return;
    this.#history.pop();
    const { card, key = "", isStale } = this.#history.at(-1) ?? {};
    this.#render(key);
    if (isStale && card?.card_type === "dashboard") this.load("odoo_dashboard", { name: card.name });
  }

  /** An approval that has been decided leaves the dashboard behind it, and may have changed its figures. */
  #forget({ approval: { id, status } }: ApprovalView): void {
    for (const entry of status === "pending" ? [] : this.#history) {
      if (entry.card.card_type !== "dashboard") continue;
      entry.card.approvals = entry.card.approvals.filter(({ approval }) => approval.id !== id);
      entry.isStale = true;
    }
  }

  /** Runs `work` unless something else is running. Shows `words` meanwhile, and the error if it fails. */
  async busy(words: string, work: () => Promise<void>): Promise<void> {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#main.ariaBusy = "true";
    this.#say("status", words);
    try {
      await work();
      this.#unsay();
    } catch (error) {
      this.#say("alert", messageOf(error));
    } finally {
      this.#isBusy = false;
      this.#main.ariaBusy = null;
    }
  }

  /** Shows the card that a tool answers with: in the place of this one, or with `key` on top of it. */
  async show(tool: string, args: Record<string, unknown>, key?: string): Promise<Answer> {
    const focus = (document.activeElement as HTMLElement | null)?.dataset.key ?? "";
    const options = { timeout: 900_000 };
    const answer = answerOf(await this.app.callServerTool({ name: tool, arguments: args }, options));
    const { card, error = "The host did not pass on the card's data." } = answer;
    const top = this.#history.at(-1);
    if (!card || !top) throw new Error(error);
    if (card.db !== top.card.db || card.odoo_url !== top.card.odoo_url) {
      throw new Error(`This card is of ${top.card.db}, and odoo-hands is now connected to ${card.db}.`);
    }
    if (card.card_type === "approval") this.#forget(card);
    if (key) this.#history.push({ card });
    Object.assign(top, key ? { key } : { card, isStale: false });
    this.#render(key ? "" : focus);
    return answer;
  }

  load(tool: string, args: Record<string, unknown>, key?: string): Promise<void> {
    return this.busy("Loading…", async () => void await this.show(tool, args, key));
  }

  /** A frame in a chat may not open a page itself. */
  link(url: string, label: string): HTMLElement {
    const open = async (): Promise<void> => {
      const { isError } = await this.app.openLink({ url }).catch(() => ({ isError: true }));
      if (isError) this.#say("alert", `The link was not opened: ${url}`);
    };
    return h("a", { href: url, click: open }, label);
  }
}
