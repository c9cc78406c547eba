/** Running the programs that the set-up needs. */

export function say(message: string): void {
  console.error(`• ${message}`);
}

export const isRoot = Deno.uid() === 0;

export async function exists(path: string): Promise<boolean> {
  return await Deno.stat(path).then(() => true, () => false);
}

/** What a command prints. @throws with that output when it fails. */
export async function run(
  [program, ...args]: string[],
  { input, ...options }: Deno.CommandOptions & { input?: string } = {},
): Promise<string> {
  const stdin = input === undefined ? "null" : "piped";
  const child = new Deno.Command(program, { args, stdin, stdout: "piped", stderr: "piped", ...options }).spawn();
  // A command that ends without reading its input is judged by its exit code.
  if (input !== undefined) new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { success, stdout, stderr } = await child.output();
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!success) throw new Error(`${program} ${args.slice(0, 4).join(" ")} failed:\n${(out + err).slice(-3_000)}`);
  return out.trim();
}

export function succeeds(command: string[]): Promise<boolean> {
  return run(command).then(() => true, () => false);
}

/** Says what is going on, and every ten seconds that it still is. */
export async function withProgress<T>(message: string, work: () => Promise<T>): Promise<T> {
  say(message);
  const start = Date.now();
  const timer = setInterval(() => console.error(`  … ${Math.round((Date.now() - start) / 1000)} s`), 10_000);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

export function freePort(): number {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** Asks a server that is starting until it answers. */
export async function untilUp(what: string, isUp: () => Promise<boolean>, seconds: number): Promise<void> {
  for (const end = Date.now() + seconds * 1000; !await isUp();) {
    if (Date.now() > end) throw new Error(`${what} did not come up within ${seconds} s.`);
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
}
