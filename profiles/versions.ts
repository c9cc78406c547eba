/** Which profile drives which Odoo. */
import { Failure } from "../src/core/failure.ts";
import { CAPABILITIES, type Capabilities } from "./capabilities.ts";

export type ClientProfile = keyof typeof CAPABILITIES;

export interface Version {
  /** As the server gives it, such as `saas~17.2`. */
  name: string;
  profile: ClientProfile;
  capabilities: Capabilities;
  /** Set when the profile was written for another version. */
  caveat?: string;
}

const majorOf = (profile: ClientProfile): number => Number(profile.replace("odoo", ""));

/** @throws `unsupported` for a version that no profile can drive. */
export function versionOf(serverVersion: string): Version {
  const [, major, minor] = (serverVersion.match(/(\d+)\.(\d+)/) ?? []).map(Number);
  const profiles = Object.keys(CAPABILITIES) as ClientProfile[];
  const profile = profiles.find((profile) => majorOf(profile) === major) ?? profiles[profiles.length - 1];
  const written = majorOf(profile);
  if (!(major >= written)) {
    const list = profiles.map(majorOf).join(", ");
    throw new Failure("unsupported", `Odoo ${serverVersion} is not supported. These are: ${list}, and newer ones.`);
  }
  const version = { name: serverVersion, profile, capabilities: CAPABILITIES[profile] };
  const caveats = [
    (major !== written || minor !== 0) &&
    `Odoo ${serverVersion} has no profile of its own: ${profile} is the nearest, and some screens may differ`,
    version.capabilities.isUntried &&
    `odoo-hands has never been run on Odoo ${written}: it knows that version from its source alone`,
  ].filter(Boolean);
  return caveats.length ? { ...version, caveat: caveats.join("; ") } : version;
}
