// What a site has around it, on loopback: an OAuth provider, a company's proxy, and a person at the browser's window.
import { Buffer } from "node:buffer";
import { createServer } from "node:http";
import { connect } from "node:net";
import CDP from "chrome-remote-interface";
import { findBrowser } from "../../src/browser/find.ts";
import { eventually } from "./hands.ts";

/** It knows one person, who logs in with one click, and it also serves a script, as a CDN would. */
export function oauthProvider() {
  const token = crypto.randomUUID();
  const seen = [];
  const page = (body, type = "text/html") => new Response(body, { headers: { "Content-Type": type } });
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname, searchParams: query } = new URL(request.url);
    seen.push({ path: pathname, headers: Object.fromEntries(request.headers) });
    if (pathname === "/user") {
      return Response.json(query.get("access_token") === token ? { sub: "1" } : { error: "no" });
    }
    if (pathname === "/pay.js") {
      return page(
        'document.body.append(Object.assign(document.createElement("button"), { innerText: "Pay there" }))',
        "text/javascript",
      );
    }
    if (pathname !== "/authorize") return page("<h1>Elsewhere</h1>");
    const answer = new URLSearchParams({ access_token: token, state: query.get("state") });
    return page(`<a id="yes" href="${query.get("redirect_uri")}#${String(answer).replaceAll("+", "%20")}">Yes</a>`);
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, seen, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** It asks for `login`, and connects `name` to a port of this machine. It refuses any other host. */
export async function companyProxy(name, port, login) {
  const sockets = new Set();
  const agents = [];
  const server = createServer((_, reply) => reply.writeHead(403).end()).on("connect", ({ url, headers }, socket) => {
    sockets.add(socket.on("error", () => {}));
    if (headers["proxy-authorization"] !== `Basic ${Buffer.from(login).toString("base64")}`) {
      return socket.end('HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm="x"\r\n\r\n');
    }
    if (url !== `${name}:443`) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    agents.push(headers["user-agent"] ?? "");
    const onward = connect(port, "127.0.0.1", () => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      onward.pipe(socket).pipe(onward);
    });
    sockets.add(onward.on("error", () => {}));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    host: `127.0.0.1:${server.address().port}`,
    agents,
    [Symbol.dispose]() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}

/** A browser that odoo-hands takes for one with a window, though the tests have no display. */
export async function browserWithWindow(path) {
  await Deno.writeTextFile(path, `#!/bin/sh\nexec '${findBrowser()}' --headless --disable-gpu "$@"\n`, { mode: 0o755 });
  return path;
}

/** Clicks the first element that fits `selector`, in the window of the browser that has this profile. */
export async function clickInWindow(profile, selector) {
  const click = async () => {
    const [port] = (await Deno.readTextFile(`${profile}/DevToolsActivePort`)).split("\n");
    const tab = await CDP({ port, local: true, target: (all) => all.find(({ type }) => type === "page") });
    const expression = `(el => el && (setTimeout(() => el.click()), true))(document.querySelector(${
      JSON.stringify(selector)
    }))`;
    const { result } = await tab.send("Runtime.evaluate", { expression }).finally(() => tab.close());
    return result.value;
  };
  await eventually(`${selector} is in the window`, () => click().catch(() => false), 120_000);
}
