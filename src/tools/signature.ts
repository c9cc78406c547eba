/** A tool's arguments as a person reads them. */
import { jsonSchemaOf, type Tool } from "./tool.ts";

interface Schema {
  type?: string | string[];
  enum?: string[];
  const?: string;
  anyOf?: Schema[];
  items?: Schema;
}

function typeOf({ type = [], enum: choices, const: constant, anyOf, items = {} }: Schema): string {
  if (anyOf) return anyOf.map(typeOf).join(" | ");
  if (choices || constant) return (choices ?? [constant]).map((choice) => JSON.stringify(choice)).join(" | ");
  if (type === "array") return `Array<${typeOf(items)}>`;
  return [type].flat().includes("null") ? "any" : [type].flat().join(" | ");
}

/** Such as `line?: integer`. */
export function argumentLines(tool: Tool): string[] {
  const { properties, required = [] } = jsonSchemaOf(tool) as {
    properties: Record<string, Schema>;
    required?: string[];
  };
  return Object.entries(properties).map(([name, schema]) =>
    `${name}${required.includes(name) ? "" : "?"}: ${typeOf(schema)}`
  );
}
