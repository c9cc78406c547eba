/** Access rights and record rules. */
import { rightsQuery } from "../../../../profiles/versions.ts";
import { inDebugMode, ROUTES, rulesIn } from "../../../../profiles/wire.ts";
import { terse } from "../../../core/result.ts";
import { otherCompanyOf } from "../../actions/companies.ts";
import { asAnswer, isDenial } from "../../client/rpc.ts";
import type { Screen } from "../../screen/screen.ts";
import { attempt } from "../orm_call.ts";
import type { Cause } from "./cause.ts";

export const OPERATIONS = ["read", "write", "create", "unlink"];

/** Time to put the session back, which has to happen also when the call was cancelled. */
const RESTORE_MS = 5_000;

/** Odoo names the rules to blame only in developer mode, which any internal user may enter. */
async function blamedRules(screen: Screen, model: string, args: unknown[]): Promise<string[]> {
  const { rpc } = screen.connection;
  const [mode, context] = [await screen.profile.debugMode(), await screen.context()];
  const params = { model, method: "check_access_rule", args, kwargs: { context } };
  try {
    const answer = await rpc.post(inDebugMode(ROUTES.call, "1"), params, screen.signal).catch(asAnswer);
    return isDenial(answer) ? rulesIn(answer.message) : [];
  } finally {
    await rpc.post(inDebugMode(ROUTES.session, mode), {}, AbortSignal.timeout(RESTORE_MS));
  }
}

/** Odoo's refusal names the groups that have the right. */
async function lackingRight(screen: Screen, model: string, operation: string): Promise<Cause | undefined> {
  const [method, args] = rightsQuery(screen.connection.version, operation);
  if (await screen.call(model, method, args)) return undefined;
  const refusal = await attempt(screen, model, "check_access_rights", [operation]);
  const groups = isDenial(refusal) ? [...refusal.message.matchAll(/^\s+- (.+)$/gm)].map(([, name]) => name) : [];
  return { effect: "denied", cause: "access_right", model, operation, ...terse({ groups }) };
}

async function brokenRule(screen: Screen, model: string, id: number, operation: string): Promise<Cause | undefined> {
  const args = [[id], operation];
  if (!isDenial(await attempt(screen, model, "check_access_rule", args))) return undefined;
  const rules = await blamedRules(screen, model, args);
  const message = !rules.length && "Odoo does not tell this user which rule.";
  return { effect: "denied", cause: "record_rule", model, operation, ...terse({ rules, message }) as object };
}

export async function accessCauses(
  screen: Screen,
  model: string,
  id: number | undefined,
  operations: string[],
): Promise<Cause[]> {
  const company = id && await otherCompanyOf(screen, model, id);
  if (company) {
    return [{ effect: "denied", cause: "company", message: `It belongs to "${company}": use switch_company.` }];
  }
  const causes: Cause[] = [];
  for (const operation of operations) {
    const cause = await lackingRight(screen, model, operation) ??
      (id && operation !== "create" ? await brokenRule(screen, model, id, operation) : undefined);
    if (cause) causes.push(cause);
    // Nothing else can be done with what cannot be read.
    if (cause && operation === "read") break;
  }
  return causes;
}
