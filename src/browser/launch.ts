import { spawn } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { until } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";
import { findBrowser } from "./find.ts";

export interface LaunchOptions {
  browser?: string;
  userDataDir?: string;
  headless: boolean;
}

export interface BrowserProcess {
  webSocketUrl: string;
  /** Resolves once the process has gone, and its throwaway profile with it. */
  exited: Promise<void>;
  kill(): void;
}

const THROWAWAY = "odoo-hands-profile-";

const FLAGS = [
  // Nothing is sent on the pipe. The browser exits when it closes, so it ends with us even on SIGKILL.
  "--remote-debugging-pipe",
  "--remote-debugging-port=0",
  "--window-size=1440,1000",
  "--no-first-run",
  "--no-default-browser-check",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-component-extensions-with-background-pages",
  "--disable-default-apps",
  "--disable-sync",
  "--disable-quic",
  "--disable-breakpad",
  "--disable-dev-shm-usage",
  "--disable-back-forward-cache",
  "--disable-smooth-scrolling",
  "--disable-features=Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,PaintHolding",
  // Odoo renders on animation frames, which a window in the background would not get.
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
];
const THROWAWAY_FLAGS = ["--disable-extensions", "--password-store=basic", "--use-mock-keychain"];

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code !== "ESRCH";
  }
}

async function remove(folder: string): Promise<void> {
  await Deno.remove(folder, { recursive: true }).catch(() => {});
}

/** A server that was killed outright leaves its profile behind, with a login in it. */
async function removeOrphanedProfiles(): Promise<void> {
  for await (const { name } of Deno.readDir(tmpdir())) {
    const owner = name.startsWith(THROWAWAY) ? parseInt(name.slice(THROWAWAY.length)) : NaN;
    if (owner > 0 && !isRunning(owner)) await remove(join(tmpdir(), name));
  }
}

function startFailure(path: string, stderr: string, { userDataDir, headless }: LaunchOptions): Failure {
  const cure = userDataDir
    ? `The profile ${userDataDir} may be in use: close the browser that has it, or pass another --user-data-dir.`
    : `Pass another --browser${headless ? "" : ", or --headless if there is no display"}.`;
  const lastLines = stderr.trim().split("\n").slice(-2).join(" ");
  return new Failure("browser_lost", `The browser ${path} did not start. ${cure} ${lastLines}`.trim());
}

/** @throws `browser_lost` when there is no browser, or it does not start. */
export async function launch(options: LaunchOptions, signal: AbortSignal): Promise<BrowserProcess> {
  const path = findBrowser(options.browser);
  const profile = options.userDataDir ?? await Deno.makeTempDir({ prefix: `${THROWAWAY}${Deno.pid}-` });
  const args = [
    ...FLAGS,
    `--user-data-dir=${profile}`,
    ...options.userDataDir ? [] : THROWAWAY_FLAGS,
    ...options.headless ? ["--headless", "--disable-gpu"] : [],
    ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
    "about:blank",
  ];
  // Deno adds `env` to our own environment, so our variables are emptied and not just left out.
  const env = Object.fromEntries(
    Object.entries(process.env).map(([name, value]) => [name, name.startsWith("ODOO_") ? "" : value]),
  );
  const child = spawn(path, args, { env, stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
  const listening = Promise.withResolvers<string>();
  let stderr = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    const url = (stderr + text).match(/DevTools listening on (ws:\S+)\s/)?.[1];
    if (url) listening.resolve(url);
    stderr = (stderr + text).slice(-2000);
  });
  const exited = new Promise<void>((resolve) => {
    child.once("exit", () => resolve()).once("error", (error) => {
      stderr = error.message;
      resolve();
    });
  }).then(async () => {
    listening.reject(startFailure(path, stderr, options));
    if (!options.userDataDir) await remove(profile);
  });
  const kill = (): void => void child.kill("SIGKILL");
  removeOrphanedProfiles().catch(() => {});
  try {
    return { webSocketUrl: await until(listening.promise, signal), exited, kill };
  } catch (error) {
    kill();
    throw error;
  }
}
