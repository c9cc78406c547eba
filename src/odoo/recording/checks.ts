/** The outcome of one check, and how the recording keeps it. */
import type { Assertion, Option } from "../../../profiles/profile.ts";
import { valueInWords } from "./fields.ts";
import type { StepRecorder } from "./step_recorder.ts";

export interface Finding {
  /** What was checked, by technical name, and by label. */
  check: string;
  label: string;
  wanted: unknown;
  found: unknown;
  holds: boolean;
  /** Set for a field of the form itself. */
  isField?: boolean;
  secret?: boolean;
  /** Of a selection. */
  option?: Option;
  /** What of the screen shows it. Left out where nothing does. */
  assertion?: Assertion;
}

export function findingInWords({ label, wanted, option, assertion }: Finding): string {
  if (assertion?.part) return `that ${label} contains "${assertion.part}"`;
  if (assertion?.says) return `that there is ${assertion.isAbsent ? "no" : "some"} ${assertion.says}`;
  return `that ${label} is ${valueInWords(option?.label ?? wanted)}`;
}

/** `reserved` are the keys that a field of the same name has to get out of the way of. */
export function noteChecks(take: StepRecorder, findings: Finding[], reserved: string[]): void {
  const checks: Record<string, unknown> = {};
  for (const { check, wanted, option, secret, isField } of findings) {
    const into = isField && reserved.includes(check) ? (checks.fields ??= {}) as typeof checks : checks;
    into[check] = secret ? take.recording.secret(check) : option?.key ?? wanted;
  }
  take.meant("checks", checks, findings.map(findingInWords).join("; "));
  take.expectsRefusal = findings.some(({ assertion }) => assertion?.says === "error" && !assertion.isAbsent);
}
