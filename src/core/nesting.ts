import { Failure } from "./failure.ts";
import { unquoted } from "./values.ts";

const MOST_NESTING = 100;

/** Goes level by level, so no depth can exhaust the stack. JSON that comes as text counts too. @throws `too_large` */
export function checkNesting(args: unknown): void {
  for (let level = [args], depth = 0; level.length; depth++) {
    if (depth > MOST_NESTING) {
      throw new Failure("too_large", `The arguments are nested more than ${MOST_NESTING} deep. Nothing was done.`);
    }
    level = level.map(unquoted).flatMap((value) => typeof value === "object" && value ? Object.values(value) : []);
  }
}
