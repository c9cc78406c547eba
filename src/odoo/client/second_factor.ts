/** The second step of a login, for a session whose password Odoo has accepted. */
import { setTimeout as sleep } from "node:timers/promises";
import { ROUTES, secondFactorForm } from "../../../profiles/wire.ts";
import { until } from "../../core/deadline.ts";
import { TOTP_MS, totpCode } from "../../core/totp.ts";
import type { Rpc } from "./rpc.ts";

/** The step of the last code that was made from each key. */
const lastSteps = new WeakMap<Uint8Array, number>();

/** Newer Odoos take each code once. They also take the one that comes next, and any later one has to be waited for. */
async function unusedCode(key: Uint8Array, signal: AbortSignal): Promise<string> {
  const step = Math.max(Math.floor(Date.now() / TOTP_MS), (lastSteps.get(key) ?? 0) + 1);
  lastSteps.set(key, step);
  await until(sleep(Math.max(0, (step - 1) * TOTP_MS - Date.now())), signal);
  return totpCode(key, step);
}

/** Sends the code, or one made from the key. @returns what `loggedIn` gives afterwards. */
export async function passSecondFactor<T>(
  rpc: Rpc,
  codeOrKey: string | Uint8Array,
  loggedIn: () => Promise<T | undefined>,
  signal: AbortSignal,
): Promise<T | undefined> {
  const page = await (await rpc.fetch(ROUTES.secondFactor, {}, signal)).text();
  const attempt = async (code: string): Promise<T | undefined> => {
    const headers = { "Content-Type": "application/x-www-form-urlencoded" };
    const body = String(secondFactorForm(page, code));
    await (await rpc.fetch(ROUTES.secondFactor, { method: "POST", headers, body }, signal)).bytes();
    return await loggedIn();
  };
  if (typeof codeOrKey === "string") return await attempt(codeOrKey);
  // Another process may have used the present code.
  return await attempt(await unusedCode(codeOrKey, signal)) ?? await attempt(await unusedCode(codeOrKey, signal));
}
