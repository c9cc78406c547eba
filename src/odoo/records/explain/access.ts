/** Access rights and record rules. */
import { groupsIn, inDebugMode, isPlainRefusal, rulesIn } from "../../../../profiles/access.ts";
import { type OrmCall, ROUTES } from "../../../../profiles/wire.ts";
import { terse } from "../../../core/result.ts";
import { otherCompanyOf } from "../../actions/companies.ts";
import { asAnswer, isDenial, OdooError } from "../../client/rpc.ts";
import type { Screen } from "../../screen/screen.ts";
import type { Cause } from "./cause.ts";

export const OPERATIONS = ["read", "write", "create", "unlink"];

/** How long leaving developer mode may take. It has its own limit, since it must also happen after a cancel. */
const RESTORE_MS = 5_000;

/** Odoo names the rules to blame only in developer mode, which any internal user may enter. */
async function blamedRules(screen: Screen, check: OrmCall): Promise<string[]> {
  const { rpc } = screen.connection;
  const [mode, context] = [await screen.profile.debugMode(), await screen.orm.context()];
  const params = { ...check, kwargs: { context } };
  try {
    const answer = await rpc.post(inDebugMode(ROUTES.call, "1"), params, screen.signal).catch(asAnswer);
    return isDenial(answer) ? rulesIn(answer.message) : [];
  } finally {
    await rpc.post(inDebugMode(ROUTES.session, mode), {}, AbortSignal.timeout(RESTORE_MS));
  }
}

/** Odoo's refusal names the groups that have the right. */
async function lackingRight({ orm }: Screen, model: string, operation: string): Promise<Cause | undefined> {
  const { hasRight, checkRight } = orm.capabilities.access;
  if (await orm.send(hasRight(model, operation))) return undefined;
  const refusal = await orm.attempt(checkRight(model, operation));
  const groups = isDenial(refusal) ? groupsIn(refusal.message) : [];
  return { effect: "denied", cause: "access_right", model, operation, ...terse({ groups }) };
}

async function brokenRule(screen: Screen, model: string, id: number, operation: string): Promise<Cause | undefined> {
  const check = screen.orm.capabilities.access.checkRules(model, id, operation);
  const answer = await screen.orm.attempt(check);
  const isRefused = answer instanceof OdooError && isPlainRefusal(answer.exception);
  if (!isRefused && !isDenial(answer)) return undefined;
  const rules = await blamedRules(screen, check);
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
