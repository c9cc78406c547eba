/** Why a field, button or tab of the open form is hidden, read-only or required. */
import type { FieldOwner } from "../../../../profiles/profile.ts";
import type { Explanation, GroupRestriction } from "../../../../profiles/screens.ts";
import { allNamed, bestTier, distinctBy, type Named } from "../../../core/matching.ts";
import { isDenial } from "../../client/rpc.ts";
import { shownValue } from "../../screen/display.ts";
import type { Screen } from "../../screen/screen.ts";
import { accessCauses } from "./access.ts";
import type { Cause, Explained } from "./cause.ts";
import { groupCause } from "./groups.ts";

const UNREADABLE = "A group may hide it, but this user may not read the view's groups. Ask again as an administrator.";

/** The answer for a name that fits nothing: the names there are, and why that list may be incomplete. */
export interface Miss {
  seen: Named[];
  doubt?: string;
}

function causesIn({ conditions }: Explanation): Cause[] {
  return conditions.map(({ effect, values, ...rest }) => ({
    effect,
    cause: rest.condition ? "condition" : "view",
    ...rest,
    values: values &&
      Object.fromEntries(Object.entries(values).map(([name, value]) => [name, shownValue(value as never)])),
  }));
}

/** The parts of the view before Odoo took out those of other groups. Only an administrator may read that. */
async function restrictionsOf(screen: Screen, layer: number): Promise<GroupRestriction[] | undefined> {
  const id = await screen.profile.viewId(layer);
  const answer = id ? await screen.orm.attempt(screen.orm.capabilities.access.wholeArch(id)) : "<form/>";
  const { arch = answer } = Object(answer);
  return typeof arch === "string" ? await screen.profile.restrictions(arch) : undefined;
}

async function groupCauses(screen: Screen, restrictions: GroupRestriction[]): Promise<Cause[]> {
  const causes = await Promise.all(
    restrictions.flatMap(({ groups }) => groups).map((xmlids) => groupCause(screen, xmlids)),
  );
  return causes.filter((cause) => cause !== undefined);
}

async function modelFields(screen: Screen, model: string): Promise<Named[]> {
  const fields = await screen.orm.call<Record<string, { string: string }>>(model, "fields_get", [], {
    attributes: ["string"],
  });
  return Object.entries(fields).map(([name, { string }]) => ({ name, label: string }));
}

/** A field that is kept for some groups is not even listed for the others. Odoo tells only when it is read. */
async function fieldDenial(screen: Screen, model: string, name: string): Promise<Cause[]> {
  const answer = /^\w+$/.test(name) &&
    await screen.orm.attempt({ model, method: "search_read", args: [[], [name]], kwargs: { limit: 1 } });
  return isDenial(answer) ? [{ effect: "hidden", cause: "group", message: answer.message }] : [];
}

/** What makes a field that is on the screen read-only, when no condition of its own does. */
async function lockCauses(screen: Screen, owner: FieldOwner, name: string): Promise<Cause[]> {
  const { model, id, fields = [] } = await screen.profile.form(owner) ?? {};
  if (!model || !fields.some((field) => field.name === name && field.readonly)) return [];
  const denials = await accessCauses(screen, model, id, ["write"]);
  if (denials.length) return denials.map((cause) => ({ ...cause, effect: "readonly" }));
  const message = `The ${owner.row ? "list" : "form"} around it cannot be edited.`;
  return [{ effect: "readonly", cause: "view", message }];
}

export async function explainPart(screen: Screen, owner: FieldOwner, text: string): Promise<Explained | Miss> {
  const model = (await screen.profile.form(owner))?.model;
  if (!model) return { seen: [] };
  const parts = await screen.profile.explanations(owner);
  const named = allNamed(text, parts);
  const places = bestTier(named, ({ kind }) => kind === "field", () => true);
  const shown = places.filter(({ conditions }) => conditions.every(({ effect }) => effect !== "hidden"))
    .toSorted((a, b) => a.conditions.length - b.conditions.length)[0];
  if (shown) {
    const { kind, name, label } = shown;
    const isFree = kind === "field" && shown.conditions.every(({ effect }) => effect !== "readonly");
    return { kind, name, label, causes: [...causesIn(shown), ...isFree ? await lockCauses(screen, owner, name) : []] };
  }
  const [restrictions, fields] = [await restrictionsOf(screen, owner.layer), await modelFields(screen, model)];
  const [field] = allNamed(text, fields);
  const restricted = restrictions &&
    (allNamed(text, restrictions).length || !field
      ? allNamed(text, restrictions)
      : restrictions.filter(({ name }) => name === field.name));
  const byGroup = await groupCauses(screen, restricted ?? []);
  const hiding = places.flatMap(causesIn).filter(({ effect }) => effect === "hidden");
  // A view often keeps a hidden copy of a field for its own conditions, which is not why a person cannot see it.
  const causes = [...byGroup, ...hiding.filter(({ cause }) => cause === "condition")];
  if (!causes.length && !field) causes.push(...await fieldDenial(screen, model, text));
  const subject = places[0] ?? restricted?.[0] ??
    (field || causes.length ? { kind: "field" as const, name: field?.name ?? text, label: "" } : undefined);
  if (!subject) return { seen: [...parts, ...restrictions ?? []], doubt: restrictions ? undefined : UNREADABLE };
  if (!causes.length) {
    causes.push(...hiding);
    if (!restrictions) causes.push({ effect: "hidden", cause: "unknown", message: UNREADABLE });
    else if (!hiding.length) causes.push({ effect: "hidden", cause: "view", message: "This view does not have it." });
  }
  return {
    kind: subject.kind,
    name: subject.name,
    label: subject.label || field?.label,
    causes: distinctBy(causes, JSON.stringify),
  };
}
