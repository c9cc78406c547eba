/** The server behind `odoo-hands call`: one session, until it is disconnected or has been idle for long. */
import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import type { Invocation } from "../../core/config.ts";
import { Failure, messageOf } from "../../core/failure.ts";
import { idleMsOf } from "../../core/http_options.ts";
import { Pipeline } from "../../odoo/session/pipeline.ts";
import { Session } from "../../odoo/session/session.ts";
import { findTool, jobFor } from "../../tools/catalog.ts";
import { prepare } from "../prepare.ts";
import { interrupted } from "../signals.ts";
import { withCandidates } from "./help.ts";
import {
  addressOf,
  type CallReply,
  type CallRequest,
  connectTo,
  firstLine,
  READY,
  settingsOf,
  stemOf,
} from "./socket.ts";

class SessionServer {
  readonly ended = Promise.withResolvers<void>();
  readonly pipeline: Pipeline;
  readonly listener = createServer((socket) => this.#answer(socket.on("error", () => {})).catch(console.error));
  readonly #idleMs: number;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly invocation: Invocation) {
    const session = new Session(invocation.config);
    session.client.name = "call";
    if (session.config.toolsets.includes("testing")) session.record();
    this.pipeline = new Pipeline(session);
    this.pipeline.onCallEnd = () => this.#renew();
    this.#idleMs = idleMsOf(invocation.flags["idle-timeout"]);
    this.#renew();
  }

  #renew(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.pipeline.isBusy || this.ended.resolve(), this.#idleMs);
  }

  /** A call that asks for another Odoo, or for a guard that this session lacks, must not be made here. */
  #refusalOf({ tool, settings }: CallRequest): string | undefined {
    const own = settingsOf(this.invocation);
    const other = tool !== "disconnect" && Object.keys(settings).find((name) => settings[name] !== own[name]);
    if (other) {
      return `This session was started with another setting of ${other}. End it with "call disconnect", or name another with --session.`;
    }
    try {
      if (tool !== "disconnect") findTool(tool, this.invocation.config, false);
    } catch (error) {
      return withCandidates(error);
    }
  }

  async #answer(socket: Socket): Promise<void> {
    const line = await firstLine(socket);
    if (!line) return;
    const request: CallRequest = JSON.parse(line);
    const { tool, args } = request;
    const reply = (answer: CallReply): Promise<unknown> => once(socket.end(`${JSON.stringify(answer)}\n`), "finish");
    const refusal = this.#refusalOf(request);
    if (refusal) return void await reply({ refusal });
    const gone = new AbortController();
    const leave = (): void => gone.abort();
    socket.once("end", leave).once("close", leave);
    const isLast = tool === "disconnect";
    if (isLast) this.listener.close();
    try {
      const config = { ...this.invocation.config, ...isLast && { toolsets: ["ui" as const] } };
      const { body } = await this.pipeline.submit({
        ...jobFor(tool, args, config),
        cancelled: gone.signal,
        mayComeAgain: true,
      });
      socket.off("end", leave).off("close", leave);
      if (!gone.signal.aborted) await reply({ body });
    } finally {
      socket.destroy();
      if (isLast) this.ended.resolve();
    }
  }
}

/** Two first calls may come at once, and only one of their servers may take the socket. @returns whether this one has. */
async function listenAlone({ listener }: SessionServer, stem: string): Promise<boolean> {
  const lock = await Deno.open(`${stem}.lock`, { create: true, write: true, mode: 0o600 });
  try {
    await lock.lock(true);
    if (await connectTo(stem)) return false;
    await once(listener.listen(await addressOf(stem, { isNew: true })), "listening");
    if (Deno.build.os !== "windows") await Deno.chmod(`${stem}.sock`, 0o600);
    return true;
  } catch (error) {
    throw new Failure("unreachable", `Cannot listen at ${stem}.sock: ${messageOf(error)}`);
  } finally {
    lock.close();
  }
}

export async function serveSession(invocation: Invocation): Promise<number> {
  prepare(invocation.config);
  const server = new SessionServer(invocation);
  const isListening = await listenAlone(server, stemOf(invocation.flags.session ?? "default"));
  console.log(READY);
  if (isListening) await Promise.race([server.ended.promise, interrupted()]);
  if (server.listener.listening) server.listener.close();
  await server.pipeline.close();
  return 0;
}
