// For the tests that start Odoos of their own, which takes Odoo's program and a PostgreSQL. See docs/server.md.
import { eventually } from "./hands.ts";

/** The options of such a test. It is skipped only on request: where Odoo cannot be started, it fails. */
export const OWN_ODOO = { ignore: Deno.env.get("TEST_ODOO_COMMAND") === "none" };

export function setting(name) {
  const value = Deno.env.get(name);
  if (value) return value;
  throw new Error(
    `${name} is not set, and this test starts an Odoo of its own. Set the variables that docs/server.md lists, ` +
      "or skip such tests with TEST_ODOO_COMMAND=none.",
  );
}

export const odooCommand = () => JSON.parse(setting("TEST_ODOO_COMMAND"));

export function untilHealthy(port) {
  const answers = () =>
    fetch(`http://127.0.0.1:${port}/web/health`).then(
      async (reply) => Boolean(await reply.text()) && reply.ok,
      () => false,
    );
  return eventually("Odoo answers", answers, 180_000);
}
