/** A browser and an Odoo with demo data: the one in `.env`, else Docker's, else Debian's. */
import { findBrowser } from "../../src/browser/find.ts";
import { readEnvFile } from "../../src/core/config.ts";
import { install } from "./apt.ts";
import { startDebianOdoos, type StartedOdoo } from "./debian_odoo.ts";
import { run, say, succeeds, untilUp, withProgress } from "./shell.ts";
import { DEMO, type Template } from "./templates.ts";

export type Variables = Record<string, string>;

async function startDockerOdoo(port: string): Promise<StartedOdoo> {
  const message = "Starting Odoo and PostgreSQL with Docker (stop them with: docker compose down)";
  await withProgress(message, () => run(["docker", "compose", "up", "--detach"]));
  return { url: `http://127.0.0.1:${port}`, db: "odoo" };
}

async function findOdoos(
  stack: AsyncDisposableStack,
  templates: Template[],
  meanwhile: () => Promise<void>,
): Promise<Promise<Variables>[]> {
  const given = Object.entries({ ...readEnvFile(undefined), ...Deno.env.toObject() })
    .filter(([name, value]) => name.startsWith("ODOO_") && value);
  const variables = Object.fromEntries(given) as Variables;
  if (variables.ODOO_URL) {
    say(`Using the Odoo at ${variables.ODOO_URL}`);
    return [meanwhile().then(() => variables)];
  }
  const hasDocker = await succeeds(["docker", "info"]) && await succeeds(["docker", "compose", "version"]);
  const started = hasDocker
    ? [meanwhile().then(() => startDockerOdoo(variables.ODOO_PORT ?? "8069"))]
    : await startDebianOdoos(stack, templates, meanwhile);
  const answers = (url: string): Promise<boolean> =>
    fetch(`${url}/web/login`).then(async (reply) => Boolean(await reply.text()) && reply.ok, () => false);
  return started.map(async (starting) => {
    const { url, db, variables } = await starting;
    await withProgress("Waiting for Odoo", () => untilUp("Odoo", () => answers(url), hasDocker ? 900 : 120));
    return { ...variables, ODOO_URL: url, ODOO_DB: db, ODOO_LOGIN: "admin", ODOO_PASSWORD: "admin" };
  });
}

/**
 * Runs `work` with the variables that lead to each Odoo once it is up, stops what was started for it, and exits with its code.
 * Debian's Odoo is started once for each of the `templates`. One that is given, or Docker's, is used alone and as it is.
 */
export async function withEnvironment(
  work: (odoos: Promise<Variables>[]) => Promise<number>,
  templates: Template[] = [DEMO],
  meanwhile: () => Promise<void> = () => Promise.resolve(),
): Promise<never> {
  const stack = new AsyncDisposableStack();
  const exit = (code: number): Promise<never> => stack.disposeAsync().then(() => Deno.exit(code));
  Deno.addSignalListener("SIGINT", () => exit(130));
  try {
    try {
      findBrowser();
    } catch {
      await install(["chromium", "fonts-dejavu-core"]);
    }
    return await exit(await work(await findOdoos(stack, templates, meanwhile)));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    return await exit(2);
  }
}
