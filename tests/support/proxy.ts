// A loopback proxy in front of the Odoo under test, for slow and broken servers and for small pages of our own.
import { ODOO } from "./odoo.ts";

export const delay = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const html = (body, status = 200) =>
  new Response(`<!doctype html><meta charset="utf-8">${body}`, { status, headers: { "Content-Type": "text/html" } });
export const rpcResult = (result) => Response.json({ jsonrpc: "2.0", id: 1, result });

export class Proxy {
  /** Gets each request and a function that passes it on. Without a response of its own, the request is passed on. */
  rule = () => {};
  seen = [];

  constructor(rule = this.rule, target = ODOO.url) {
    this.rule = rule;
    this.target = target;
    this.abort = new AbortController();
    const options = {
      hostname: "127.0.0.1",
      port: 0,
      signal: this.abort.signal,
      onListen() {},
      onError: () => html("", 502),
    };
    this.server = Deno.serve(options, (request) => this.handle(request));
    this.url = `http://127.0.0.1:${this.server.addr.port}`;
  }

  async handle(request) {
    if (request.headers.has("upgrade")) return html("", 404);
    const { pathname: path, search } = new URL(request.url);
    const bytes = request.body ? await request.bytes() : undefined;
    const body = new TextDecoder().decode(bytes);
    const params = body.startsWith("{") ? JSON.parse(body).params : undefined;
    const seen = {
      path,
      body,
      params,
      model: params?.model,
      method: params?.method,
      cookie: request.headers.get("cookie"),
    };
    this.seen.push(seen);
    const pass = async (to = path) => {
      const init = { method: request.method, headers: request.headers, body: bytes, redirect: "manual" };
      const reply = await fetch(this.target + to + search, init);
      const headers = new Headers(reply.headers);
      if (headers.has("location")) headers.set("location", headers.get("location").replace(this.target, this.url));
      return new Response(reply.body, { status: reply.status, headers });
    };
    return await this.rule(seen, pass) ?? await pass();
  }

  /** The options that start a server on this proxy. */
  options(env = {}, args = []) {
    return { env: { ODOO_URL: this.url, ...env }, args };
  }

  /** Applies a rule until the returned value is disposed of. */
  with(rule) {
    const before = this.rule;
    this.rule = rule;
    this.seen = [];
    return { [Symbol.dispose]: () => this.rule = before };
  }

  [Symbol.dispose]() {
    this.abort.abort();
  }
}

/** A reply of Odoo's with its JSON-RPC result changed. */
export async function altered(reply, change) {
  const json = await (await reply).json();
  return Response.json({ ...json, result: change(json.result) });
}
