/** What `odoo-hands call` says of the tools, with no server. */
import skill from "../../../skills/odoo-hands/SKILL.md" with { type: "text" };
import type { Invocation } from "../../core/config.ts";
import { badArgument, Failure } from "../../core/failure.ts";
import { findTool, offeredTools } from "../../tools/catalog.ts";
import { argumentLines } from "../../tools/signature.ts";

const USAGE = `Usage: odoo-hands call TOOL [JSON] [--session NAME] [flags]

JSON is the tool's arguments, or - to read them from standard input. "call TOOL --help" lists them.
The first call starts a server in the background, and "call disconnect" ends it.
Exit 0: ok, 1: refused, 2: could not run.
`;

/** @throws what is no `Failure`. */
export function withCandidates(error: unknown): string {
  if (!(error instanceof Failure)) throw error;
  const { candidates } = error.details;
  return error.message + (candidates ? ` Nearest: ${[candidates].flat().slice(0, 3).join(", ")}.` : "");
}

function helpOn(name: string, { config }: Invocation): string {
  try {
    const tool = findTool(name, config, false);
    return `${tool.description}\n\n${argumentLines(tool).join("\n") || "It takes no arguments."}`;
  } catch (error) {
    return badArgument(withCandidates(error));
  }
}

export function printHelp(tool: string | undefined, invocation: Invocation): number {
  const lines = (): string[] =>
    offeredTools(invocation.config).map(({ name, description }) =>
      `${name.padEnd(22)} ${description.split(/(?<=\.) |: (?=[[{])/)[0]}`
    );
  console.log(
    invocation.flags.skill ? skill.trimEnd() : tool ? helpOn(tool, invocation) : [USAGE, ...lines()].join("\n"),
  );
  return 0;
}
