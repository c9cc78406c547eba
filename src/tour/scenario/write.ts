/** Steps as the text of a scenario file. */
import { Document, isCollection, type Node, visit } from "yaml";
import { literal, type Step } from "../../core/step.ts";

export const FORMAT_VERSION = 1;

export interface Draft {
  name: string;
  steps: (Step & { comment?: string })[];
  /** Defaults, as plain text. `null` is for a variable that has to be given, such as a password. */
  variables: Record<string, string | null>;
}

/** Arguments that are longer than this as JSON get a line each. */
const ONE_LINE = 80;

function commentOf(text: string): string {
  return text.trim().split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line) => ` ${line.toWellFormed().replace(/[\p{Cc}\ufeff\ufffe\uffff]/gu, " ")}`.trimEnd() || " ").join("\n");
}

function stepNode(document: Document, { tool, args, as, made, fails, comment }: Draft["steps"][number]): Node {
  const named = Object.entries(made ?? {}).map(([model, names]) => [model, names.length === 1 ? names[0] : names]);
  const step = { [tool]: args, as, made: named.length ? Object.fromEntries(named) : undefined, fails };
  const node = document.createNode(step, { aliasDuplicateObjects: false });
  visit(node, (_key, part) => {
    if (part !== node && isCollection(part)) part.flow = JSON.stringify(part).length <= ONE_LINE;
  });
  if (comment?.trim()) node.commentBefore = commentOf(comment);
  return node;
}

export function scenarioText({ name, steps, variables }: Draft): string {
  const defaults = Object.entries(variables).map(([key, value]) => [key, value === null ? null : literal(value)]);
  // Texts such as `no` are quoted too, for the readers of YAML 1.1.
  const document = new Document(undefined, { compat: "yaml-1.1" });
  document.contents = document.createNode({
    version: FORMAT_VERSION,
    name,
    variables: defaults.length ? Object.fromEntries(defaults) : undefined,
    steps: steps.map((step) => stepNode(document, step)),
  });
  visit(document, {
    Scalar(_key, scalar) {
      if (/[\p{C}\u2028\u2029]|\$\{/u.test(String(scalar.value))) scalar.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}
