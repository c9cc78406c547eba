/** How each MCP client is told to start this program. */
import { resolve } from "node:path";
import type { Config } from "../core/config.ts";
import { quote } from "../diagnostics/shell.ts";
import { ownProgram } from "./own_program.ts";

const NAME = "odoo-hands";

/** The command that starts this program with the flags that it has now. A client starts it in a folder of its own. */
export function ownCommand(config: Config, flags: string[]): string[] {
  const paths = {
    "--env-file": config.envFile && resolve(config.envFile),
    "--output-dir": config.outputDir,
    "--user-data-dir": config.userDataDir,
    "--audit-log": config.auditLog,
    "--host-file": config.hostFile,
  };
  const isPath = (flag = ""): boolean => Object.hasOwn(paths, flag);
  return [
    ...ownProgram(),
    ...flags.filter((flag, index) => !isPath(flag.split("=")[0]) && !isPath(flags[index - 1])),
    ...Object.entries(paths).flatMap(([flag, path]) => path ? [`${flag}=${path}`] : []),
  ];
}

const wordFor = (os: string) => (text: string): string =>
  os !== "windows" ? quote(text) : /[^\w=:./\\-]/.test(text) ? `"${text}"` : text;

/** For an agent that has a shell and no MCP. */
export function skillSetting(os: string): string {
  const command = ownProgram().map(wordFor(os)).join(" ");
  return `\nAn agent with a shell needs "${NAME}" on its PATH, and the skill that this prints:\n${command} call --skill\n` +
    `Save it as SKILL.md in .claude/skills/${NAME}/ for Claude Code, or in .agents/skills/${NAME}/ for Codex.`;
}

export function clientSettings([command, ...args]: string[], os: string): string {
  const word = wordFor(os);
  const json = JSON.stringify;
  return [
    ["Claude Code", `claude mcp add ${NAME} -- ${[command, ...args].map(word).join(" ")}`],
    [
      "Claude Desktop (claude_desktop_config.json) and Cursor (~/.cursor/mcp.json)",
      json({ mcpServers: { [NAME]: { command, args } } }),
    ],
    ["VS Code (.vscode/mcp.json)", json({ servers: { [NAME]: { type: "stdio", command, args } } })],
    // Its default of a minute is less than Odoo may take to build its assets.
    [
      "Codex (~/.codex/config.toml)",
      `[mcp_servers.${NAME}]\ncommand = ${json(command)}\nargs = ${json(args)}\ntool_timeout_sec = 300`,
    ],
  ].map(([client, setting]) => `\n${client}:\n${setting}`).join("\n");
}
