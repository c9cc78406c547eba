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

/** Tells the server that a write went well, and keeps it from Odoo. */
const swallow = (_pass, response) =>
  response.writeHead(200, { "Content-Type": "application/json" }).end('{"jsonrpc":"2.0","id":1,"result":1}');

class Soak {
  findings = { "false success": [], "false refusal": [], "repeated write": [], "hang": [], "needless failure": [] };
  /** How often each fault struck. */
  struck = new Map(FAULTS.map(({ name }) => [name, 0]));
  /** The calls that met no fault, with their time, Odoo's share of it, and the server's memory afterwards. */
  calm = [];
  actions = 0;
  /** Whether the server has a browser that shows Odoo. */
  #isUp = false;
  /** The error that a fault has yet to cause. */
  #due;

  constructor(parts) {
    Object.assign(this, parts);
  }

  #find(kind, step, fault, result) {
    const text = `#${this.actions} ${step.tool} ${JSON.stringify(step.args)}, ${
      fault?.name ?? "no fault"
    } → ${result?.text_}`;
    this.findings[kind].push(text);
    this.say(`${kind}: ${text}`);
  }

  #faultFor(step) {
    const possible = FAULTS.filter(({ needs }) => step[needs] && (needs !== "file" || this.disk));
    // A call that few faults can befall would hardly ever meet its own.
    const fault = step.file && this.dice.chance(0.5) ? possible.at(-1) : this.dice.pick(possible);
    return this.dice.chance(this.share * (step.writes || step.file ? 2 : 0.5)) && this.#isUp ? fault : undefined;
  }

  /** @returns the result, or nothing for a call that was cancelled or hung. */
  async #call(step, fault, signal) {
    const result = await this.hands.call(step.tool, step.args, { signal, timeout: HANG_MS }).catch((error) => {
      if (!signal?.aborted && !/timed out/.test(error.message)) throw error;
    });
    if (result?.error?.code === this.#due) this.#due = undefined;
    if (!signal?.aborted && (!result || result.error?.code === "timeout")) this.#find("hang", step, fault, result);
    return result;
  }

  /** @returns whether the job can go on. */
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
    if (fault && !line.onWrite) this.struck.set(fault.name, this.struck.get(fault.name) + 1);
    line.onWrite = undefined;
    await undo?.();
    await line.idle();

    const done = await step.done?.();
    const isFalse = result?.ok && (done === 0 || !await (step.isTrue?.(result) ?? true));
    if (isFalse) this.#find("false success", step, fault, result);
    if (result?.error && done > wasDone && !UNKNOWN.test(result.error.message)) {
      this.#find("false refusal", step, fault, result);
    }
    const isExpected = fault || isDisturbed || (due && result?.error?.code === due);
    if (!result?.ok && !isExpected) this.#find("needless failure", step, fault, result);
    if (result?.ok && !fault && !isDisturbed) {
      this.calm.push({
        kind: `${step.job} ${step.tool}`,
        ms,
        odooMs: line.odooMs - odooMs,
        mb: await memoryOf(hands.pid),
      });
    }
    this.#isUp = Boolean(result?.ok && !fault);
    return { goesOn: result?.ok && !isFalse, fault };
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
    this.#find("needless failure", where, undefined, await this.#call(where));
    await this.hands.call("disconnect");
  }

  async job() {
    const job = this.dice.pick(JOBS);
    const played = [];
    let met;
    for await (const step of job(this.dice)) {
      const { goesOn, fault } = await this.#play({ ...step, job: job.name }, met);
      played.push(step);
      met ??= fault;
      if (!goesOn) break;
    }
    if (met || !this.#isUp) await this.#recover();
    await this.line.idle();
    for (const step of played) if (await step.done?.() > 1) this.#find("repeated write", step, met);
  }
}

/** `share` scales how many calls meet a fault. With `plants`, the line fakes Odoo's yes to `orm_call`'s writes. */
export async function soak({ actions, seed, share = 0.08, plants = false, say = () => {} }) {
  using line = await Line.start();
  await using disk = await smallDisk();
  const args = disk ? ["--output-dir", disk.path] : [];
  await using hands = await Hands.start({ env: { ODOO_URL: line.url }, args });
  await hands.ok("connect");
  const run = new Soak({ hands, line, disk, dice: dice(seed), share, plants, say });
  for (let told = 0; run.actions < actions;) {
    await run.job();
    if (run.actions >= told + 100) say(`${told += 100} actions`);
  }
  return run;
}
