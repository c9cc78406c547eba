import { posix, win32 } from "node:path";
import type { Variables } from "../core/config.ts";
import { Failure, unlessThrows } from "../core/failure.ts";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_APPS = [
  "Google\\Chrome\\Application\\chrome.exe",
  "Chromium\\Application\\chrome.exe",
  "Microsoft\\Edge\\Application\\msedge.exe",
];

/** Where Chromium, Chrome and Edge are installed on `os`, the likeliest first. */
export function browserPlaces(os: string, variables: Variables, commands: string[] = COMMANDS): string[] {
  const variable = (name: string): string | undefined =>
    Object.entries(variables).find(([key]) => key.toUpperCase() === name)?.[1];
  if (os === "windows") {
    const roots = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((name) => variable(name) ?? []);
    return WINDOWS_APPS.flatMap((app) => roots.map((root) => win32.join(root, app)));
  }
  const folders = [...variable("PATH")?.split(":").filter(Boolean) ?? []];
  const onPath = commands.flatMap((command) => folders.map((folder) => posix.join(folder, command)));
  if (os !== "darwin" || commands !== COMMANDS) return onPath;
  const roots = ["/Applications", `${variable("HOME")}/Applications`];
  return [...MAC_APPS.flatMap((app) => roots.map((root) => `${root}/${app}.app/Contents/MacOS/${app}`)), ...onPath];
}

/**
 * The browser to launch: the one asked for, by path or as a command, else the system's.
 * @throws `browser_lost` when there is none.
 */
export function findBrowser(asked?: string): string {
  const { os } = Deno.build;
  const variables = Deno.env.toObject();
  const places = asked
    ? [asked, ...os === "windows" ? [] : browserPlaces(os, variables, [asked])]
    : browserPlaces(os, variables);
  const found = places.find((path) => unlessThrows(() => Deno.statSync(path).isFile));
  if (found) return found;
  const cause = asked ? `There is no browser at ${asked}.` : "No Chromium, Chrome or Edge was found.";
  throw new Failure("browser_lost", `${cause} Install one (Debian: apt install chromium) or pass --browser PATH.`);
}
