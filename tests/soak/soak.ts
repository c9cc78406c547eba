// Seeded jobs under faults. Every answer is compared with the database. See docs/benchmark.md.
import { smallDisk } from "../support/disk.ts";
import { Hands } from "../support/hands.ts";
import { Line } from "../support/line.ts";
import { memoryOf } from "../support/processes.ts";
import { dice } from "./dice.ts";
import { FAULTS } from "./faults.ts";
import { JOBS } from "./jobs.ts";

/** A call that sends no answer for this long hangs. It may start a browser and load Odoo, beside its own deadline. */
const HANG_MS = 120_000;
/** After these the caller is told to check, so the write may or may not have been made. */
const UNKNOWN = /unknown|check the last action's outcome|A person used the window/;

/** The calls that one user makes before the next takes over, in a long run. */
const SHIFT = 250;

const isOwnRefusal = (step, result) => step.mayRefuse && result?.error?.code === "invalid";

/** What is wrong with a result, by the database. A fault, now or earlier in the job, excuses a failure. */
async function judge(step, result, { wasDone, isExcused }) {
  const done = await step.done?.();
  if (result?.ok) {
    const isFalse = step.mustFail || done === 0 || !await (step.isTrue?.(result) ?? true);
    return isFalse ? [["false success", "the database does not agree"]] : await step.judge?.(result) ?? [];
  }
  const isSaved = done > wasDone;
  if (isOwnRefusal(step, result) && (isSaved || !isExcused)) return await step.judge(result);
  if (result?.error && isSaved && !UNKNOWN.test(result.error.message)) {
    const found = step.mayRefuse ? await step.judge(result) : [];
    return found.length ? found : [["false refusal", "it is saved"]];
  }
  return isExcused || step.mustFail ? [] : [["needless failure", "nothing was in its way"]];
}

/** Tells the server that a write went well, and keeps it from Odoo. */
const swallow = (_pass, response) =>
  response.writeHead(200, { "Content-Type": "application/json" }).end('{"jsonrpc":"2.0","id":1,"result":1}');

const KINDS = [
  ...["false success", "silent alteration", "false refusal", "misstatement", "failed write stored"],
  ...["repeated write", "hang", "needless failure"],
];

class Soak {
  findings = Object.fromEntries(KINDS.map((kind) => [kind, []]));
  /** How often each job ran, each fault struck, and so on, by heading. */
  tallies = { Job: new Map(), Fault: new Map(FAULTS.map(({ name }) => [name, 0])) };
  /** The calls that met no fault, with their time, Odoo's share of it, and the server's memory afterwards. */
  calm = [];
  actions = 0;
  /** Whether the server has a browser that shows Odoo. */
  #isUp = false;
  /** The error that a fault has yet to cause. */
  #due;
  #job;
  #calls = [];
  #wasDisturbed = false;

  constructor(parts) {
    Object.assign(this, parts);
  }

  tally = (heading, name) => {
    const times = this.tallies[heading] ??= new Map();
    times.set(name, (times.get(name) ?? 0) + 1);
  };

  /** A finding comes with the calls of its job so far, which reproduce it. */
  #find(kind, why) {
    const text = [`${this.#job}, as ${this.user.lang} in ${this.user.tz}: ${why}`, ...this.#calls].join("\n  ");
    this.findings[kind].push(text);
    this.say(`${kind}: ${text}`);
  }

  #faultFor(step) {
    const possible = FAULTS.filter(({ needs }) => step[needs] && (needs !== "file" || this.disk));
    if (!this.#isUp || !this.dice.chance(this.share * (step.file ? 5 : step.writes ? 2 : 0.5))) return;
    // A call that few faults can befall would hardly ever meet its own.
    if (step.file && this.dice.chance(0.5)) return possible.at(-1);
    return this.dice.deal(String(possible.map(({ name }) => name)), possible);
  }

  /** @returns the result, or nothing for a call that was cancelled or hung. */
  async #call(step, fault, signal) {
    const result = await this.hands.call(step.tool, step.args, { signal, timeout: HANG_MS }).catch((error) => {
      if (!signal?.aborted && !/timed out/.test(error.message)) throw error;
    });
    const call = `#${this.actions} ${step.tool} ${JSON.stringify(step.args)}${fault ? `, with ${fault.name}` : ""}`;
    this.#calls.push(`${call} → ${JSON.stringify(result, (key, value) => key === "screen" ? undefined : value)}`);
    if (result?.error?.code === this.#due) this.#due = undefined;
    if (!signal?.aborted && (!result || result.error?.code === "timeout")) this.#find("hang", "no answer in time");
    return result;
  }

  /** @returns the result, the fault that it met, and whether the job can go on. */
  async #play(step, isDisturbed) {
    const { hands, line, disk } = this;
    const [fault, cancel] = [this.#faultFor(step), new AbortController()];
    this.actions++;
    const wasDone = await step.done?.();
    const undo = await fault?.strike({ hands, line, disk, step, cancel });
    if (this.plants && !fault && step.tool === "orm_call" && step.writes) line.onWrite = swallow;
    const due = this.#due = fault?.lingersAs ?? this.#due;
    const [start, odooMs] = [performance.now(), line.odooMs];
    const result = await this.#call(step, fault, cancel.signal);
    const ms = performance.now() - start;
    if (fault && !line.onWrite) this.tally("Fault", fault.name);
    line.onWrite = undefined;
    await undo?.();
    await line.idle();

    const isExcused = fault || isDisturbed || (due && result?.error?.code === due);
    const found = await judge(step, result, { wasDone, isExcused });
    for (const [kind, why] of found) this.#find(kind, why);
    if (result?.ok && !fault && !isDisturbed) {
      this.calm.push({
        kind: `${this.#job} ${step.tool}`,
        ms,
        odooMs: line.odooMs - odooMs,
        mb: await memoryOf(hands.pid),
      });
    }
    const isAnswered = result?.ok || (!isExcused && isOwnRefusal(step, result));
    this.#isUp = Boolean(isAnswered && !fault);
    return { result, fault, goesOn: isAnswered && !found.length };
  }

  /** What an agent does after a refusal: it closes what is open and drops what is unsaved. */
  async #recover() {
    const where = { tool: "where_am_i", args: {} };
    for (let tries = 0, result; tries < 6; tries++) {
      // A loss of unsaved input is told once, in the place of an answer.
      if (!(result = await this.#call(where))?.ok && !tries) continue;
      const { dialog, dirty } = result?.location ?? {};
      if (result?.ok && !dialog && !dirty) return;
      await this.#call({ tool: "click_button", args: { name: dialog ? "close" : "discard" } });
    }
    this.#find("needless failure", "the screen cannot be cleared");
    await this.hands.call("disconnect");
  }

  async logIn(user) {
    // Each user would keep a browser, and a fault has to strike the one that is in use.
    await this.hands.ok("disconnect");
    await this.hands.ok("connect", (this.user = user).login);
    this.#due = undefined;
  }

  async play(job) {
    const { dice, site, user, tally } = this;
    // What a fault has left behind may show only in the next job.
    [this.#job, this.#calls] = [job.name, this.#wasDisturbed ? this.#calls.slice(-10) : []];
    tally("Job", job.name);
    tally("User", `${user.lang}, ${user.tz}`);
    const [steps, played] = [job({ dice, site, user, tally, job: job.name }), []];
    let met, last;
    do {
      const { done, value: step } = await steps.next(last?.result);
      if (done) break;
      last = await this.#play(step, met);
      played.push(step);
      met ??= last.fault;
    } while (last.goesOn);
    this.#wasDisturbed = Boolean(met);
    if (met || !last.goesOn || !last.result.ok) await this.#recover();
    await this.line.idle();
    for (const step of played) if (await step.done?.() > 1) this.#find("repeated write", `${step.tool} wrote twice`);
  }
}

/**
 * Plays jobs until `actions` calls are made, or without that each job once. `only` names the jobs to play.
 * `share` scales how many calls meet a fault. With `plants`, the line fakes Odoo's yes to `orm_call`'s writes.
 * With `isFull`, the recording is first filled to its limit.
 */
export async function soak(
  site,
  { actions, seed, only, share, plants = false, isFull = false, bundle, say = () => {} },
) {
  const jobs = JOBS.filter(([{ name }]) => only?.includes(name) ?? true);
  const deck = jobs.flatMap(([job, times]) => Array(actions ? times : 1).fill(job));
  using line = await Line.start();
  await using disk = await smallDisk();
  const args = disk ? ["--output-dir", disk.path] : [];
  await using hands = await Hands.start({ env: { ODOO_URL: line.url }, args, bundle });
  const run = new Soak({ hands, line, disk, site, dice: dice(seed), share, plants, say });
  const checks = Array(1_000).fill({ expect: { checks: { dialog: false } } });
  for (let left = isFull ? 5 : 0; left; left--) await hands.ok("run_steps", { steps: checks }, { timeout: 1_800_000 });
  // A login loads the web client afresh, so each user stays for a while.
  const shifts = Math.max(site.users.length, Math.round((actions ?? 0) / SHIFT));
  for (let played = 0, told = 0;; played++) {
    const progress = actions ? run.actions / actions : played / deck.length;
    if (progress >= 1) return run;
    const user = site.users[Math.floor(progress * shifts) % site.users.length];
    if (user !== run.user) await run.logIn(user);
    await run.play(run.dice.deal("jobs", deck));
    if (run.actions >= told + 100) say(`${told += 100} calls`);
  }
}
