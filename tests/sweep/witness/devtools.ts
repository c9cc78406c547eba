// A DevTools connection of the witness's own, to the tab that the product drives.

const PATIENCE_MS = 20_000;

export class DevTools {
  #waiting = new Map();
  #listeners = new Map();
  #lastId = 0;
  #socket;

  /** The address of the tab, in the browser that runs on this profile folder. */
  static async addressOf(profile) {
    const [port] = (await Deno.readTextFile(`${profile}/DevToolsActivePort`)).split("\n");
    const targets = await (await fetch(`http://127.0.0.1:${port}/json`)).json();
    const tab = targets.find(({ type, url }) => type === "page" && url.startsWith("http"));
    if (!tab) throw new Error("The browser shows no page.");
    return tab.webSocketDebuggerUrl;
  }

  static async open(address) {
    const socket = new WebSocket(address);
    await new Promise((resolve, reject) => {
      socket.onopen = resolve;
      socket.onerror = () => reject(new Error(`Nothing answers at ${address}.`));
    });
    return new DevTools(socket);
  }

  constructor(socket) {
    this.#socket = socket;
    socket.onmessage = ({ data }) => {
      const { id, method, params, ...answer } = JSON.parse(data);
      if (id) this.#waiting.get(id)?.(answer);
      else this.#listeners.get(method)?.(params);
    };
    this.closed = new Promise((resolve) => socket.onclose = resolve).then(() => {
      for (const settle of this.#waiting.values()) settle({ error: { message: "the tab has gone" } });
    });
  }

  get address() {
    return this.#socket.readyState === WebSocket.OPEN ? this.#socket.url : undefined;
  }

  on(event, listener) {
    this.#listeners.set(event, listener);
  }

  send(method, params = {}) {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#socket.send(JSON.stringify({ id, method, params }));
      const settle = ({ result, error }) => {
        clearTimeout(timer);
        this.#waiting.delete(id);
        if (error) reject(new Error(`${method}: ${error.message}`));
        else resolve(result);
      };
      const timer = setTimeout(settle, PATIENCE_MS, { error: { message: "no answer" } });
      this.#waiting.set(id, settle);
    });
  }

  close() {
    this.#socket.close();
    return this.closed;
  }
}
