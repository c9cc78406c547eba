import { spawn } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import type { Access } from "../core/access.ts";
import { until } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";
import { proxyFlags } from "../core/proxy.ts";
import { findBrowser } from "./find.ts";
import { keyFlags, removeProfile, snapFolder, throwawayProfile, trustInProfile } from "./profile.ts";

export interface LaunchOptions {
  browser?: string;
  userDataDir?: string;
  headless: boolean;
  access?: Access;
}

export interface BrowserProcess {
  webSocketUrl: string;
  /** Where downloads have to land first, if the browser cannot write to every folder. */
  landing?: string;
  /** Resolves once the process has gone, and its throwaway profile with it. */
  exited: Promise<void>;
  kill(): void;
}

const FLAGS = [
  // Nothing is sent on the pipe. The browser exits when it closes, so it ends with us even on SIGKILL.
  "--remote-debugging-pipe",
  "--remote-debugging-port=0",
  "--window-size=1440,1000",
  // On Windows, Chrome under an administrator, and Edge, would otherwise end and start again as another process.
  "--do-not-de-elevate",
  "--edge-skip-compat-layer-relaunch",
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
  const [snap, { access }] = [snapFolder(path), options];
  const profile = options.userDataDir ?? await throwawayProfile(snap);
  if (access) await trustInProfile(profile, access.certificates);
  const args = [
    ...FLAGS,
    `--user-data-dir=${profile}`,
    ...options.userDataDir ? [] : THROWAWAY_FLAGS,
    ...access
      ? [...proxyFlags(access.proxies), ...keyFlags(access.certificates, URL.parse(access.origin ?? "")?.hostname)]
      : [],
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
    if (!options.userDataDir) await removeProfile(profile);
  });
  const kill = (): void => void child.kill("SIGKILL");
  try {
    return {
      webSocketUrl: await until(listening.promise, signal),
      landing: snap && join(profile, "landing"),
      exited,
      kill,
    };
  } catch (error) {
    kill();
    throw error;
  }
}
