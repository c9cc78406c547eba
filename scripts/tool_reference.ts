import { TOOLS } from "../src/tools/catalog.ts";
import { argumentLines } from "../src/tools/signature.ts";
import type { Tool } from "../src/tools/tool.ts";

const EFFECTS = { reads: "Reads.", edits: "May add or alter.", destroys: "May delete, cancel or send." };

function entry(tool: Tool): string {
  const lines = argumentLines(tool).map((line) => `${line}\n`);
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
