// Cards in Chromium, worked with the mouse and the keyboard.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { run } from "../../scripts/setup/shell.ts";
import { Browser } from "../../src/browser/browser.ts";
import * as input from "../../src/browser/input.ts";
import { Tab } from "../../src/browser/tab.ts";
import { appsHost } from "./approvals.ts";
import { eventually, sharing } from "./hands.ts";

/** What MCP Apps gives a page that asks for nothing. */
const POLICY = "default-src 'none'; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'; " +
  "img-src 'self' data:; connect-src 'none'; frame-src 'none'";
const signal = new AbortController().signal;
export const WIDE = 720;

/** Declares tests that share a server and a chat. Each gets both. */
export function sharingChat(defaults) {
  let chat;
  Deno.test.afterAll(() => chat?.[Symbol.asyncDispose]());
  const shared = sharing(() => ({ client: appsHost(), env: { ODOO_MCP_ALLOW_JS: "1" } }), defaults);
  return (name, body, options) =>
    shared(name, async (hands) => await body(chat ??= await Chat.open(hands), hands), options);
}

export class Chat {
  static async open(hands) {
    const chat = Object.assign(new Chat(), { hands, tools: (await hands.client.listTools()).tools });
    const source = fileURLToPath(new URL("chat_page.ts", import.meta.url));
    chat.script = await run([
      Deno.execPath(),
      "bundle",
      "--quiet",
      "--platform",
      "browser",
      "--format",
      "iife",
      source,
    ]);
    chat.server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => chat.serve(request));
    chat.browser = await Browser.launch({ headless: true }, signal);
    const tab = chat.tab = await Tab.attach(chat.browser, await chat.browser.blankTab());
    await tab.channel.send("Page.enable");
    await tab.load(`http://127.0.0.1:${chat.server.addr.port}/`, signal);
    await eventually("the chat loads", () => chat.top(() => "host" in globalThis).catch(() => false), 30_000);
    await chat.resize(WIDE);
    return chat;
  }

  async serve(request) {
    const { pathname, searchParams } = new URL(request.url);
    const headers = { "Content-Type": "text/html" };
    if (request.method === "POST") {
      await this.hold?.promise;
      const answer = this.hands.client[pathname.slice(1)](await request.json());
      return Response.json(await answer.then((result) => ({ result }), ({ message }) => ({ error: message })));
    }
    if (pathname === "/chat.js") return new Response(this.script);
    if (pathname !== "/card") return new Response('<!doctype html><body><script src="/chat.js"></script>', { headers });
    const [{ text, mimeType }] = (await this.hands.client.readResource({ uri: searchParams.get("uri") })).contents;
    assert.equal(mimeType, "text/html;profile=mcp-app");
    return new Response(text, { headers: { ...headers, "Content-Security-Policy": POLICY } });
  }

  top(work, ...args) {
    return this.tab.evaluate(`(${work})(...${JSON.stringify(args)})`, signal);
  }

  /** `work` gets the card's document. */
  inCard(work, ...args) {
    return this.tab.evaluate(`(${work})(frames[0].document, ...${JSON.stringify(args)})`, signal);
  }

  texts(selector) {
    return this.inCard((card, all) => [...card.querySelectorAll(all)].map((el) => el.innerText), selector);
  }

  /** Each label with its value. A no-break space comes as a space. */
  facts(selector = "dl:not(.totals) > div") {
    return this.#cells(selector);
  }

  /** The cells of each row, the headings first. */
  rows() {
    return this.#cells(".scroll tr");
  }

  #cells(selector) {
    const read = (card, all) =>
      [...card.querySelectorAll(all)].map((el) =>
        [...el.children].map((cell) => cell.innerText.replace(/\u00a0/g, " "))
      );
    return this.inCard(read, selector);
  }

  async shows(pattern, selector = "main") {
    let text;
    await eventually(pattern, async () => pattern.test(text = (await this.texts(selector)).join("\n")), 60_000)
      .catch(() => assert.fail(`${pattern} is not in: ${text}`));
  }

  /** Calls a tool as the model does, and hosts its card. */
  async call(name, args, { dropsMeta = false } = {}) {
    await this.top((uri) => host(uri, "light"), this.tools.find((tool) => tool.name === name)._meta.ui.resourceUri);
    await this.shows(/Loading/);
    const result = await this.hands.call(name, args);
    const sent = {
      content: result.content,
      isError: Boolean(result.error),
      _meta: dropsMeta ? undefined : result.card,
    };
    await this.top(
      (args, sent) => bridge.sendToolInput({ arguments: args }).then(() => bridge.sendToolResult(sent)),
      args,
      sent,
    );
    await this.shows(/^(?!Loading)/);
    return result;
  }

  fits() {
    let gap;
    const measure = (card) => card.defaultView.innerHeight - card.documentElement.offsetHeight;
    return eventually("the frame fits", async () => Math.abs(gap = await this.inCard(measure)) <= 1)
      .catch(() => assert.fail(`The frame is ${gap} pixels higher than the card.`));
  }

  async click(text) {
    await this.fits();
    const point = await this.inCard((card, text) => {
      const el = [...card.querySelectorAll("a, button")].find((el) => el.innerText === text);
      el.scrollIntoView({ block: "center", inline: "center" });
      const [inner, outer] = [el, card.defaultView.frameElement].map((el) => el.getBoundingClientRect());
      return { x: outer.x + inner.x + inner.width / 2, y: outer.y + inner.y + inner.height / 2 };
    }, text);
    await input.click(this.tab, point, signal);
  }

  focused() {
    return this.inCard((card) => card.activeElement.innerText);
  }

  boxes(selector) {
    const read = (card, all) => [...card.querySelectorAll(all)].map((el) => el.getBoundingClientRect().toJSON());
    return this.inCard(read, selector);
  }

  /** Presses Tab until that control has the focus. */
  async tabTo(text) {
    for (let presses = 0; await this.focused() !== text; presses++) {
      assert.ok(presses < 60, `Tab does not reach ${text}`);
      for (const type of ["rawKeyDown", "keyUp"]) {
        await this.tab.channel.send("Input.dispatchKeyEvent", { type, key: "Tab", windowsVirtualKeyCode: 9 });
      }
    }
  }

  async key(text) {
    await this.tabTo(text);
    await input.press(this.tab, "Enter", signal);
  }

  resize(width) {
    const metrics = { width, height: 1400, deviceScaleFactor: 1, mobile: false };
    return this.tab.channel.send("Emulation.setDeviceMetricsOverride", metrics);
  }

  /** Checks the card in both themes and in a narrow chat. With CARD_PICTURES, they are saved in that folder. */
  async look(name) {
    for (const [theme, width] of [["dark", WIDE], ["dark", 320], ["light", WIDE]]) {
      await this.resize(width);
      await this.top((theme) => {
        document.documentElement.style.colorScheme = theme;
        bridge.setHostContext({ theme });
      }, theme);
      const brightness = (card) => parseInt(getComputedStyle(card.querySelector("main")).backgroundColor.slice(4));
      await eventually(`the ${theme} theme`, async () => (await this.inCard(brightness) > 128) === (theme === "light"));
      await this.fits();
      assert.ok(
        await this.inCard(({ documentElement: root }) => root.scrollWidth <= root.clientWidth),
        `${name} overflows`,
      );
      const folder = Deno.env.get("CARD_PICTURES");
      if (!folder) continue;
      const clip = { x: 0, y: 0, width, height: await this.top(() => document.body.offsetHeight + 16), scale: 1 };
      const { data } = await this.tab.channel.send("Page.captureScreenshot", { clip });
      await Deno.writeFile(`${folder}/${name}-${width < WIDE ? "narrow" : theme}.png`, Buffer.from(data, "base64"));
    }
  }

  async [Symbol.asyncDispose]() {
    this.hold?.resolve();
    await this.browser.close();
    await this.server.shutdown();
  }
}
