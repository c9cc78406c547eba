/** What each thread of an instance is doing: Odoo writes that to its log on SIGQUIT. */
import { setTimeout as pause } from "node:timers/promises";
import { AT_WORK, DUMP_HEAD, DUMPING, IDLE_MASTER } from "../../profiles/server.ts";
import { Failure } from "../core/failure.ts";
import { terse } from "../core/result.ts";
import type { Instance } from "./instance.ts";
import { readLog } from "./logs.ts";
import { settingsOf } from "./settings.ts";

const TAIL_SIZE = { lines: 20_000, bytes: 2 * 1024 * 1024 };
/** A process that is stuck outside Python never answers. */
const TIMEOUT_MS = 6_000;
const POLL_MS = 100;
const MOST_FRAMES = 20;

const SIGNAL = `sent=1; for pid; do kill -QUIT "$pid" && sent=0; done; exit $sent`;
const WAITING =
  /\b(select|poll|sleep|wait|_wait_for_tstate_lock|join|accept|readinto|readline|read_events|switch)\b|hub\.py/;

export interface Thread {
  pid: number;
  thread: string;
  busy: boolean;
  /** Innermost first. */
  frames: string[];
}

function threadOf(pid: number, text: string): Thread {
  const frames = [...text.matchAll(/^File: "(.*)", line (\d+), in (.*)(?:\n {2}(.*))?/gm)]
    .map(([, file, line, name, code]) => `${file.split("/").slice(-4).join("/")}:${line} in ${name}: ${code ?? ""}`)
    .filter((frame) => !DUMPING.test(frame))
    .reverse();
  const isWaiting = !frames.length || WAITING.test(frames[0]) || IDLE_MASTER.test(frames[0]);
  const busy = !isWaiting || frames.some((frame) => AT_WORK.test(frame));
  return { pid, thread: text.split("\n", 1)[0], busy, frames: frames.slice(0, busy ? MOST_FRAMES : 1) };
}

/** The threads of each dump in a log, by the line that opens it. */
function dumpsIn(log: string): Map<string, Thread[]> {
  const dumps = new Map<string, Thread[]>();
  for (const record of log.split(/^(?=\d{4}-\d\d-\d\d )/m)) {
    const [head, pid] = record.match(DUMP_HEAD) ?? [];
    const threads = head ? record.split(/^# (?:Thread|Greenlet): /m).slice(1) : [];
    if (head && threads.length) dumps.set(head, threads.map((text) => threadOf(Number(pid), text)));
  }
  return dumps;
}

/** @throws before any signal is sent, when the answer could not be read. */
export async function dumpStacks(instance: Instance): Promise<Record<string, unknown>> {
  // SIGQUIT ends a process that has no handler for it, such as one that is still starting.
  const pids = instance.processes.filter(({ catchesQuit }) => catchesQuit).map(({ pid }) => pid);
  if (!pids.length) throw new Failure("not_found", `${instance.name} has no Odoo process that is up. See list_top.`);
  const { log_level = "", log_handler = "" } = (await settingsOf(instance)).options;
  if (/^(warn|error|critical)/.test(log_level) && !/tools(\.misc)?:(INFO|DEBUG)/.test(log_handler)) {
    throw new Failure("unsupported", `With log_level ${log_level}, Odoo does not log stacks. It takes info.`);
  }
  const earlier = dumpsIn((await readLog(instance, TAIL_SIZE)).text);
  const { code, err } = await instance.shell.run(SIGNAL, ...pids.map(String));
  if (code) throw new Failure("forbidden", `This user cannot signal ${instance.name}; Odoo's own user can. ${err}`);

  const answers = new Map<number, Thread[]>();
  for (const end = Date.now() + TIMEOUT_MS; answers.size < pids.length && Date.now() < end;) {
    await pause(POLL_MS);
    for (const [head, threads] of dumpsIn((await readLog(instance, TAIL_SIZE)).text)) {
      if (!earlier.has(head) && pids.includes(threads[0].pid)) answers.set(threads[0].pid, threads);
    }
  }
  if (!answers.size) throw new Failure("timeout", `${instance.name} got SIGQUIT, and no stack came to its log.`);
  const threads = [...answers.values()].flat().sort((a, b) => Number(b.busy) - Number(a.busy));
  return { signalled: pids, ...terse({ silent: pids.filter((pid) => !answers.has(pid)) }), threads };
}
