import { until } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";

interface Client {
  _ws: { send(message: string, confirm: () => void): void };
  send(method: string, params: object, sessionId?: string): Promise<unknown>;
  on(event: string, listener: (params: never) => void): void;
  removeListener(event: string, listener: (params: never) => void): void;
  close(): Promise<void>;
}

/** The browser, or one of its tabs, on the DevTools protocol. */
export class Channel {
  readonly #client: Client;
  readonly #sessionId?: string;
  readonly #end = new AbortController();

  private constructor(client: Client, sessionId?: string) {
    this.#client = client;
    this.#sessionId = sessionId;
  }

  static async open(webSocketUrl: string): Promise<Channel> {
    // It takes long to load, and a client that only lists the tools never needs it.
    const { default: CDP } = await import("chrome-remote-interface");
    // Commands go by name, so the library need not load or fetch a description of the protocol.
    const client: Client = await CDP({ target: webSocketUrl, protocol: { domains: [] } });
    // The library starts to expect a reply only once the socket has confirmed the write. Under Deno the reply can come
    // first, and is then dropped. A write that fails ends in "disconnect" anyway.
    const write = client._ws.send.bind(client._ws);
    client._ws.send = (message, confirm) => {
      write(message, () => {});
      confirm();
    };
    const channel = new Channel(client);
    client.on("disconnect", () => channel.end("The browser closed."));
    return channel;
  }

  /** Aborts with `browser_lost` when the other end is gone. */
  get ended(): AbortSignal {
    return this.#end.signal;
  }

  end(what: string): void {
    const cure = "Unsaved input is lost. The next call opens Odoo again; check the last action's outcome there.";
    this.#end.abort(new Failure("browser_lost", `${what} ${cure}`));
  }

  /** The channel of an attached target. It ends when this one does. */
  session(sessionId: string): Channel {
    const child = new Channel(this.#client, sessionId);
    this.ended.addEventListener("abort", () => child.#end.abort(this.ended.reason), { signal: child.ended });
    // A tab that closes does not always say so itself.
    const onDetach = (event: { sessionId: string }): void => {
      if (event.sessionId === sessionId) child.end("The tab was closed.");
    };
    this.on("Target.detachedFromTarget", onDetach, child.ended);
    return child;
  }

  /** Chromium never answers a command to a tab that has gone, so every command also ends with the channel. */
  async send<T = unknown>(method: string, params: object = {}, ...signals: AbortSignal[]): Promise<T> {
    for (const signal of [this.ended, ...signals]) signal.throwIfAborted();
    try {
      return await until(this.#client.send(method, params, this.#sessionId) as Promise<T>, this.ended, ...signals);
    } catch (error) {
      if (error instanceof Error && /WebSocket|Session with given id|Target (closed|crashed)/.test(error.message)) {
        this.end("The browser or its tab closed.");
      }
      throw this.ended.aborted ? this.ended.reason : error;
    }
  }

  /** For a command whose target may be gone by now, with nothing lost if it is. */
  async tell(method: string, params: object = {}): Promise<void> {
    await this.send(method, params).catch(() => {});
  }

  on<T>(event: string, listener: (params: T) => void, ended: AbortSignal = this.ended): void {
    const name = `${event}.${this.#sessionId}`;
    this.#client.on(name, listener);
    ended.addEventListener("abort", () => this.#client.removeListener(name, listener));
  }

  /** Leaves the target of a channel that `session` gave. */
  async detach(child: Channel): Promise<void> {
    await this.tell("Target.detachFromTarget", { sessionId: child.#sessionId });
  }

  async close(): Promise<void> {
    this.end("The browser was disconnected.");
    await this.#client.close();
  }
}
