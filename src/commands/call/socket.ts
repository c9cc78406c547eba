/** Where the server of a named session listens, and the one line each way that a call is. */
import { connect, type Socket } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Invocation } from "../../core/config.ts";
import { badArgument } from "../../core/failure.ts";
import { VERSION } from "../../core/version.ts";

export interface CallRequest {
  tool: string;
  args: unknown;
  /** The flags and variables that the caller has, which the server must share. */
  settings: Record<string, string>;
}

/** `refusal` is set where the call was not made. */
export interface CallReply {
  body?: Record<string, unknown>;
  refusal?: string;
}

/** What a session was started with. A later call may leave any of it out, but not give it otherwise. */
export function settingsOf({ flags, environment, inFile }: Invocation): CallRequest["settings"] {
  const { session: _, serve: __, "env-file": ___, ...given } = flags;
  const variables = Object.entries({ ...inFile, ...environment }).filter(([name, value]) =>
    name.startsWith("ODOO_") && value
  );
  return Object.fromEntries([
    ["the version of odoo-hands", VERSION],
    ...Object.entries(given).map(([name, value]) => [`--${name}`, String(value)]),
    ...variables,
  ]);
}

/** A server prints this once a server listens for its session. */
export const READY = "ready";

/** The start of the paths of a session's files, in a folder that only this user can enter. */
export function stemOf(session: string): string {
  if (!/^\w[\w.-]{0,39}$/.test(session)) badArgument("--session takes up to 40 letters, digits, _, - and dots.");
  const folder = join(homedir(), ".odoo-hands", "sessions");
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (Deno.build.os !== "windows") Deno.chmodSync(folder, 0o700);
  return join(folder, session);
}

/** Windows has pipes in place of socket files. Any user can list those, so a file in our folder says which is ours. */
export async function addressOf(stem: string, { isNew = false } = {}): Promise<string> {
  const file = `${stem}.sock`;
  if (isNew) await Deno.remove(file).catch(() => {});
  if (Deno.build.os !== "windows") return file;
  if (isNew) await Deno.writeTextFile(file, `\\\\.\\pipe\\odoo-hands-${crypto.randomUUID()}`);
  return await Deno.readTextFile(file).catch(() => file);
}

/** Gives nothing if no server listens there. */
export async function connectTo(stem: string): Promise<Socket | undefined> {
  const address = await addressOf(stem);
  return await new Promise((resolve) => {
    const socket = connect(address, () => resolve(socket)).on("error", () => resolve(undefined));
  });
}

/** Gives nothing if the stream ends before a line does. */
export function firstLine(stream: NodeJS.ReadableStream): Promise<string | undefined> {
  let text = "";
  return new Promise((resolve) => {
    stream.setEncoding("utf8").on("close", () => resolve(undefined)).on("data", (chunk: string) => {
      const end = chunk.indexOf("\n");
      if (end >= 0) resolve(text + chunk.slice(0, end));
      text += chunk;
    });
  });
}
