/** A recording as one HTML file for a customer to read: no script, and nothing to fetch. */
import { Buffer } from "node:buffer";
import { clip } from "../core/budget.ts";
import type { Evidence, EvidenceStep, Setback } from "../core/evidence.ts";
import { unlessThrows } from "../core/failure.ts";
import { escapeHtml as escape } from "../core/values.ts";
import style from "./report.css" with { type: "text" };

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const ERROR_LABELS: Record<string, string> = {
  rpc: "Error from the Odoo server",
  http: "Error from the Odoo server",
  network: "Connection error",
  script: "Error in the page",
  download: "Failed download",
  warning: "Warning",
};

interface Notice {
  tone: "error" | "warning" | "refusal";
  label: string;
  message: string;
}

const SETBACKS: Record<Setback["kind"], Omit<Notice, "message">> = {
  refused: { tone: "error", label: "Odoo refused" },
  misstored: { tone: "error", label: "Odoo stored something else" },
  forbidden: { tone: "error", label: "Not allowed" },
  check: { tone: "error", label: "The check failed" },
  failed: { tone: "error", label: "Could not be done" },
  waiting: { tone: "warning", label: "Waiting for approval" },
  asked: { tone: "warning", label: "Stopped at a dialog" },
  expected: { tone: "refusal", label: "Odoo refused, as expected" },
};

function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Odoo knows zones that the runtime may not, and a user may have none. */
function knownZone(timeZone: string): string {
  return unlessThrows(() => new Intl.DateTimeFormat("en-GB", { timeZone }).resolvedOptions().timeZone) ?? "UTC";
}

function noticesOf({ errors, setback }: EvidenceStep): Notice[] {
  const notices = errors.map(({ kind, message }): Notice => ({
    tone: kind === "warning" ? "warning" : "error",
    label: ERROR_LABELS[kind] ?? "Error shown by Odoo",
    message,
  }));
  return setback ? [{ ...SETBACKS[setback.kind], message: setback.message }, ...notices] : notices;
}

/** What did not go through, ahead of the steps: Odoo's refusals, then the other errors, then the warnings. */
function overview({ steps }: Evidence): string {
  const rank = ({ tone, label }: Notice): number =>
    label === SETBACKS.refused.label ? 0 : ["refusal", "error", "warning"].indexOf(tone) + 1;
  const items = steps.flatMap((step, index) => noticesOf(step).map((notice) => ({ ...notice, number: index + 1 })))
    .sort((a, b) => rank(a) - rank(b))
    .map(({ tone, label, message, number }) =>
      `<p class="${tone}"><strong><a href="#step-${number}">Step ${number}</a>: ${label}</strong>${
        escape(clip(message, 300))
      }</p>`
    );
  return items.length ? `<nav>\n<h2>Refusals, errors and warnings</h2>\n${items.join("\n")}\n</nav>\n` : "";
}

function facts({ url, db, login, version, steps, omitted }: Evidence, timeZone: string): [string, string][] {
  const notices = steps.flatMap(noticesOf);
  const count = (tone: Notice["tone"]): number => notices.filter((notice) => notice.tone === tone).length;
  const [first, last] = [steps.at(0), steps.at(-1)];
  const date = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone });
  const all: [string, string | number | undefined][] = [
    ["Odoo", url],
    ["Database", db],
    ["User", login],
    ["Version", version],
    ["Date", first && date.format(first.at)],
    ["Time zone", first && timeZone],
    ["Total time", first && last && duration(last.at + last.ms - first.at)],
    ["Steps", steps.length],
    ["Later steps, not recorded", omitted || undefined],
    ["Errors", count("error")],
    ["Warnings", count("warning") || undefined],
    ["Expected refusals", count("refusal") || undefined],
  ];
  return all.filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]);
}

/** A page up to the end of its header. */
export function pageOpening(plainTitle: string, facts: [name: string, value: string][]): string {
  const title = escape(plainTitle);
  const list = facts.map(([name, value]) => `<div><dt>${name}</dt><dd>${escape(value)}</dd></div>`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>
${style}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<dl>
${list.join("\n")}
</dl>
</header>
`;
}

/** One picture that cannot be read does not cost the whole report. */
async function picture(step: EvidenceStep, number: number): Promise<string> {
  if (!step.picture) return "";
  const jpeg = await step.picture().catch(() => undefined);
  if (!jpeg?.length) return "<p>The screenshot of this step could not be read.</p>";
  const source = `data:image/jpeg;base64,${Buffer.from(jpeg).toString("base64")}`;
  return `<img alt="The screen after step ${number}" src="${source}">`;
}

async function section(step: EvidenceStep, number: number, clock: Intl.DateTimeFormat): Promise<string> {
  const changes = step.changes.map((line) => `<li>${escape(line)}</li>`).join("");
  const parts = [
    `<h2>${number}. ${escape(step.words)}</h2>`,
    `<p class="time">At ${clock.format(step.at)}, took ${duration(step.ms)}</p>`,
    ...noticesOf(step).map(({ tone, label, message }) =>
      `<p class="${tone}"><strong>${label}</strong>${escape(message)}</p>`
    ),
    changes && `<ul aria-label="What changed">${changes}</ul>`,
    await picture(step, number),
  ];
  return `<section id="step-${number}">\n${parts.filter(Boolean).join("\n")}\n</section>\n`;
}

/** The report in chunks. A step's picture is read only when its chunk is asked for. */
export async function* reportHtml(evidence: Evidence): AsyncGenerator<string> {
  const timeZone = knownZone(evidence.timeZone);
  const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium", timeZone });
  yield `${pageOpening(evidence.title, facts(evidence, timeZone))}${overview(evidence)}<main>\n`;
  for (const [index, step] of evidence.steps.entries()) yield await section(step, index + 1, clock);
  yield "</main>\n</body>\n</html>\n";
}
