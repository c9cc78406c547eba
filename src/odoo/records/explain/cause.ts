/** What `explain` answers. */
import type { Condition } from "../../../../profiles/screens.ts";

export interface Cause extends Omit<Condition, "effect"> {
  effect: Condition["effect"] | "denied";
  /** `view` is a view that always has it so; `unknown` is what this user may not read. */
  cause: "condition" | "view" | "group" | "access_right" | "record_rule" | "company" | "unknown";
  /** One of these groups is needed; or with `excluded`, the user is in one that is shut out. */
  groups?: string[];
  excluded?: boolean;
  operation?: string;
  model?: string;
  rules?: string[];
  message?: string;
}

export interface Explained {
  kind: "field" | "button" | "tab" | "menu" | "record" | "model";
  name: string;
  label?: string;
  /** None means that nothing restricts it. */
  causes: Cause[];
}
