/** Odoo's domains as the text that its editor takes. */

/** A JSON value in Python's notation. */
export function pythonLiteral(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(pythonLiteral).join(", ")}]`;
  if (typeof value === "boolean") return value ? "True" : "False";
  return value === null ? "None" : JSON.stringify(value);
}

const TOKENS = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s,()[\]"']+/g;

/** Whether two texts are one domain. Odoo changes quotes, brackets and spacing, and spells out the implied "&". */
export function sameDomain(a: string, b: string): boolean {
  const words = (text: string): string =>
    JSON.stringify(
      (text.match(TOKENS) ?? [])
        .map((token) => /^["']/.test(token) ? `'${token.slice(1, -1).replace(/\\(["'])/g, "$1")}` : token)
        .filter((token) => token !== "'&"),
    );
  return words(a) === words(b);
}
