/** Groups, by the names that a person finds them under. */
import { DEVELOPER_GROUP } from "../../../../profiles/access.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause } from "./cause.ts";

/** The id of the record with that xmlid, if it is one of `model`. */
export async function idOfXmlid({ orm }: Screen, model: string, xmlid: string): Promise<number | undefined> {
  const [module, ...name] = xmlid.split(".");
  const found = await orm.attempt<[string, number]>(orm.capabilities.access.resolveXmlid(module, name.join(".")));
  return Array.isArray(found) && found[0] === model && found[1] || undefined;
}

export async function groupNames(screen: Screen, ids: number[]): Promise<string[]> {
  const developer = await idOfXmlid(screen, "res.groups", DEVELOPER_GROUP);
  const groups = await screen.orm.read<{ id: number; display_name: string }>("res.groups", ids, ["display_name"]);
  return groups.map(({ id, display_name }) => id === developer ? "Developer mode" : display_name);
}

async function isMember(screen: Screen, xmlid: string): Promise<boolean> {
  return await screen.profile.hasGroup(xmlid) &&
    (xmlid !== DEVELOPER_GROUP || Boolean(await screen.profile.debugMode()));
}

/** What keeps this user from a part of a view that is for these groups, if anything. */
export async function groupCause(screen: Screen, xmlids: string[]): Promise<Cause | undefined> {
  const named = (xmlids: string[]): Promise<string[]> =>
    Promise.all(xmlids.map(async (xmlid) => {
      const id = await idOfXmlid(screen, "res.groups", xmlid);
      return id ? `${(await groupNames(screen, [id]))[0]} (${xmlid})` : xmlid;
    }));
  const own = async (xmlids: string[]): Promise<string[]> => {
    const memberships = await Promise.all(xmlids.map((xmlid) => isMember(screen, xmlid)));
    return xmlids.filter((_, index) => memberships[index]);
  };
  const shutOut = await own(xmlids.filter((xmlid) => xmlid.startsWith("!")).map((xmlid) => xmlid.slice(1)));
  if (shutOut.length) return { effect: "hidden", cause: "group", groups: await named(shutOut), excluded: true };
  const allowed = xmlids.filter((xmlid) => !xmlid.startsWith("!"));
  if (allowed.length && !(await own(allowed)).length) {
    return { effect: "hidden", cause: "group", groups: await named(allowed) };
  }
}
