/** Why a field, button or tab of the open form is hidden, read-only or required. */
import type { Holder } from "../../../profiles/profile.ts";
import type { Explanation, Gate } from "../../../profiles/screens.ts";
import { allNamed, bestTier, type Named } from "../../core/matching.ts";
import { shownValue } from "../display.ts";
import { fieldsOf } from "../fields/locate.ts";
import { attempt } from "../orm.ts";
import { isDenial } from "../rpc.ts";
import type { Screen } from "../screen.ts";
import { accessCauses } from "./access.ts";
import type { Cause, Verdict } from "./cause.ts";
import { groupCause } from "./groups.ts";

const UNREADABLE = "A group may hide it, but this user may not read the view's groups. Ask again as an administrator.";

/** All that a name which fits nothing could have been, and why that may not be all. */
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

const distinct = (
  causes: Cause[],
): Cause[] => [...new Map(causes.map((cause) => [JSON.stringify(cause), cause])).values()];

/** The parts of the view before Odoo took out those of other groups. Only an administrator may read that. */
async function gatesOf(screen: Screen, layer: number): Promise<Gate[] | undefined> {
  const id = await screen.look.viewId(layer);
  const arch = id ? await attempt<string>(screen, "ir.ui.view", "get_combined_arch", [[id]]) : "<form/>";
  return typeof arch === "string" ? await screen.look.gates(arch) : undefined;
}

async function groupCauses(screen: Screen, gates: Gate[]): Promise<Cause[]> {
  const causes = await Promise.all(gates.flatMap(({ groups }) => groups).map((xmlids) => groupCause(screen, xmlids)));
  return causes.filter((cause) => cause !== undefined);
}

async function modelFields(screen: Screen, model: string): Promise<Named[]> {
  const fields = await screen.call<Record<string, { string: string }>>(model, "fields_get", [], {
    attributes: ["string"],
  });
  return Object.entries(fields).map(([name, { string }]) => ({ name, label: string }));
}

/** A field that is kept for some groups is not even listed for the others. Odoo tells only when it is read. */
async function fieldDenial(screen: Screen, model: string, name: string): Promise<Cause[]> {
  const answer = /^\w+$/.test(name) && await attempt(screen, model, "search_read", [[], [name]], { limit: 1 });
  return isDenial(answer) ? [{ effect: "hidden", cause: "group", message: answer.message }] : [];
}

/** What makes a field that is on the screen read-only, when no condition of its own does. */
async function lockCauses(screen: Screen, holder: Holder, name: string): Promise<Cause[]> {
  if (!(await fieldsOf(screen, holder)).some((field) => field.name === name && field.readonly)) return [];
  const { model, id } = (await screen.look.form(holder))!;
  const denials = await accessCauses(screen, model!, id, ["write"]);
  if (denials.length) return denials.map((cause) => ({ ...cause, effect: "readonly" }));
  return [{
    effect: "readonly",
    cause: "view",
    message: `The ${holder.row ? "list" : "form"} around it cannot be edited.`,
  }];
}

export async function explainPart(screen: Screen, holder: Holder, text: string): Promise<Verdict | Miss> {
  const model = (await screen.look.form(holder))?.model;
  if (!model) return { seen: [] };
  const parts = await screen.look.explanations(holder);
  const named = allNamed(text, parts);
  const places = bestTier(named, ({ kind }) => kind === "field", () => true);
  const shown = places.filter(({ conditions }) => conditions.every(({ effect }) => effect !== "hidden"))
    .toSorted((a, b) => a.conditions.length - b.conditions.length)[0];
  if (shown) {
    const { kind, name, label } = shown;
    const isFree = kind === "field" && shown.conditions.every(({ effect }) => effect !== "readonly");
    return { kind, name, label, causes: [...causesIn(shown), ...isFree ? await lockCauses(screen, holder, name) : []] };
  }
  const [gates, fields] = [await gatesOf(screen, holder.layer), await modelFields(screen, model)];
  const [field] = allNamed(text, fields);
  const gated = gates &&
    (allNamed(text, gates).length || !field ? allNamed(text, gates) : gates.filter(({ name }) => name === field.name));
  const byGroup = await groupCauses(screen, gated ?? []);
  const hiding = places.flatMap(causesIn).filter(({ effect }) => effect === "hidden");
  // A view often keeps a hidden copy of a field for its own conditions, which is not why a person cannot see it.
  const causes = [...byGroup, ...hiding.filter(({ cause }) => cause === "condition")];
  if (!causes.length && !field) causes.push(...await fieldDenial(screen, model, text));
  const subject = places[0] ?? gated?.[0] ??
    (field || causes.length ? { kind: "field" as const, name: field?.name ?? text, label: "" } : undefined);
  if (!subject) return { seen: [...parts, ...gates ?? []], doubt: gates ? undefined : UNREADABLE };
  if (!causes.length) {
    if (!gates) causes.push(...hiding, { effect: "hidden", cause: "unknown", message: UNREADABLE });
    else {causes.push(
        ...hiding.length
          ? hiding
          : [{ effect: "hidden", cause: "view", message: "This view does not have it." } as const],
      );}
  }
  return { kind: subject.kind, name: subject.name, label: subject.label || field?.label, causes: distinct(causes) };
}
