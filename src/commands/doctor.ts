/** Checks the browser, Odoo and the login by using them, and says how to set a client up. */
import { MemoryJar } from "../browser/cookies.ts";
import { findBrowser } from "../browser/find.ts";
import type { Config } from "../core/config.ts";
import { Deadline } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";
import { addressOf, probe } from "../odoo/client/login.ts";
import { Pipeline } from "../odoo/session/pipeline.ts";
import { Session } from "../odoo/session/session.ts";
import { OdooTab } from "../odoo/tab/odoo_tab.ts";
import { jobFor } from "../tools/catalog.ts";
import { clientSettings, ownCommand, skillSetting } from "./clients.ts";

type Check = (session: Session, deadline: Deadline) => Promise<string>;

const browser: Check = async ({ config, journal }, { signal }) => {
  const odooTab = await OdooTab.open(config, { headless: true, isApart: false }, journal, signal);
  const { product } = await odooTab.browser.channel.send("Browser.getVersion");
  await odooTab.close();
  return `${product} at ${config.attach ?? findBrowser(config.browser)}`;
};

const odoo: Check = async ({ config }, deadline) => {
  const url = addressOf({}, config);
  deadline.waitingFor = `an answer from ${url.origin}`;
  const { name, profile, caveat } = await probe(url, new MemoryJar(), config, deadline.signal);
  return caveat ?? `${name} at ${url.origin}, profile ${profile}`;
};

const login: Check = async (session) => {
  const { body } = await new Pipeline(session).submit(jobFor("connect", { headless: true }, session.config));
  if (body.ok) return `${body.login} on database ${body.db}`;
  const { code, message, ...details } = body.error as Failure;
  throw new Failure(code, message, details);
};

async function passes(name: string, check: Check, session: Session): Promise<boolean> {
  using deadline = new Deadline(session.config.timeoutMs);
  try {
    console.log(`ok    ${name}: ${await check(session, deadline)}`);
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const candidates = error.details.candidates ? ` Candidates: ${[error.details.candidates].flat().join(", ")}.` : "";
    console.log(session.masker.text(`FAIL  ${name}: ${error.message}${candidates}`));
    if (error.details.setting) {
      console.log(`      The line for ${session.config.envFile ?? ".env"}: ${error.details.setting}`);
    }
    return false;
  }
}

export async function doctor(config: Config, flags: string[]): Promise<number> {
  const session = new Session({ ...config, toolsets: ["ui"] });
  const hasBrowser = await passes("browser", browser, session);
  // A browser with a profile may pass a gate that we cannot pass alone, so only the login can tell.
  const hasOdoo = config.attach || config.userDataDir || await passes("Odoo", odoo, session);
  const loggedIn = hasBrowser && hasOdoo && await passes("login", login, session);
  await session.connector.close();
  console.log(clientSettings(ownCommand(config, flags), Deno.build.os));
  console.log(skillSetting(Deno.build.os));
  return loggedIn ? 0 : 1;
}
