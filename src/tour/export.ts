/** The recording as files: a tour with its test, a scenario, or a report. */
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { extname } from "node:path";
import type { TourDialect } from "../../profiles/tours/dialects.ts";
import type { Version } from "../../profiles/versions.ts";
import { badArgument, Failure } from "../core/failure.ts";
import { outputPath, writeOutput } from "../core/output_path.ts";
import { terse } from "../core/result.ts";
import type { Step } from "../core/step.ts";
import { MOST_STEPS, type Recording } from "../odoo/recording/recording.ts";
import type { Session } from "../odoo/session/session.ts";
import { reportHtml } from "./report.ts";
import { scenarioText } from "./scenario/write.ts";
import { type Tour, tourOf } from "./tour_text.ts";

export interface ExportRequest {
  name: string;
  format?: keyof typeof FORMATS;
  module?: string;
}

/** A recording has its origin from its first step on. */
type WithOrigin = Recording & Required<Pick<Recording, "origin">>;

interface Export {
  files: Record<string, string | AsyncIterable<string>>;
  said?: Record<string, unknown>;
  warnings?: string[];
}

/** A name as Python, JavaScript and every file system take it. */
export function identifier(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const word = plain.replace(/[^a-z\d]+/g, "_").replace(/^_|_$/g, "");
  if (word && word.length <= 100 && !/[\\/]/.test(name)) return word;
  return badArgument("Give a name of up to 100 Latin letters and digits, such as confirm_order, and no path.");
}

/** Four bytes each, these still fit the 255 that a file system allows. */
const LONGEST_NAME = 50;

/** The file name for any title, in the title's own script. One that had to be cut, or has no letters, ends in a hash. */
export function fileNameOf(title: string): string {
  const plain = title.normalize("NFKD").replace(/(?<=\p{Script=Latin})\p{M}+/gu, "").normalize("NFC").toLowerCase();
  const word = plain.replace(/\ufe0f/g, "").replace(/[^\p{L}\p{M}\p{N}]+/gu, "_").replace(/^_|_$/g, "");
  // Windows keeps some names for its devices.
  if (word && Buffer.byteLength(word) <= 4 * LONGEST_NAME && !/^(con|prn|aux|nul|(com|lpt)\d)$/.test(word)) return word;
  const hash = createHash("sha256").update(title).digest("hex").slice(0, 8);
  return `${[...word].slice(0, LONGEST_NAME).join("") || "recording"}_${hash}`;
}

export function dialectOf({ capabilities: { tours }, name }: Version): TourDialect {
  if (tours) return tours;
  const cure = `Use export_tour with format "scenario", and replay that with odoo-hands run.`;
  throw new Failure("unsupported", `There are no tours for Odoo ${name}. ${cure}`);
}

/** With `deadEnds`, a recording in which every call failed will do. */
export function recordingOf({ recording }: Session, deadEnds = false): WithOrigin {
  if (recording?.origin && (deadEnds ? recording.evidence : recording).steps.length) return recording as WithOrigin;
  throw new Failure("not_found", "Nothing has been recorded yet. Take the steps first.");
}

export function recordedTour(recording: Recording, dialect: TourDialect): Tour {
  const tour = tourOf(recording, dialect);
  if (tour.count) return tour;
  throw new Failure("unsupported", `A tour can express none of the steps. Use format "scenario".`, {
    steps: tour.gaps,
  });
}

const inAddon = (name: string): string => `static/tests/tours/${name}.js`;
export const tourFile = (name: string): string => `tours/${inAddon(name)}`;
export const testFile = (name: string): string => `tours/tests/test_${name}.py`;

function tour(recording: WithOrigin, name: string, { module = "my_module" }: ExportRequest): Export {
  if (!/^[a-z_]\w*$/i.test(module)) throw new Failure("bad_argument", "module is the name of your addon's folder.");
  const { version, account } = recording.origin;
  const dialect = dialectOf(version);
  const { url, steps, count, gaps, warnings } = recordedTour(recording, dialect);
  const manifest = dialect.manifest(`${module}/${inAddon(name)}`);
  return {
    files: {
      [tourFile(name)]: dialect.file(module, name, steps),
      [testFile(name)]: dialect.test(name, url, account.login),
      [`tours/${name}.manifest.txt`]: `${manifest}\n`,
    },
    said: terse({ steps: count, manifest, init: `from . import test_${name}`, not_expressed: gaps }),
    warnings,
  };
}

/** The text of a scenario file, the variables that a replay has to be given, and what its reader should know. */
export function scenarioOf(
  recording: Recording,
  title: string,
): { text: string; variables: string[]; warnings: string[] } {
  recording.maskAgain();
  const { steps, variables } = recording;
  const all = JSON.stringify(steps.map(({ args }) => args));
  const needed = [...variables.names].filter((variable) => all.includes(`\${${variable}}`));
  const ifUsed = (alias?: string | null): string | null => alias && all.includes(`\${${alias}.`) ? alias : null;
  const used = (made: Step["made"] = {}): Step["made"] =>
    Object.fromEntries(
      Object.entries(made).map(([model, aliases]) => [model, aliases.map(ifUsed)] as const)
        .filter(([, aliases]) => aliases.some(Boolean)),
    );
  const text = scenarioText({
    name: title,
    variables: Object.fromEntries(needed.map((variable) => [variable, null])),
    steps: steps.map(({ tool, args, as, made, fails, words }) => ({
      tool,
      args,
      fails,
      as: ifUsed(as) ?? undefined,
      made: used(made),
      comment: words,
    })),
  });
  const warnings = steps.flatMap(({ caveats }, index) => caveats.map((caveat) => `Step ${index + 1}: ${caveat}.`));
  return { text, variables: needed, warnings };
}

function scenario(recording: Recording, name: string, request: ExportRequest): Export {
  const { text, variables, warnings } = scenarioOf(recording, request.name);
  return {
    files: { [`scenarios/${name}.yaml`]: text },
    said: terse({ steps: recording.steps.length, variables }),
    warnings,
  };
}

function report(
  { evidence: { steps, omitted }, origin }: WithOrigin,
  name: string,
  { name: title }: ExportRequest,
): Export {
  const { url, version, account: { db, login, context } } = origin;
  const timeZone = context.tz || Intl.DateTimeFormat().resolvedOptions().timeZone;
  return {
    files: {
      [`reports/${name}.html`]: reportHtml({ title, url, db, login, version: version.name, timeZone, steps, omitted }),
    },
    said: { steps: steps.length },
  };
}

export const FORMATS = { tour, scenario, report };

export async function exportRecording(session: Session, request: ExportRequest): Promise<Record<string, unknown>> {
  const { format = "tour" } = request;
  const name = format === "tour" ? identifier(request.name) : fileNameOf(request.name);
  await session.watcher.pause();
  const { connection } = session.connector;
  if (format === "tour" && connection) dialectOf(connection.version);
  const recording = recordingOf(session, format === "report");
  recording.maskAgain();
  const { files, said, warnings = [] } = FORMATS[format](recording, name, request);
  const paths = Object.keys(files).map((path) => outputPath(session.config.outputDir, path, extname(path)));
  for (const [index, content] of Object.values(files).entries()) await writeOutput(paths[index], content);
  if (format === "tour") session.exportedTours.set(paths[0], files[tourFile(name)] as string);
  if (recording.isFull) warnings.push(`The recording stopped at ${MOST_STEPS} steps.`);
  return { files: paths, ...said, ...terse({ warnings }) };
}
