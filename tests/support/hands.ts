// The bundled server, behind a real MCP client.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { browserFlags } from "./browser.ts";

export const BUNDLE = fileURLToPath(new URL("../../dist/odoo-hands.js", import.meta.url));
/** Runs the bundle with no way to load anything else. */
export const RUN = ["run", "-A", "--no-remote", "--no-npm", "--cached-only", BUNDLE];

export const tokens = (text) => encode(text).length;

export class Hands {
  /** Calls and tokens since the last `meter()`. */
  spent = { calls: 0, tokens: 0 };
  /** All that the server has said, on either stream. */
  transcript = "";

  static async start(
    { env = {}, args = [], bundle = BUNDLE, client = new Client({ name: "tests", version: "1" }) } = {},
  ) {
    const hands = new Hands();
    hands.folder = await Deno.realPath(await Deno.makeTempDir());
    hands.client = client;
    const transport = new StdioClientTransport({
      command: Deno.execPath(),
      args: [...RUN.with(-1, bundle), "--headless", ...browserFlags(), ...args],
      env: hands.env = { ...Deno.env.toObject(), ODOO_MCP_APPROVALS_DIR: `${hands.folder}/approvals`, ...env },
      cwd: hands.folder,
      stderr: "pipe",
    });
    transport.stderr.on("data", (chunk) => {
      hands.transcript += chunk;
      console.error(String(chunk));
    });
    await client.connect(transport);
    hands.pid = transport.pid;
    return hands;
  }

  meter() {
    return this.spent = { calls: 0, tokens: 0 };
  }

  /** The result's JSON. What every result promises is checked on the way. */
  async call(name, args = {}, options = {}) {
    const { content, isError = false, _meta } = await this.client.callTool({ name, arguments: args }, undefined, {
      timeout: 300_000,
      ...options,
    });
    const { text } = content[0];
    const result = JSON.parse(text);
    this.transcript += text + JSON.stringify(_meta ?? "");
    if (Deno.env.get("TEST_SHOW_CALLS")) console.log(`> ${name} ${JSON.stringify(args)}\n${text}`);
    this.spent.calls++;
    const size = tokens(text);
    this.spent.tokens += size;
    assert.ok(size <= 5000, `${name} answered with ${size} tokens`);
    assert.deepEqual([isError, result.ok], ["error" in result, !isError && !result.next]);
    return Object.defineProperties(result, {
      content: { value: content },
      text_: { value: text },
      card: { value: _meta },
    });
  }

  async ok(name, args, options) {
    const result = await this.call(name, args, options);
    assert.equal(result.ok, true, `${name} ${JSON.stringify(args)} → ${result.text_}`);
    return result;
  }

  async fails(code, name, args, options) {
    const result = await this.call(name, args, options);
    assert.equal(result.error?.code, code, `${name} ${JSON.stringify(args)} → ${result.text_}`);
    return result;
  }

  /** Leaves no dialog and no dirty form for the next test. */
  async tidy() {
    for (let tries = 0; tries < 4; tries++) {
      const { location = {} } = await this.call("where_am_i");
      if (!location.dialog && !location.dirty) return;
      if (!(await this.call("click_button", { name: location.dialog ? "close" : "discard" })).ok) break;
    }
    await this.call("disconnect");
  }

  async [Symbol.asyncDispose]() {
    await this.client.close();
    await Deno.remove(this.folder, { recursive: true });
  }
}

/** Declares tests that share one server, since logging in takes longer than most of them. */
export function sharing(options = () => ({}), defaults = {}) {
  let hands;
  Deno.test.afterAll(() => hands?.[Symbol.asyncDispose]());
  return (name, body, { ignore = false } = defaults) =>
    Deno.test({
      name,
      ignore,
      async fn() {
        hands ??= await Hands.start(await options());
        try {
          await body(hands);
        } finally {
          await hands.tidy();
        }
      },
    });
}

export function assertHas(list, pattern) {
  const texts = (list ?? []).map((item) => typeof item === "string" ? item : JSON.stringify(item));
  const found = texts.some((text) => typeof pattern === "string" ? text.includes(pattern) : pattern.test(text));
  assert.ok(found, `${pattern} is not in ${JSON.stringify(list)}`);
}

/** Waits for something outside the server, such as the end of a process. */
export async function eventually(what, condition, ms = 10_000) {
  for (const end = Date.now() + ms; !await condition();) {
    assert.ok(Date.now() < end, `never happened: ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
