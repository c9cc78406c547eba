import type { ProtocolMapping } from "devtools-protocol/types/protocol-mapping.d.ts";
import { until } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";

export type Method = keyof ProtocolMapping.Commands;
/** A command that takes no parameters takes `{}`. */
export type Params<M extends Method> = ProtocolMapping.Commands[M]["paramsType"] extends [] ? Record<string, never>
  : NonNullable<ProtocolMapping.Commands[M]["paramsType"][0]>;
export type Returned<M extends Method> = ProtocolMapping.Commands[M]["returnType"];

/** The parameters can be left out only where the command requires none. */
type Arguments<M extends Method> = Record<string, never> extends Params<M>
  ? [params?: Params<M>, ...signals: AbortSignal[]]
  : [params: Params<M>, ...signals: AbortSignal[]];
type Events = ProtocolMapping.Events;

/** What we use of `chrome-remote-interface`, which has no types of its own. */
interface Client {
  _ws: { send(message: string, confirm: () => void): void };
  send<M extends Method>(method: M, params: object, sessionId?: string): Promise<Returned<M>>;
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
    // The library drops a reply that comes before its socket has confirmed the write. That happens to a command that is
    // sent from an event listener, and to one that is queued between two large ones. No option changes this, so each
    // write is confirmed at once. A write that fails ends in "disconnect" anyway.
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
    this.on("Target.detachedFromTarget", (event) => {
      if (event.sessionId === sessionId) child.end("The tab was closed.");
    }, child.ended);
    return child;
  }

  /** Chromium never answers a command to a tab that has gone, so every command also ends with the channel. */
  async send<M extends Method>(method: M, ...args: Arguments<M>): Promise<Returned<M>> {
    const [params = {}, ...signals] = args;
    for (const signal of [this.ended, ...signals]) signal.throwIfAborted();
    try {
      return await until(this.#client.send(method, params, this.#sessionId), this.ended, ...signals);
    } catch (error) {
      if (error instanceof Error && /WebSocket|Session with given id|Target (closed|crashed)/.test(error.message)) {
        this.end("The browser or its tab closed.");
      }
      throw this.ended.aborted ? this.ended.reason : error;
    }
  }

  /** As `send`, but it never fails. For a command that does not matter if its target has gone. */
  async tell<M extends Method>(method: M, ...args: Arguments<M>): Promise<void> {
    await this.send(method, ...args).catch(() => {});
  }

  on<E extends keyof Events>(
    event: E,
    listener: (params: Events[E][0]) => void,
    ended: AbortSignal = this.ended,
  ): void {
    const name = `${event}.${this.#sessionId}`;
    this.#client.on(name, listener);
    ended.addEventListener("abort", () => this.#client.removeListener(name, listener));
  }

  /** Detaches from the target of a channel that `session` returned. */
  async detach(child: Channel): Promise<void> {
    await this.tell("Target.detachFromTarget", { sessionId: child.#sessionId });
  }

  async close(): Promise<void> {
    this.end("The browser was disconnected.");
    await this.#client.close();
  }
}
