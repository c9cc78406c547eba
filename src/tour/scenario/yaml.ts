/** YAML as plain data, with the line of every part. Nothing that was typed turns into another value unnoticed. */
import {
  CST,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  type Node,
  type Pair,
  parseDocument,
  type Scalar,
} from "yaml";

export const LIMITS = { bytes: 1_000_000, depth: 30, aliases: 200, values: 100_000, steps: 1_000 };
const TOO_DEEP = `Values may be nested ${LIMITS.depth} deep at most.`;
const TOO_MANY = `A file may hold ${LIMITS.values} values at most, with its aliases written out.`;

export type Path = readonly PropertyKey[];

/** What is wrong with a file, and where. */
export class Fault extends Error {
  constructor(readonly line: number, message: string) {
    super(message);
  }
}

export interface Parsed {
  data: unknown;
  /** The line of the part at `path`, or of the nearest part around it. */
  lineOf(path: Path): number;
}

const WORDS = new Map<string, boolean | null>([
  ...["", "~", "null"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);

/** A text without quotes is a number only if that number is written just so: `007` and `1.10` stay text. */
export function plainValue(text: string): string | number | boolean | null {
  const word = WORDS.get(text);
  if (word !== undefined) return word;
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

const keyOf = (path: Path): string => JSON.stringify(path);

class Reader {
  readonly lines = new Map<string, number>();
  readonly #anchors = new Map<string, Node>();
  readonly #unused = new Set<Node>();
  readonly #aliases = new Map<Node, Node>();
  readonly #seen = new Set<Node>();
  #values = 0;

  constructor(readonly text: string, readonly counter: LineCounter) {}

  all(root: Node | null): unknown {
    const data = this.#value(root, []);
    for (const node of this.#unused) {
      throw this.#fault(node, "A leading & makes an anchor, which nothing uses. Put the text in quotes.");
    }
    return data;
  }

  #line(node: Node): number {
    return this.counter.linePos(node.range?.[0] ?? 0).line;
  }

  #fault(node: Node, message: string): Fault {
    return new Fault(this.#line(node), message);
  }

  #value(node: Node | null, path: Path): unknown {
    if (!node) return null;
    if (!this.lines.has(keyOf(path))) this.lines.set(keyOf(path), this.#line(node));
    if (path.length > LIMITS.depth) throw this.#fault(node, TOO_DEEP);
    if (++this.#values > LIMITS.values) throw this.#fault(node, TOO_MANY);
    if (node.tag) throw this.#fault(node, "A leading ! makes a tag, and scenarios have none. Put the text in quotes.");
    if (node.anchor && !this.#seen.has(node)) {
      this.#seen.add(node);
      this.#unused.add(node);
      this.#anchors.set(node.anchor, node);
    }
    if (isAlias(node)) return this.#value(this.#target(node, node.source), path);
    if (isSeq<Node>(node)) return node.items.map((item, index) => this.#value(item, [...path, index]));
    return isMap<Node, Node>(node) ? this.#map(node.items, path) : this.#scalar(node as Scalar<string>);
  }

  #target(alias: Node, name: string): Node {
    const target = this.#aliases.get(alias) ?? this.#anchors.get(name);
    if (!target) {
      throw this.#fault(alias, "A leading * makes an alias, and this one has no anchor. Put text in quotes.");
    }
    this.#aliases.set(alias, target);
    this.#unused.delete(target);
    if (this.#aliases.size > LIMITS.aliases) {
      throw this.#fault(alias, `A file may hold ${LIMITS.aliases} aliases at most.`);
    }
    return target;
  }

  #map(pairs: Pair<Node, Node>[], path: Path): Record<string, unknown> {
    const entries = new Map<string, unknown>();
    for (const { key, value } of pairs) {
      if (!isScalar(key)) throw this.#fault(key, "A key must be text. Put text that holds { or [ in quotes.");
      const name = String(key.value);
      if (!value) throw this.#fault(key, "An entry here has no colon. Inside { }, put text with a comma in quotes.");
      if (name === "<<" && key.type === "PLAIN") {
        throw this.#fault(key, "Merging with << is not supported. Write the keys out.");
      }
      if (entries.has(name)) throw this.#fault(key, `The key "${name}" is given twice.`);
      this.lines.set(keyOf([...path, name]), this.#line(key));
      entries.set(name, this.#value(value, [...path, name]));
    }
    return Object.fromEntries(entries);
  }

  #scalar(node: Scalar<string>): unknown {
    if (node.type !== "PLAIN") return node.value;
    const typed = node.source ?? "";
    const end = node.range?.[1] ?? this.text.length;
    if (/^[ \t]*#([^\s#]| \d+[ \t]*(\n|$))/.test(this.text.slice(end, end + 200))) {
      throw this.#fault(node, 'The # here would cut the text short. Put the text in quotes, or write "# a comment".');
    }
    if (/^(Null|NULL)$/.test(typed)) throw this.#fault(node, `Write null for no value, or "${typed}" for the text.`);
    return plainValue(typed);
  }
}

/**
 * Refuses a text that is far past the limits by its tokens alone, since parsing it would take long. A value has at most
 * one token of each counted type, so no count is higher than the number of values.
 */
function checkTokenCounts(text: string): void {
  const counts = new Map<string, number>();
  let [line, depth] = [1, 0];
  for (const token of new Lexer().lex(text)) {
    const type = CST.tokenType(token) ?? "";
    line += token.split("\n").length - 1;
    if (!/^(flow-|seq-item|map-value|explicit-key|comma$|anchor|alias|tag)/.test(type)) continue;
    depth += Number(type.endsWith("-start")) - Number(type.endsWith("-end"));
    const count = (counts.get(type) ?? 0) + 1;
    counts.set(type, count);
    if (depth > LIMITS.depth + 1) throw new Fault(line, TOO_DEEP);
    if (count > LIMITS.values) throw new Fault(line, TOO_MANY);
  }
}

/** @throws a `Fault` for the first thing that is wrong. */
export function parseYaml(typed: string): Parsed {
  const text = typed.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  checkTokenCounts(text);
  const lineCounter = new LineCounter();
  // A pretty error would quote the line, which may hold a password.
  const document = parseDocument(text, { schema: "failsafe", uniqueKeys: false, prettyErrors: false, lineCounter });
  for (const { code, message, pos } of document.errors) {
    const { line } = lineCounter.linePos(pos[0]);
    if (code === "MULTIPLE_DOCS") {
      throw new Fault(line, "A file holds one scenario, and a second document begins here.");
    }
    if (code === "RESOURCE_EXHAUSTION") throw new Fault(line, TOO_DEEP);
    const hint = /[:[,] *\$\{/.test(text.split("\n")[line - 1]) ? ' Put a reference in quotes: "${name}".' : "";
    throw new Fault(line, `This is not valid YAML: ${message}.${hint}`);
  }
  const reader = new Reader(text, lineCounter);
  const lineOf = (path: Path): number => reader.lines.get(keyOf(path)) ?? (path.length ? lineOf(path.slice(0, -1)) : 1);
  return { data: reader.all(document.contents), lineOf };
}
