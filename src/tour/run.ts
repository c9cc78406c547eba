/** Which tour `run_tour` means. */
import { join } from "node:path";
import type { TourDialect } from "../../profiles/tours/dialects.ts";
import { Failure } from "../core/failure.ts";
import { type Data, terse } from "../core/result.ts";
import type { Screen } from "../odoo/screen/screen.ts";
import type { Session } from "../odoo/session/session.ts";
import { runInEngine } from "./engine.ts";
import { dialectOf, identifier, recordedTour, recordingOf, testFile, tourFile } from "./export.ts";

export interface RunRequest {
  name?: string;
  steps_js?: string;
}

const OWN_NAME = "odoo_hands_tour";

function requireJs({ config }: Session, what: string): void {
  if (config.allowJs) return;
  const cure = "A person can allow it by starting odoo-hands with ODOO_MCP_ALLOW_JS=1.";
  throw new Failure("forbidden", `${what} is JavaScript that would run in the page. ${cure}`);
}

const read = (path: string): Promise<string | undefined> => Deno.readTextFile(path).catch(() => undefined);

/** Runs an exported tour. One that this client did not export, or that was edited since, may hold any script. */
async function runFile(
  screen: Screen,
  session: Session,
  dialect: TourDialect,
  name: string,
): Promise<number | undefined> {
  const { outputDir } = session.config;
  const path = join(outputDir, tourFile(name));
  const text = await read(path);
  if (text === undefined) return undefined;
  if (session.exportedTours.get(path) !== text) {
    requireJs(session, `${path} was written or edited elsewhere, and`);
  }
  const test = await read(join(outputDir, testFile(name)));
  const url = test?.match(dialect.urlInTest)?.[1] ?? dialect.home;
  return await runInEngine(screen, dialect, { name, url, outputDir, script: dialect.served(text) });
}

export async function runTour(screen: Screen, session: Session, { name, steps_js }: RunRequest): Promise<Data> {
  const { outputDir } = session.config;
  const dialect = dialectOf(screen.connection.version);
  const own = (url: string, steps: string): Promise<number> =>
    runInEngine(screen, dialect, {
      name: OWN_NAME,
      outputDir,
      url,
      script: dialect.served(dialect.file("odoo_hands", OWN_NAME, steps)),
    });
  if (steps_js !== undefined) {
    requireJs(session, "steps_js");
    return { steps: await own(screen.tab.url, `(${steps_js.trim().replace(/;$/, "")}\n)`) };
  }
  if (name) {
    const steps = await runFile(screen, session, dialect, identifier(name));
    return { steps: steps ?? await runInEngine(screen, dialect, { name, url: dialect.home, outputDir }) };
  }
  const { url, steps, gaps, warnings } = recordedTour(recordingOf(session), dialect);
  const count = await own(url, steps).catch((error) => {
    if (error instanceof Failure) error.details.not_expressed = gaps;
    throw error;
  });
  return terse({ steps: count, not_expressed: gaps, warnings });
}
