// The three ways in which a person answers.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { quote } from "../../src/diagnostics/shell.ts";
import { RUN } from "./hands.ts";
import { count, create, unique } from "./odoo.ts";

/** A record to delete: a new contact, unless one is given. */
export async function doomed(model = "res.partner", id = undefined) {
  const name = unique("Doomed");
  id ??= await create(model, { name });
  const request = { model, ids: [id], reason: "A duplicate" };
  return { id, name, request, exists: async () => Boolean(await count(model, [["id", "=", id]])) };
}

const client = (capabilities) => new Client({ name: "tests", version: "1" }, { capabilities });

export const appsHost = () =>
  client({ extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } } });

export const YES = { action: "accept", content: { approve: true } };
export const NO = { action: "accept", content: { approve: false } };

/** A client that gives the `answers` in turn, and keeps what it was `asked`. */
export function asker() {
  const person = Object.assign(client({ elicitation: {} }), { answers: [], asked: [] });
  person.setRequestHandler(ElicitRequestSchema, ({ params }) => {
    person.asked.push(params);
    const answer = person.answers.shift();
    return typeof answer === "function" ? answer() : answer;
  });
  return person;
}

/** Runs `odoo-hands approve` on a pseudo-terminal, and types the answer once it is asked for. */
export async function atTerminal(hands, id, answer, env = {}) {
  const command = [Deno.execPath(), ...RUN, "approve", id].map(quote).join(" ");
  const options = { env: { ...hands.env, ...env }, cwd: hands.folder, stdin: "piped", stdout: "piped" };
  const child = new Deno.Command("script", { args: ["-qec", command, "/dev/null"], ...options }).spawn();
  const keys = child.stdin.getWriter();
  let out = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    const wasAsked = out.includes("Enter: skip");
    out += text;
    if (wasAsked || !out.includes("Enter: skip")) continue;
    await keys.write(new TextEncoder().encode(`${typeof answer === "function" ? await answer() : answer}\r`));
  }
  await keys.close().catch(() => {});
  return { code: (await child.status).code, out };
}

export async function pending(hands, tool, args) {
  const result = await hands.call(tool, args);
  assert.deepEqual([result.ok, result.approval?.status, result.error], [false, "pending", undefined], result.text_);
  return Object.defineProperty(result, "id", { value: result.approval.id });
}

export const byCard = ({ id, card }, approve) => ["odoo_approval_decide", { id, token: card.token, approve }];
