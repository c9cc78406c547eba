/** Python expressions, as far as Odoo's views use them in conditions, options and domains. */
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "./result.ts";

/** The names that an expression may use. A function in it can be called. */
export type Scope = Record<string, unknown>;
type Compiled = (scope: Scope) => unknown;
type Operator = (left: unknown, right: unknown) => unknown;

const TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d+(?:\.\d*)?|\w+|[=!<>]=|\S/g;
const CONSTANTS: Scope = { True: true, False: false, None: null, true: true, false: false };

export const isTrue = (value: unknown): boolean =>
  typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);

const asNumber = (value: unknown): unknown => typeof value === "boolean" ? Number(value) : value;
const equals = (left: unknown, right: unknown): boolean => isDeepStrictEqual(asNumber(left), asNumber(right));

function contains(item: unknown, within: unknown): boolean {
  if (Array.isArray(within)) return within.some((other) => equals(item, other));
  if (typeof within === "string") return typeof item === "string" && within.includes(item);
  return isRecord(within) && Object.hasOwn(within, String(item));
}

export const COMPARISONS: Record<string, Operator> = {
  "==": equals,
  "!=": (left, right) => !equals(left, right),
  "is not": (left, right) => left !== right,
  "is": (left, right) => left === right,
  "in": contains,
  "not in": (left, right) => !contains(left, right),
  "<": (left, right) => (left as number) < (right as number),
  ">": (left, right) => (left as number) > (right as number),
  "<=": (left, right) => (left as number) <= (right as number),
  ">=": (left, right) => (left as number) >= (right as number),
};
const SUMS: Record<string, Operator> = {
  "+": (left, right) => Array.isArray(left) ? left.concat(right) : (left as number) + (right as number),
  "-": (left, right) => (left as number) - (right as number),
};
const FUNCTIONS: Scope = { bool: isTrue, len: (value: object) => Object.keys(value).length };

function member(holder: unknown, name: string): unknown {
  if (typeof holder === "object" && holder !== null && Object.hasOwn(holder, name)) return (holder as Scope)[name];
  if (isRecord(holder) && name === "get") {
    return (key: string, otherwise: unknown = null) => Object.hasOwn(holder, key) ? holder[key] : otherwise;
  }
  throw new Error(`"${name}" is not known.`);
}

/** One method for each level of precedence, the loosest first. */
class Parser {
  readonly #tokens: string[];
  #at = 0;

  constructor(text: string) {
    this.#tokens = text.match(TOKEN) ?? [];
  }

  #takes(words: string): boolean {
    const wanted = words.split(" ");
    const isNext = wanted.every((word, index) => this.#tokens[this.#at + index] === word);
    if (isNext) this.#at += wanted.length;
    return isNext;
  }

  #unexpected(): never {
    throw new Error(`Unexpected ${this.#tokens[this.#at] ?? "end"}.`);
  }

  #expect(word: string): void {
    if (!this.#takes(word)) this.#unexpected();
  }

  whole(): Compiled {
    const compiled = this.#conditional();
    return this.#at < this.#tokens.length ? this.#unexpected() : compiled;
  }

  #conditional(): Compiled {
    const value = this.#logical("or");
    if (!this.#takes("if")) return value;
    const condition = this.#logical("or");
    this.#expect("else");
    const otherwise = this.#conditional();
    return (scope) => (isTrue(condition(scope)) ? value : otherwise)(scope);
  }

  #logical(word: "or" | "and"): Compiled {
    const left = word === "or" ? this.#logical("and") : this.#negation();
    if (!this.#takes(word)) return left;
    const right = this.#logical(word);
    return (scope) => {
      const value = left(scope);
      return isTrue(value) === (word === "or") ? value : right(scope);
    };
  }

  #negation(): Compiled {
    if (!this.#takes("not")) return this.#comparison();
    const value = this.#negation();
    return (scope) => !isTrue(value(scope));
  }

  #operator(operators: Record<string, Operator>): Operator | undefined {
    return Object.entries(operators).find(([words]) => this.#takes(words))?.[1];
  }

  /** `a < b < c` means `a < b and b < c`. */
  #comparison(left = this.#sum(), earlier?: Compiled): Compiled {
    const compare = this.#operator(COMPARISONS);
    if (!compare) return earlier ?? left;
    const right = this.#sum();
    return this.#comparison(right, (scope) => (earlier?.(scope) ?? true) && compare(left(scope), right(scope)));
  }

  #sum(left = this.#suffixed()): Compiled {
    const operate = this.#operator(SUMS);
    if (!operate) return left;
    const right = this.#suffixed();
    return this.#sum((scope) => operate(left(scope), right(scope)));
  }

  #suffixed(value = this.#atom()): Compiled {
    if (this.#takes(".")) {
      const name = this.#tokens[this.#at++];
      return this.#suffixed((scope) => member(value(scope), name));
    }
    if (this.#takes("[")) {
      const [key] = this.#items("]", () => this.#conditional());
      return this.#suffixed((scope) => member(value(scope), String(key(scope))));
    }
    if (!this.#takes("(")) return value;
    const args = this.#list(")");
    return this.#suffixed((scope) => (value(scope) as (...args: unknown[]) => unknown)(...args(scope)));
  }

  #items<T>(end: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.#takes(end)) {
      items.push(item());
      if (this.#tokens[this.#at] !== end) this.#expect(",");
    }
    return items;
  }

  #list(end: string): (scope: Scope) => unknown[] {
    const items = this.#items(end, () => this.#conditional());
    return (scope) => items.map((item) => item(scope));
  }

  #atom(): Compiled {
    if (this.#takes("[")) return this.#list("]");
    if (this.#takes("(")) {
      const items = this.#items(")", () => this.#conditional());
      const isTuple = items.length !== 1 || this.#tokens[this.#at - 2] === ",";
      return isTuple ? (scope) => items.map((item) => item(scope)) : items[0];
    }
    if (this.#takes("{")) {
      const pairs = this.#items("}", () => [this.#conditional(), (this.#expect(":"), this.#conditional())]);
      return (scope) => Object.fromEntries(pairs.map(([key, value]) => [key(scope), value(scope)]));
    }
    if (this.#takes("-")) {
      const value = this.#suffixed();
      return (scope) => 0 - Number(value(scope));
    }
    if (!/^(\w|["'][^])/.test(this.#tokens[this.#at] ?? "")) this.#unexpected();
    const token = this.#tokens[this.#at++];
    if (/^["']/.test(token)) return () => token.slice(1, -1).replace(/\\(["'\\])/g, "$1");
    if (/^\d/.test(token)) return () => Number(token);
    return (scope) => member([CONSTANTS, scope].find((names) => Object.hasOwn(names, token)) ?? FUNCTIONS, token);
  }
}

/** Tuples come as arrays, and `None` as null. @throws for a name or a construct that is not known. */
export const evaluate = (expression: string, scope: Scope = {}): unknown => new Parser(expression).whole()(scope);

/** The names that an expression mentions, each with its attributes: `state`, `parent.state`. */
export const namesIn = (expression: string): string[] =>
  expression.replace(TOKEN, (token) => /^["']/.test(token) ? " " : token).match(/[a-z_][\w.]*/gi) ?? [];
