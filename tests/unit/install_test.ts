import assert from "node:assert/strict";
import manifest from "../../package.json" with { type: "json" };
import { run } from "../../scripts/setup/shell.ts";
import { TOOL_REFERENCE } from "../../scripts/tool_reference.ts";
import { clientSettings, ownCommand } from "../../src/commands/clients.ts";
import { HELP } from "../../src/commands/help.ts";
import { FLAGS, readInvocation } from "../../src/core/config.ts";
import { VERSION } from "../../src/core/version.ts";

Deno.test("the npm package has the program's version", () => assert.equal(manifest.version, VERSION));

Deno.test("the tool reference is current", () => {
  const page = Deno.readTextFileSync(new URL("../../docs/reference.md", import.meta.url));
  assert.ok(page === TOOL_REFERENCE, "Run: deno task schema");
});

Deno.test("--help names every flag and variable", () => {
  const source = Deno.readTextFileSync(new URL("../../src/core/config.ts", import.meta.url));
  for (const name of [...Object.keys(FLAGS).map((flag) => `--${flag}`), ...source.match(/ODOO_\w+/g)]) {
    assert.match(HELP, new RegExp(`${name}(?![\\w-])`));
  }
});

Deno.test("each client's setting gives back the command, with paths that hold in any folder", async () => {
  const flags = ["--audit-log", `it's "a" $log\\`, "--read-only", "--output-dir=out"];
  const words = ownCommand(readInvocation(flags, {}).config, flags).filter((word) => !word.startsWith("--env-file"));
  assert.deepEqual(words.slice(-3), [
    "--read-only",
    `--output-dir=${Deno.cwd()}/out`,
    `--audit-log=${Deno.cwd()}/${flags[1]}`,
  ]);
  const [shell, desktop, code, codex] = clientSettings(words, "linux").split(/\n+.*:\n/).slice(1);
  assert.deepEqual((await run(["sh", "-c", shell.replace(/^.*? -- /, "printf '%s\\n' ")])).split("\n"), words);
  const toml = "import json, sys, tomllib; print(json.dumps(tomllib.loads(sys.argv[1])))";
  const servers = [
    JSON.parse(desktop).mcpServers,
    JSON.parse(code).servers,
    JSON.parse(await run(["/usr/bin/python3", "-c", toml, codex])).mcp_servers,
  ];
  for (const { "odoo-hands": { command, args } } of servers) assert.deepEqual([command, ...args], words);
});
