/** The conditions under which a view hides something. This runs in the driver. */
import type { XmlElement } from "@rgrove/parse-xml";
import { unlessThrows } from "../src/core/failure.ts";
import { COMPARISONS, evaluate, isTrue, namesIn, type Scope } from "../src/core/python.ts";

/** `column_invisible` hides a whole column of a list. Odoo 8 calls it `tree_invisible`. */
export type Modifier = "invisible" | "column_invisible" | "tree_invisible";

type Term = [field: string, operator: string, value: unknown];
type Domain = (Term | "&" | "|" | "!")[];

/** Up to 16 it is a flag or a domain, in the JSON of `modifiers`. From 17 on it is a Python expression. */
function conditionOf({ attributes }: XmlElement, modifier: Modifier): boolean | Domain | string {
  return (attributes.modifiers ? JSON.parse(attributes.modifiers)[modifier] : attributes[modifier]?.trim()) || false;
}

function matchesTerm([field, operator, wanted]: Term, scope: Scope): boolean {
  const value = evaluate(field, scope);
  const isNegated = ["!=", "<>", "not in"].includes(operator);
  if (!isNegated && !["=", "==", "in"].includes(operator)) return Boolean(COMPARISONS[operator](value, wanted));
  // In a domain, False and [] both stand for an empty field, and an x2many matches if one of its ids does.
  const isMatch = (one: unknown): boolean =>
    one === false || Array.isArray(one) && !one.length ? !isTrue(value) : [value].flat().includes(one);
  return (operator.endsWith("in") ? [wanted].flat() : [wanted]).some(isMatch) !== isNegated;
}

function matches(domain: Domain, scope: Scope): boolean {
  const stack: boolean[] = [];
  for (const item of domain.toReversed()) {
    if (item === "!") stack.push(!stack.pop());
    else if (item === "&") stack.push(stack.splice(-2).every(Boolean));
    else if (item === "|") stack.push(stack.splice(-2).some(Boolean));
    else stack.push(matchesTerm(item, scope));
  }
  return domain.length > 0 && stack.every(Boolean);
}

/** A condition that needs more than `scope` has does not hold. So without a scope, only one that always does. */
export function holds(element: XmlElement, modifier: Modifier, scope: Scope = {}): boolean {
  const condition = conditionOf(element, modifier);
  if (typeof condition === "boolean") return condition;
  const decide = (): boolean =>
    typeof condition === "string" ? isTrue(evaluate(condition, scope)) : matches(condition, scope);
  return unlessThrows(decide) ?? false;
}

/** The names that an element's conditions use. A field of the form around a list is `parent.name`. */
export function namesInConditions(element: XmlElement): string[] {
  return (["invisible", "column_invisible"] as const).flatMap((modifier) => {
    const condition = conditionOf(element, modifier);
    if (typeof condition === "string") return namesIn(condition);
    return Array.isArray(condition) ? condition.flatMap((item) => Array.isArray(item) ? item[0] : []) : [];
  });
}
