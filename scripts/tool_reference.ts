import { TOOLS } from "../src/tools/catalog.ts";
import { jsonSchemaOf, type Tool } from "../src/tools/tool.ts";

interface Schema {
  type?: string | string[];
  enum?: string[];
  const?: string;
  anyOf?: Schema[];
  items?: Schema;
}

const EFFECTS = { reads: "Reads.", edits: "May add or alter.", destroys: "May delete, cancel or send." };

function typeOf({ type = [], enum: choices, const: constant, anyOf, items }: Schema): string {
  if (anyOf) return anyOf.map(typeOf).join(" | ");
  if (choices || constant) return (choices ?? [constant]).map((choice) => JSON.stringify(choice)).join(" | ");
  if (type === "array") return `Array<${typeOf(items!)}>`;
  return [type].flat().includes("null") ? "any" : [type].flat().join(" | ");
}

function entry(tool: Tool): string {
  const { properties, required = [] } = jsonSchemaOf(tool) as {
    properties: Record<string, Schema>;
    required?: string[];
  };
  const lines = Object.entries(properties)
    .map(([name, schema]) => `${name}${required.includes(name) ? "" : "?"}: ${typeOf(schema)}\n`);
  const input = lines.length ? `\n\`\`\`text\n${lines.join("")}\`\`\`\n` : "";
  return `### ${tool.name}\n\n${tool.description} ${EFFECTS[tool.effect]}\n${input}`;
}

const groups = Map.groupBy(
  TOOLS,
  ({ plugin, toolset }) => plugin ? `--enable-plugins=${plugin}` : `--toolsets ${toolset}`,
);

/** What docs/reference.md holds. */
export const TOOL_REFERENCE = [
  "<!-- deno-fmt-ignore-file -->\n\n# Tool reference\n",
  "Each tool as an agent is told of it. `deno task schema` writes this page from the definitions.\n",
  ...[...groups].flatMap(([flag, tools]) => [`## \`${flag}\`\n`, ...tools.map(entry)]),
].join("\n");

if (import.meta.main) await Deno.writeTextFile(new URL("../docs/reference.md", import.meta.url), TOOL_REFERENCE);
