/** One shell on this machine or over ssh, for the length of a call. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { Waiters } from "../core/deadline.ts";
import { Failure, messageOf } from "../core/failure.ts";
import type { Target } from "../core/hosts.ts";
import { sshConfigText } from "../core/ssh_config.ts";
import { type Output, quote, type Shell, withArguments } from "./shell.ts";

/** Scripts come on standard input, so no password is on a command line. Closing it ends all their processes. */
const READER = "{ cat; kill -TERM -$$; } | { sh; kill -TERM -$$; }";

const SSH_OPTIONS = [
  "BatchMode=yes",
  "ConnectTimeout=15",
  "ClearAllForwardings=yes",
  "ForwardAgent=no",
  "RemoteCommand=none",
  "RequestTTY=no",
].flatMap((option) => ["-o", option]);

export class Machine implements Shell, AsyncDisposable {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #waiters = new Waiters();
  readonly #mark = crypto.randomUUID();
  readonly #configCopy?: string;
  #out = "";
  #err = "";
  #hasEnded = false;
  #last: Promise<unknown> = Promise.resolve();

  constructor(readonly target: Target, hostFile: string | undefined, readonly signal: AbortSignal) {
    const { host, port } = target;
    const text = host && hostFile && sshConfigText(hostFile);
    // ssh refuses a byte order mark and UTF-16, so it reads a plain copy.
    if (text !== undefined) Deno.writeTextFileSync(this.#configCopy = Deno.makeTempFileSync(), text);
    const flags = [...SSH_OPTIONS, ...this.#configCopy ? ["-F", this.#configCopy] : [], ...port ? [`-p${port}`] : []];
    const [program, ...args] = host
      ? ["ssh", ...flags, "--", host, `exec sh -c ${quote(READER)}`]
      : ["sh", "-c", READER];
    // With no terminal and no askpass, a jump host cannot prompt either.
    const env = { ...Deno.env.toObject(), SSH_ASKPASS_REQUIRE: "never" };
    const child = this.#child = spawn(program, args, { detached: true, env });
    const end = (): void => {
      this.#hasEnded = true;
      this.#waiters.notify();
    };
    child.on("close", end).on("error", (error) => {
      this.#err += `Cannot start ${program}: ${messageOf(error)}`;
      end();
    });
    child.stdin?.on("error", () => {});
    child.stderr?.setEncoding("utf8").on("data", (text) => this.#err += text);
    child.stdout?.setEncoding("utf8").on("data", (text) => {
      this.#out += text;
      this.#waiters.notify();
    });
  }

  /** @throws `unreachable` when the shell cannot be had, or the signal's reason. */
  run(script: string, ...args: string[]): Promise<Output> {
    const answer = this.#last.then(() => this.#ask(withArguments(script, args)));
    this.#last = answer.catch(() => {});
    return answer;
  }

  async #ask(script: string): Promise<Output> {
    const mark = this.#mark;
    this.signal.throwIfAborted();
    this.#out = "";
    this.#child.stdin?.write(
      `printf ${mark}; { err=$( (eval ${quote(script)}) 2>&1 >&3 </dev/null ); } 3>&1; ` +
        `printf '${mark}%s${mark}%s${mark}.' "$?" "$err"\n`,
    );
    const isAnswered = (): boolean => this.#out.endsWith(`${mark}.`) && this.#out.split(mark).length === 5;
    await this.#waiters.when(() => isAnswered() || this.#hasEnded, this.signal);
    if (!isAnswered()) {
      const { host } = this.target;
      const cure = host ? ` "ssh ${host}" has to work without a prompt: with a key and a known host key.` : "";
      throw new Failure("unreachable", `No shell on ${host ?? "this machine"}: ${this.#err.trim()}${cure}`);
    }
    const [, out, code, err] = this.#out.split(mark);
    return { code: Number(code), out, err: err.trim() };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const { pid, stdin, stdout, stderr } = this.#child;
    try {
      if (pid && !this.#hasEnded) Deno.kill(-pid, "SIGTERM");
    } catch {
      // It has ended by itself.
    }
    for (const stream of [stdin, stdout, stderr]) stream?.destroy();
    if (this.#configCopy) await Deno.remove(this.#configCopy);
  }
}
