/** The folder that a browser of ours keeps its profile in, and the certificates that it trusts there. */
import type { X509Certificate } from "node:crypto";
import { createHash } from "node:crypto";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { unlessThrows } from "../core/failure.ts";

const THROWAWAY = "odoo-hands-profile-";
const LONGEST_WRAPPER = 20_000;

/** The folder that a snap shares with us, if the browser is one. Its /tmp is its own. */
export function snapFolder(path: string): string | undefined {
  // On Ubuntu, /usr/bin/chromium-browser is a script that starts the snap.
  const script = unlessThrows(() => Deno.statSync(path).size < LONGEST_WRAPPER && Deno.readTextFileSync(path)) || "";
  const name = `${path} ${script}`.match(/\/snap\/bin\/([\w-]+)/)?.[1];
  return name && join(homedir(), "snap", name, "common");
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as { code?: string }).code !== "ESRCH";
  }
}

export async function removeProfile(folder: string): Promise<void> {
  await Deno.remove(folder, { recursive: true }).catch(() => {});
}

/** A server that was killed outright leaves its profile behind, with a login in it. */
async function removeOrphans(dir: string): Promise<void> {
  for await (const { name } of Deno.readDir(dir)) {
    const owner = name.startsWith(THROWAWAY) ? parseInt(name.slice(THROWAWAY.length)) : NaN;
    if (owner > 0 && !isRunning(owner)) await removeProfile(join(dir, name));
  }
}

export async function throwawayProfile(dir: string = tmpdir()): Promise<string> {
  await Deno.mkdir(dir, { recursive: true });
  removeOrphans(dir).catch(() => {});
  return await Deno.makeTempDir({ dir, prefix: `${THROWAWAY}${Deno.pid}-` });
}

/** Those that were added to the system's store. On Linux, Chromium does not read it. */
async function addedAuthorities(): Promise<string[]> {
  if (Deno.build.os !== "linux") return [];
  const { getCACertificates } = await import("node:tls");
  const [system, known] = (["system", "bundled"] as const)
    .map((store) => new Set(getCACertificates(store).map((pem) => pem.replace(/-+[A-Z ]+-+|\s/g, ""))));
  return [...system.difference(known)];
}

/** Sets the preference behind Chrome's CACertificates policy, under which names and dates are checked as ever. */
export async function trustInProfile(profile: string, certificates: X509Certificate[]): Promise<void> {
  const ca_certificates = [...certificates.map(({ raw }) => raw.toString("base64")), ...await addedAuthorities()];
  const path = join(profile, "Default", "Preferences");
  const preferences = unlessThrows(() => JSON.parse(Deno.readTextFileSync(path))) ?? {};
  if (String(preferences.certificates?.ca_certificates ?? "") === String(ca_certificates)) return;
  preferences.certificates = { ...preferences.certificates, ca_certificates };
  await Deno.mkdir(join(profile, "Default"), { recursive: true });
  await Deno.writeTextFile(path, JSON.stringify(preferences), { mode: 0o600 });
}

/** Chromium reads no host from a common name, so a site's own certificate with only that is accepted by its key. */
export function keyFlags(certificates: X509Certificate[], hostname: string | undefined): string[] {
  const keys = certificates.filter((own) => !own.subjectAltName && hostname && own.checkHost(hostname))
    .map(({ publicKey }) =>
      createHash("sha256").update(publicKey.export({ type: "spki", format: "der" })).digest("base64")
    );
  return keys.length ? [`--ignore-certificate-errors-spki-list=${keys.join()}`] : [];
}
