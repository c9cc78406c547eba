/** Which addon a line of code belongs to. This runs in the driver. */

/** The route that lists the installed addons, for any user. */
export const ADDONS_ROUTE = "/web/session/modules";

/** Every request passes through these, so they are seldom what is meant. */
const FRAMEWORK = ["base", "web", "rpc", "http_routing"];

export interface AddonFile {
  addon: string;
  /** From the addon's folder on. */
  file: string;
}

/** A folder above an addon may also have an addon's name, as /home/stock does. */
export function addonFileOf(path: string, installed: string[]): AddonFile | undefined {
  const parts = path.split(/[\\/]/);
  const library = parts.findLastIndex((part) => /^(odoo|openerp|(site|dist)-packages|python[\d.]+)$/.test(part));
  const places = [...parts.keys()].slice(0, -1).filter((at) => installed.includes(parts[at]));
  const at = places.findLast((at) => /addons$/.test(parts[at - 1] ?? "")) ??
    places.find((at) => at > library && !/-packages$/.test(parts[library] ?? ""));
  return at === undefined ? undefined : { addon: parts[at], file: parts.slice(at).join("/") };
}

/** Of frames with the innermost last, the innermost that is an addon's own. */
export function culpritAmong<Frame extends Partial<AddonFile>>(frames: Frame[]): Frame | undefined {
  // So does the `ir.http` of each addon that has one.
  return frames.findLast(({ addon, file }) => addon && !FRAMEWORK.includes(addon) && !file?.endsWith("/ir_http.py"));
}

/** The addon that a Python traceback blames: that of the failing QWeb template, else of the innermost frame. */
export function addonInTraceback(traceback: string, installed: string[]): string | undefined {
  const template = traceback.match(/^\s*(?:Template|Reference): (?:.*\()?(\w+)\.\w+/m)?.[1];
  if (template && installed.includes(template)) return template;
  const frames = [...traceback.matchAll(/File "([^"]+)", line/g)].map(([, path]) => ({
    ...addonFileOf(path, installed),
  }));
  return culpritAmong(frames)?.addon;
}

/** The places in Odoo's script bundles that a JavaScript stack names, the innermost first. */
export function bundleLinesIn(stack: string): { path: string; line: number }[] {
  return [...stack.matchAll(/(\/web\/(?:assets|content)\/[^\s:)]+\.js):(\d+):\d+/g)]
    .map(([, path, line]) => ({ path, line: Number(line) }));
}

/** In a bundle, a comment with its path comes before each file. */
export function addonAtLine(bundle: string, line: number): string | undefined {
  return bundle.split("\n", line).map((text) => text.match(/^;?\/\* \/?(\w+)\/static\//)?.[1]).findLast(Boolean);
}
