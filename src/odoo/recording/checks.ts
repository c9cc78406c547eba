/** The findings of `expect`, as words and as the arguments of a step. */
import type { Finding } from "../screen/events.ts";
import { valueInWords } from "./fields.ts";
import type { Variables } from "./variables.ts";

export function findingInWords({ label, wanted, option, assertion }: Finding): string {
  if (assertion?.part) return `that ${label} contains "${assertion.part}"`;
  if (assertion?.says) return `that there is ${assertion.isAbsent ? "no" : "some"} ${assertion.says}`;
  return `that ${label} is ${valueInWords(option?.label ?? wanted)}`;
}

/** The `checks` that find the same again. A field that is named like one of the `keywords` goes under `fields`. */
export function checksOf(findings: Finding[], keywords: string[], variables: Variables): Record<string, unknown> {
  const checks: Record<string, unknown> = {};
  for (const { check, wanted, option, secret, isField } of findings) {
    const into = isField && keywords.includes(check) ? (checks.fields ??= {}) as typeof checks : checks;
    into[check] = secret ? variables.add(check) : option?.key ?? wanted;
  }
  return checks;
}
