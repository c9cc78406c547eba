/** The programs that the tests use beside Odoo and a browser. On Debian the missing ones are installed. */
import { messageOf } from "../../src/core/failure.ts";
import { install } from "../setup/apt.ts";
import { exists, say, succeeds } from "../setup/shell.ts";

/** Only a few tests need each, so the others run whether or not they can be had. */
const PROGRAMS = [
  { tests: "video", probe: ["ffprobe", "-version"], packages: ["ffmpeg"] },
  { tests: "ssh", probe: ["test", "-x", "/usr/sbin/sshd"], packages: ["openssh-server", "openssh-client"] },
  { tests: "server", probe: ["sh", "-c", "command -v supervisord"], packages: ["supervisor"] },
  { tests: "sites", probe: ["test", "-x", "/usr/sbin/nginx"], packages: ["nginx-light", "openssl"] },
  { tests: "PDF", probe: ["sh", "-c", "command -v wkhtmltopdf"], packages: ["wkhtmltopdf"] },
  { tests: "printing", probe: ["pdftotext", "-v"], packages: ["poppler-utils"] },
];

/** Call it before Odoo starts, which is when Odoo looks for wkhtmltopdf. */
export async function providePrograms(): Promise<void> {
  for (const { tests, probe, packages } of PROGRAMS) {
    if (await succeeds(probe)) continue;
    await install(packages, "").catch((error) => say(`The ${tests} tests will fail. ${messageOf(error)}`));
  }
}

/** Not the script in /usr/bin, which stays between the server and the browser's process. */
const HEADLESS_SHELL = "/usr/lib/chromium/chromium-headless-shell";

/** Chromium's headless shell, or nothing where it cannot be had: the tests then take longer in the system's browser. */
export async function quickestBrowser(): Promise<string> {
  if (!await exists(HEADLESS_SHELL)) await install(["chromium-headless-shell"]).catch(() => {});
  return await exists(HEADLESS_SHELL) ? HEADLESS_SHELL : "";
}
