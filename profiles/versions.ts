/** Which profile drives which Odoo. */
import { Failure } from "../src/core/failure.ts";

const PROFILES = { odoo8: 8, odoo16: 16, odoo17: 17, odoo18: 18, odoo19: 19 } as const;

export type ClientProfile = keyof typeof PROFILES;

export interface Version {
  /** As the server gives it, such as `saas~17.2`. */
  name: string;
  profile: ClientProfile;
  /** Set when the profile was written for another version. */
  caveat?: string;
}

/** @throws `unsupported` for a version that no profile can drive. */
export function versionOf(serverVersion: string): Version {
  const [, major, minor] = (serverVersion.match(/(\d+)\.(\d+)/) ?? []).map(Number);
  const known = Object.entries(PROFILES) as [ClientProfile, number][];
  const [profile, written] = known.find(([, version]) => version === major) ?? known.at(-1)!;
  if (!(major >= written)) {
    const list = known.map(([, version]) => version).join(", ");
    throw new Failure("unsupported", `Odoo ${serverVersion} is not supported. These are: ${list}, and newer ones.`);
  }
  if (major === written && minor === 0) return { name: serverVersion, profile };
  const caveat =
    `Odoo ${serverVersion} has no profile of its own: ${profile} is the nearest, and some screens may differ`;
  return { name: serverVersion, profile, caveat };
}

export const majorOf = ({ profile }: Version): number => PROFILES[profile];

/** The method that tells whether the user has a right on a model, with its arguments. */
export function rightsQuery(version: Version, operation: string): [string, unknown[]] {
  return majorOf(version) < 18 ? ["check_access_rights", [operation, false]] : ["has_access", [[], operation]];
}

/** The field that holds a menu's groups, and the one that holds all of a group's users. */
export function groupFields(version: Version): { ofMenu: string; members: string } {
  return majorOf(version) < 19
    ? { ofMenu: "groups_id", members: "users" }
    : { ofMenu: "group_ids", members: "all_user_ids" };
}
