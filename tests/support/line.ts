// A line to Odoo that can break. It keeps its connections alive, as nginx does, which is when clients send again.
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { createServer } from "node:http";
import { ODOO } from "./odoo.ts";

const WRITES = /^(web_save|web_save_multi|write|create|unlink|action_confirm|message_post)$/;

/** What can befall a write. `pass` has Odoo carry it out. */
export const BREAKS = {
  "a proxy's 502 page": (_pass, response) =>
    response.writeHead(502, { "Content-Type": "text/html" }).end("<h1>Bad Gateway</h1>"),
  "a reply lost after the commit": async (pass, response) => {
    await pass();
    response.socket.destroy();
  },
  "a reply cut off": async (pass, response) => {
    const { status, headers, bytes } = await pass();
    response.writeHead(status, { ...headers, "content-length": bytes.length });
    response.write(bytes.subarray(0, 20), () => response.socket.destroy());
  },
};

export function answer(response, { status, headers, bytes }) {
  response.writeHead(status, headers).end(bytes);
}

export class Line {
  /** Takes the next write in the place of the line, once. */
  onWrite;
  /** How many writes have reached Odoo. */
  writes = 0;
  /** The time that Odoo has taken over its calls, in ms. */
  odooMs = 0;
  #open = new Set();
  #server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    this.#handle(request, response).catch(() => response.socket?.destroy());
  }).on("upgrade", (_request, socket) => socket.destroy());

  static async start() {
    const line = new Line();
    await line.up();
    return line;
  }

  async up() {
    await once(this.#server.listen(this.port ?? 0, "127.0.0.1"), "listening");
    this.port = this.#server.address().port;
    this.url = `http://127.0.0.1:${this.port}`;
  }

  /** As when Odoo stops: open connections break, and new ones are refused. */
  down() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Resolves once Odoo has answered all that it was sent. */
  async idle() {
    while (this.#open.size) await Promise.allSettled(this.#open);
  }

  async #send({ url, method, headers }, body) {
    const start = performance.now();
    const init = { method, headers, body: body.length ? body : undefined, redirect: "manual" };
    const reply = await fetch(ODOO.url + url, init);
    const bytes = await reply.bytes();
    if (method === "POST") this.odooMs += performance.now() - start;
    const passed = { ...Object.fromEntries(reply.headers), "set-cookie": reply.headers.getSetCookie() };
    for (const name of ["connection", "content-length", "transfer-encoding", "content-encoding"]) delete passed[name];
    if (passed.location) passed.location = passed.location.replace(ODOO.url, this.url);
    return { status: reply.status, headers: passed, bytes };
  }

  async #handle(request, response) {
    const body = Buffer.concat(await Array.fromAsync(request));
    const { method = "" } = body[0] === "{".charCodeAt(0) && JSON.parse(body).params || {};
    if (method) this.cookie = request.headers.cookie;
    const isWrite = WRITES.test(method) || request.url === "/mail/message/post";
    const pass = () => {
      this.writes += Number(isWrite);
      const sent = this.#send(request, body).finally(() => this.#open.delete(sent));
      if (request.method === "POST" && !request.url.includes("longpolling")) this.#open.add(sent);
      return sent;
    };
    const { onWrite } = this;
    if (!isWrite || !onWrite) return answer(response, await pass());
    this.onWrite = undefined;
    await onWrite(pass, response);
  }

  [Symbol.dispose]() {
    this.down();
  }
}
