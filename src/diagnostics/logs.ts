/** The end of an instance's log, at a cost that does not depend on its size. */
import { stripVTControlCharacters } from "node:util";
import { clip, headWithin, RESULT_TOKENS } from "../core/budget.ts";
import { Failure } from "../core/failure.ts";
import type { Masker } from "../core/masking.ts";
import { terse } from "../core/result.ts";
import { type Instance, tailFile, type TailSize } from "./instance.ts";
import { settingsOf } from "./settings.ts";

const TAIL_BYTES = 256 * 1024;
/** How much of a log's end a filter looks through. */
const SEARCHED: TailSize = { lines: 20_000, bytes: 4 * 1024 * 1024 };
export const LEVELS = ["debug", "info", "warning", "error", "critical"] as const;
/** A journal or a container may put its own words before Odoo's. */
const ENTRY = /\d{4}-\d\d-\d\d \d\d:\d\d:\d\d,\d+ \d+ ([A-Z_]+) /;
const LONGEST_LINE = 2_000;
/** Leaves room for the rest of a result. */
const LOG_TOKENS = RESULT_TOKENS - 500;

/** Whole lines only. @throws `not_found` when the log is not kept or cannot be read. */
export async function readLog(instance: Instance, size: TailSize): Promise<{ source: string; text: string }> {
  const { options, errorFile, fault } = await settingsOf(instance);
  const named = options.logfile?.startsWith("/dev/") ? undefined : options.logfile;
  const file = named || errorFile;
  const read = file ? await tailFile(instance.shell, file, size) : await instance.output?.(size);
  if (!read || read.code) {
    const cause = read ? read.err || read.out : fault ?? "It logs to a terminal or a pipe: start it with --logfile.";
    throw new Failure("not_found", `The log of ${instance.name} cannot be read. ${cause}`);
  }
  const isCut = new TextEncoder().encode(read.out).length >= size.bytes - 1;
  const text = isCut ? read.out.replace(/^[^\n]*/, "") : read.out;
  return { source: file || instance.manager, text: stripVTControlCharacters(text).replace(/^\n+/, "").trimEnd() };
}

export interface LogFilter {
  level?: typeof LEVELS[number];
  text?: string;
}

/** The lines of the entries that pass. An entry is a line with a time and a level, and the lines that follow it. */
export function filtered(lines: string[], { level, text = "" }: LogFilter): string[] {
  const entries: { rank: number; lines: string[] }[] = [{ rank: -1, lines: [] }];
  for (const line of lines) {
    const own = line.match(ENTRY)?.[1].toLowerCase();
    if (own) entries.push({ rank: LEVELS.findIndex((known) => own.startsWith(known)), lines: [] });
    entries[entries.length - 1].lines.push(line);
  }
  const [least, sought] = [level ? LEVELS.indexOf(level) : -1, text.toLowerCase()];
  return entries.filter(({ rank, lines }) => rank >= least && lines.some((line) => line.toLowerCase().includes(sought)))
    .flatMap(({ lines }) => lines);
}

/** The newest lines that fit in a result. The filter sees them masked, so that it cannot be used to guess a secret. */
export async function logTail(
  instance: Instance,
  lines: number,
  filter: LogFilter,
  masker: Masker,
): Promise<Record<string, unknown>> {
  const isFiltered = Boolean(filter.level || filter.text);
  const { source, text } = await readLog(instance, isFiltered ? SEARCHED : { lines, bytes: TAIL_BYTES });
  const all = text ? masker.log(text).split(/\r?\n/) : [];
  const wanted = filtered(all, filter).slice(-lines).map((line) => clip(line, LONGEST_LINE));
  const kept = headWithin(wanted.toReversed(), LOG_TOKENS).reverse();
  const more = kept.length < wanted.length &&
    `These are the newest ${kept.length} of the ${lines} lines asked for. Older ones do not fit: read them in ${source}.`;
  return {
    source,
    lines: kept.length,
    log: kept.join("\n"),
    ...terse({ searched_lines: isFiltered && all.length, more }),
  };
}
