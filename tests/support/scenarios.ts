// Scenario files, and `odoo-hands run` on them.
import assert from "node:assert/strict";
import { join } from "node:path";
import { parse } from "yaml";
import { browserFlags } from "./browser.ts";
import { RUN } from "./hands.ts";
import { readJunit } from "./junit.ts";

/** A working folder with scenario files in `scenarios/`, each given as its lines. `verb` may also be `crawl`. */
export function project(files, verb = "run") {
  const cwd = Deno.realPathSync(Deno.makeTempDirSync());
  Deno.mkdirSync(join(cwd, "scenarios"));
  for (const [name, lines] of Object.entries(files)) {
    Deno.writeTextFileSync(join(cwd, "scenarios", `${name}.yaml`), ["version: 1", ...lines].join("\n"));
  }
  function start(args, env = {}) {
    const options = { cwd, env, stdout: "piped", stderr: "piped" };
    const command = [...RUN, verb, "--headless", ...browserFlags(), "--junit", "out/junit.xml", ...args];
    const child = new Deno.Command(Deno.execPath(), { args: command, ...options }).spawn();
    const ended = child.output().then(({ code, stdout, stderr }) => ({
      code,
      said: [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes)).join(""),
    }));
    return { child, ended };
  }
  return {
    cwd,
    start,
    async run(status, args, env) {
      const { code, said } = await start(args, env).ended;
      assert.equal(code, status, said);
      return said;
    },
    junit: () => readJunit(Deno.readTextFileSync(join(cwd, "out/junit.xml"))),
    [Symbol.dispose]: () => Deno.removeSync(cwd, { recursive: true }),
  };
}

export const step = (tool, args, more) => `  - ${JSON.stringify({ [tool]: args, ...more })}`;

export const newTag = (name) => [
  "variables: { batch: null }",
  "steps:",
  step("open_record", { model: "res.partner.category" }),
  step("fill_form", { values: { name: `\${batch} ${name}` }, save: true }),
];

/** The recording as a scenario: its file, that file's text and steps, and the export's warnings. */
export async function exportedScenario(hands, name) {
  const { files: [file], warnings } = await hands.ok("export_tour", { name, format: "scenario" });
  const text = await Deno.readTextFile(file);
  return { file, text, warnings, steps: parse(text).steps };
}
