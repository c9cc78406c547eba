/** The steps of a scenario as one call, in the session that is open. */
import { headWithin } from "../core/budget.ts";
import { type Change, changeInWords } from "../core/change.ts";
import { badArgument, Failure } from "../core/failure.ts";
import { type Data, type Result, terse } from "../core/result.ts";
import { ApprovalPending } from "../odoo/guards/approvals/wording.ts";
import { describeBriefly } from "../odoo/screen/elements.ts";
import type { Call } from "../odoo/session/call.ts";
import type { Job } from "../odoo/session/pipeline.ts";
import { Player, type Stage, type Stop } from "./scenario/player.ts";
import { checkSteps, type ReadOptions, type Scenario } from "./scenario/read.ts";

export interface StepsRequest {
  steps: unknown[];
  variables?: Record<string, unknown>;
}

const MOST_FAULTS = 5;
/** For the values that one step has changed on the screen. All its other changes are given. */
const VALUES_TOKENS = 25;
const ON_SCREEN: Change["kind"][] = ["value", "line added", "line removed", "shown", "more"];

/** @throws `bad_argument` with what is wrong, before any step is taken. */
function scenarioOf(request: StepsRequest, tools: ReadOptions["tools"]): Scenario {
  const { scenario, faults } = checkSteps(request, tools);
  const told = faults.slice(0, MOST_FAULTS).map(({ line, message }) => line ? `Step ${line}: ${message}` : message);
  return scenario ?? badArgument(`${told.join(" ")} Nothing was done.`);
}

/** A step's result without what the last screen tells, or the error of the whole call. */
function briefly({ body, changes = [] }: Result, isMeantToFail: boolean): Data {
  const { ok: _, location: __, screen: ___, slowest_request: ____, next: _____, error, errors, ...rest } = body;
  const values = changes.filter(({ kind }) => ON_SCREEN.includes(kind));
  const fitting = headWithin(values.map(changeInWords), VALUES_TOKENS).length;
  // Where no status has changed, the first value is what tells that something happened.
  const kept = values.slice(0, changes.some(({ kind }) => kind === "state") ? fitting : Math.max(1, fitting));
  const said = [
    ...changes.filter((change) => change.kind !== "dialog closed" && !values.slice(kept.length).includes(change)).map(
      changeInWords,
    ),
    ...kept.length < values.length ? [`${values.length - kept.length} more`] : [],
  ];
  const refusal: string | undefined = Object(error).message;
  const others = (errors as { message: string }[] ?? []).filter(({ message }) => !refusal?.includes(message));
  return {
    ...rest,
    changes: undefined,
    ...terse({ refused: isMeantToFail && refusal, changes: said, errors: others }),
  };
}

function failureAt(
  { step, cause }: Stop,
  { steps }: Scenario,
  result: Result | undefined,
  isCancelled: boolean,
): Failure {
  const hasPassed = isCancelled && result && result.failure?.code === steps[step].fails;
  const done = step + Number(Boolean(hasPassed));
  const place = `Step ${step + 1} of ${steps.length}, ${steps[step].tool}`;
  if (isCancelled) {
    const rest = hasPassed ? "" : ` ${place}, may be done in part.`;
    return new Failure("timeout", `Cancelled with ${done} of ${steps.length} steps done.${rest}`, { steps_done: done });
  }
  const { failure } = result ?? {};
  const where = { step: step + 1, steps_done: done };
  if (!failure || failure.code === steps[step].fails) {
    return new Failure("expectation_failed", `${place}: ${cause}`, where);
  }
  const unmeant = steps[step].fails ? ` It was meant to fail with ${steps[step].fails}.` : "";
  const told = { message: `${place}: ${failure.message}${unmeant}`, details: { ...failure.details, ...where } };
  return failure instanceof ApprovalPending
    ? Object.assign(failure, told)
    : new Failure(failure.code, told.message, told.details);
}

/** Stops at the first step that goes wrong. Each is a call like any other to the guards, the audit log and the recording. */
export async function runSteps(
  call: Call,
  request: StepsRequest,
  { tools, jobFor, submit }: Pick<Stage, "jobFor" | "submit"> & Pick<ReadOptions, "tools">,
): Promise<Data> {
  const { session, deadline } = call;
  const scenario = scenarioOf(request, tools);
  call.hasSteps = true;
  deadline.onCancel = "hold";
  const results: Result[] = [];
  let hasNewScreen = false;
  const submitBriefly = async (job: Job): Promise<Result> => {
    let own: Call | undefined;
    const result = await submit({
      ...job,
      run: (step, submit) => job.run(own = Object.assign(step, { isBrief: true }), submit),
    });
    hasNewScreen = own?.hasNewScreen ?? hasNewScreen;
    return result;
  };
  const player = new Player(scenario, {
    session,
    jobFor,
    submit: submitBriefly,
    cancelled: call.cancelled,
    traces: false,
    onResult(step, result) {
      results[step] = result;
      call.progress(`Step ${step + 1} of ${scenario.steps.length} is done`);
    },
  });
  const stop = await player.play();
  const last = results.at(-1);
  const notes = player.notes.filter(({ isAltered }) => !isAltered).map(({ step, text }) => `Step ${step + 1}: ${text}`);
  const data: Data = {
    steps: results.map((result, at) => briefly(result, Boolean(scenario.steps[at].fails))),
    ...terse({ notes, png: results.findLast(({ png }) => png)?.png, slowest_request: slowestAmong(results) }),
  };
  const isCancelled = call.cancelled.aborted;
  const { live } = session.connector;
  const isReadable = live && !isCancelled && last?.failure?.code !== "timeout";
  const screen = last?.body.screen ?? (hasNewScreen && isReadable &&
    await player.read(deadline.ms, (screen) => describeBriefly(screen, last?.failure?.message)).catch(() => undefined));
  call.soFar = { ...data, ...terse({ screen }) };
  if (stop) throw failureAt(stop, scenario, results[stop.step], isCancelled);
  return call.soFar;
}

function slowestAmong(results: Result[]): unknown {
  const msOf = (text: unknown): number => parseInt(String(text).split(" ").at(-2) ?? "");
  return results.flatMap(({ body }) => body.slowest_request ?? []).sort((a, b) => msOf(b) - msOf(a))[0];
}
