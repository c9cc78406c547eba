/** `odoo-hands call`: one tool call, made by a server that stays in the background. This part has to start quickly. */
import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { text } from "node:stream/consumers";
import type { Invocation } from "../../core/config.ts";
import { badArgument, Failure, messageOf } from "../../core/failure.ts";
import { ownProgram } from "../own_program.ts";
import { type CallReply, type CallRequest, connectTo, firstLine, READY, settingsOf, stemOf } from "./socket.ts";

/** With these the call never reached Odoo, or lost it. */
const NOT_RUN = ["unreachable", "browser_lost", "login_failed", "second_factor"];

/** The call's own arguments are not passed on, since the list of processes would show them for as long as it lives. */
async function startServer({ flags }: Invocation, stem: string): Promise<void> {
  const given = Object.entries(flags).flatMap(([name, value]) =>
    [value].flat().map((one) => one === true ? `--${name}` : `--${name}=${one}`)
  );
  const [program, ...args] = [...ownProgram(), "call", "--serve", ...given];
  const log = openSync(`${stem}.log`, "w", 0o600);
  const server = spawn(program, args, { detached: true, windowsHide: true, stdio: ["ignore", "pipe", log] });
  closeSync(log);
  server.on("error", () => {}).unref();
  if (server.stdout && await firstLine(server.stdout) === READY) return;
  throw new Failure(
    "unreachable",
    `The session's server did not start. ${await Deno.readTextFile(`${stem}.log`)}`.trim(),
  );
}

async function argumentsIn(json = "{}"): Promise<unknown> {
  const given = json === "-" ? await text(Deno.stdin.readable) : json;
  try {
    return JSON.parse(given.trim() || "{}");
  } catch (error) {
    // The parser's own message quotes the text, which may hold a password.
    const place = messageOf(error).match(/ at position \d+/)?.[0] ?? "";
    return badArgument(
      `The arguments are not JSON${place}. Write '{"path": "Sales"}' in single quotes, or give - and pipe them in.`,
    );
  }
}

/** @returns 0 for `ok`, 1 for a refusal, and 2 if the call could not be made. */
export async function call([tool, json, ...others]: string[], invocation: Invocation): Promise<number> {
  const { flags, help } = invocation;
  if (flags.serve) return await (await import("./server.ts")).serveSession(invocation);
  if (!tool || help || flags.skill) return (await import("./help.ts")).printHelp(tool, invocation);
  if (others.length) badArgument("call takes a tool and one JSON object. Put that in single quotes.");
  const request: CallRequest = { tool, args: await argumentsIn(json), settings: settingsOf(invocation) };
  const stem = stemOf(flags.session ?? "default");
  let socket = await connectTo(stem);
  if (!socket && tool === "disconnect") return console.log('{"ok":true}') ?? 0;
  if (!socket) socket = await startServer(invocation, stem).then(() => connectTo(stem));
  socket?.write(`${JSON.stringify(request)}\n`);
  const line = socket && await firstLine(socket);
  if (!line) {
    throw new Failure(
      "unreachable",
      "The session's server went away, and may have done a part of this. The next call starts a new one.",
    );
  }
  const { body, refusal }: CallReply = JSON.parse(line);
  if (!body) return badArgument(String(refusal));
  console.log(JSON.stringify(body));
  return body.ok ? 0 : NOT_RUN.includes(Object(body.error).code) ? 2 : 1;
}
