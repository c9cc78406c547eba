import assert from "node:assert/strict";
import { join } from "node:path";
import fc from "fast-check";
import { SCENARIO_SCHEMA } from "../../scripts/scenario_schema.ts";
import { runOptions } from "../../src/commands/run_options.ts";
import { readInvocation } from "../../src/core/config.ts";
import { literal, mapTexts } from "../../src/core/step.ts";
import { TOOLS } from "../../src/tools/catalog.ts";
import { findScenarios, shardOf, textOf } from "../../src/tour/scenario/files.ts";
import { junitText } from "../../src/tour/scenario/junit.ts";
import { readScenario } from "../../src/tour/scenario/read.ts";
import { Scope } from "../../src/tour/scenario/scope.ts";
import { scenarioText } from "../../src/tour/scenario/write.ts";
import { readJunit } from "../support/junit.ts";

const SEEDED = { seed: 5, numRuns: 300 };
const read = (text, given = {}) => readScenario(text, { tools: TOOLS, given: (name) => given[name] });
const steps = (...lines) => `version: 1\nsteps:\n${lines.map((line) => `  ${line}\n`).join("")}`;

function scenarioOf(text, given) {
  const { scenario, faults } = read(text, given);
  assert.deepEqual(faults.map(({ line, message }) => `${line}: ${message}`), [], text);
  return scenario;
}

const awkward = fc.oneof(
  fc.string({ unit: "binary", maxLength: 8 }),
  fc.array(fc.constantFrom(..."$ ${ } # : , - 0 1 . e ~ & * ! ' \" \\ | > ? <<".split(" "), " ", "\n", "\r", "\u0085"))
    .map((parts) => parts.join("")),
  fc.constantFrom("007", "1.10", "no", "null", "NULL", "True", "2031-03-04", "1e3", "---", "__proto__", "<<"),
);

Deno.test("a written scenario reads back as the same steps, whatever the texts", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      awkward,
      fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }).map((n) => n + 0), fc.boolean(), fc.constant(null)),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(awkward, tie("value"), { maxKeys: 3, noNullPrototype: true }),
    ),
  }));
  const made = { "stock.picking": ["delivery"], "sale.order.line": [null, "line"] };
  fc.assert(
    fc.property(value, awkward, awkward, (value, text, comment) => {
      const step = { tool: "set_field", args: { name: "${given}", value: mapTexts(value, literal) }, comment };
      const last = { tool: "save", args: {}, as: "order", made, fails: "invalid", comment };
      const scenario = scenarioOf(scenarioText({ name: text, variables: { given: `x${text}` }, steps: [step, last] }));
      assert.deepEqual([scenario.name ?? "", scenario.steps[1].made], [text, made]);
      assert.deepEqual(new Scope(scenario, () => "UTC").fill(scenario.steps[0].args), { name: `x${text}`, value });
      assert.deepEqual(scenario.steps.slice(1).map(({ tool, as, fails }) => [tool, as, fails]), [[
        "save",
        "order",
        "invalid",
      ]]);
    }),
    SEEDED,
  );
});

Deno.test("what was typed stays what it was", () => {
  const typed = [
    "007",
    "1.10",
    "no",
    "on",
    "2031-03-04",
    "12:30",
    "1e3",
    "0x1F",
    "+32",
    ".inf",
    "9007199254740993",
    "a#b",
    "Note:\u00a0a\u00a0",
    "\u201cQuoted\u201d",
  ];
  const valueOf = (text) => scenarioOf(steps(`- set_field: { name: a, value: ${text} } # note`)).steps[0].args.value;
  assert.deepEqual(typed.map(valueOf), typed);
  assert.deepEqual(["7", "-1.5", "true", "null", '"7"'].map(valueOf), [7, -1.5, true, null, "7"]);
});

Deno.test("a file reads the same however it was saved, and as JSON", () => {
  const clean = steps("- set_field:", "    name: a", "    value: |", "      é", "      b", "- save:");
  const json = { version: 1, steps: [{ set_field: { name: "a", value: "é\nb\n" } }, { save: {} }] };
  const saved = [`\ufeff${clean}`, clean.replaceAll("\n", "\r\n"), clean.replaceAll("\n", "\r"), `\n---\n${clean}\n\n`];
  for (const text of [clean, ...saved, JSON.stringify(json, null, "\t")]) {
    assert.deepEqual(scenarioOf(text).steps.map(({ tool, args }) => ({ [tool]: args })), json.steps);
  }
});

Deno.test("a malformed file names its line and the cause", () => {
  const value = (text) => steps("- set_field:", "    name: a", `    value: ${text}`);
  const doubling = Array.from({ length: 20 }, (_, n) => `&a${n + 1} [*a${n}, *a${n}]`).join(", ");
  const cases = [
    ["", 1, /version: 1/],
    ["\nversion: 2\nsteps: []", 2, /version is "2"/],
    ["steps:\n  - save:", 1, /"version: 1" is missing/],
    ["version: 1\nsteps: []", 2, /at least one step/],
    [`${steps("- save:")}Name: a`, 4, /Unknown key "Name"/],
    [`${steps("- save:")}steps: []`, 4, /"steps" is given twice/],
    [`${steps("- save:")}---\n${steps("- save:")}`, 4, /second document/],
    [steps("- save:", "\t- save:"), 4, /not valid YAML/],
    [steps("- save:", "- Click_Buton: { name: ok }"), 4, /no tool "Click_Buton"\. Nearest: click_button/],
    [steps("- save"), 3, /A step is a tool/],
    [steps("- click_button: ok"), 3, /It takes name, line/],
    [steps("- click_button: {}"), 3, /needs name/],
    [steps("- click_button:", "    name: ok", "    nam: b"), 5, /no argument "nam"/],
    [steps("- click_button:", "    name: ok", "    line: first"), 5, /line of click_button/],
    [steps("- connect: { password: 2024 }"), 3, /in quotes/],
    [steps("- save:", "  where_am_i:"), 4, /one tool/],
    [steps("- save:", "  fails: odoo_eror"), 4, /such as odoo_error/],
    [steps("- save:", "  as: a", "- save:", "  as: a"), 6, /already names/],
    [steps("- set_field: { name: a, value: ${today} }"), 3, /reference in quotes/],
    [steps("- set_field: { name: a, value: Mouse, Optical }"), 3, /comma in quotes/],
    [`variables:\n  secret: null\n${steps("- save:")}`, 2, /--var secret=VALUE/],
    [`variables:\n  today: a\n${steps("- save:")}`, 2, /built in/],
    [steps("- save:", "  made: delivery"), 4, /"made" takes a model/],
    [steps("- save:", "  as: a", "  made: { stock.picking: [null, a] }"), 5, /already names/],
    ["```yaml\n" + steps("- save:") + "```", 1, /Markdown code fence/],
    ["Here is the scenario:\n\n```yaml\n" + steps("- save:") + "```\nGood luck!", 3, /Markdown code fence/],
    ['// Sells\n{"version": 1,\n"steps": [{"save": {}}]}', 1, /\/\/ comments/],
    [steps("- save:") + "~~~", 4, /Markdown code fence/],
    [steps("- save:").replace(": 1", ":\u00a01"), 1, /no-break.*U\+00A0/],
    [steps("- search: { text: a\u00a0b }", "- click_button:", "    name:\u00a0ok"), 5, /no-break/],
    [steps("- save:", "- click_button: { name:\u202fok }"), 4, /special space \(U\+202F/],
    [steps("- save:", "-\u00a0save:"), 4, /no-break/],
    [steps("- click_button:", "\u00a0 \u00a0 name: ok"), 4, /no-break/],
    [steps("- save\u200b:"), 3, /invisible character \(U\+200B/],
    [steps("- save:", "\u2013 save:"), 4, /begins with a plain "-"/],
    [steps("- set_field: { name: a, value: \u201cMouse, Optical\u201d }"), 3, /curly quote/],
    [steps("- search: { text: a\u00a0\u201cb\u201d }", "- sav:"), 4, /no tool "sav"/],
    [value("${todai}"), 5, /not declared.*today/],
    [value("${constructor}"), 5, /not declared/],
    [value("${today+}"), 5, /whole days/],
    [value("${today+1.5}"), 5, /whole days/],
    [value("${unique+1}"), 5, /A reference is/],
    [value("${today"), 5, /A reference is/],
    [`${value("${order.id}")}    as: order`, 5, /No earlier step names a record "order"/],
    [value("Order #12"), 5, /cut the text short/],
    [value("Order # 12"), 5, /cut the text short/],
    [value("#ff0000"), 5, /cut the text short/],
    [value("&co Ltd"), 5, /anchor/],
    [value("*new*"), 5, /alias/],
    [value("!important thing"), 5, /tag/],
    [value("NULL"), 5, /Write null/],
    [value("&a [*a]"), 5, /nested 30 deep/],
    [value("[".repeat(20_000) + "]".repeat(20_000)), 5, /nested 30 deep/],
    [value(`[&a0 x, ${doubling}]`), 5, /100000 values/],
    [value(`[&a x${", *a".repeat(201)}]`), 5, /200 aliases/],
    [steps(...Array(1_001).fill("- save:")), 1_003, /1000 steps/],
  ];
  for (const [text, line, cause] of cases) {
    const { scenario, faults } = read(text);
    assert.equal(scenario, undefined, text.slice(0, 200));
    assert.match(faults[0].message, cause);
    assert.equal(faults[0].line, line, faults[0].message);
  }
});

Deno.test("references take their values, and a lone one keeps its type", () => {
  const head = "variables:\n  qty: 1\n  code: '1'\n  secret: null\n  title: T ${unique}\n";
  const scenario = scenarioOf(head + steps("- save:"), { qty: "5", code: "7", secret: "a${today}" });
  const scope = new Scope(scenario, () => "Pacific/Kiritimati");
  scope.name("bill", { model: "account.move", res_id: 9, name: "Draft" });
  scope.refresh({ model: "account.move", res_id: 9, name: "INV/1" });
  scope.refresh({ model: "sale.order", res_id: 9, name: "S9" });
  assert.deepEqual(
    scope.fill(["${qty}", "${code}", "${secret}", "${title}", "${bill.id}", "${bill.name} ${bill.id}", "$${qty}"]),
    [5, "7", "a${today}", `T ${scope.unique}`, 9, "INV/1 9", "${qty}"],
  );
  assert.equal(scope.fill("${today}"), new Date().toLocaleDateString("sv", { timeZone: "Pacific/Kiritimati" }));
  assert.deepEqual(scope.secrets(), ["a${today}"]);
  assert.notEqual(new Scope(scenario, () => "UTC").unique, scope.unique);
});

function optionsOf(args, environment = {}, envFile = "") {
  const file = Deno.makeTempFileSync();
  try {
    Deno.writeTextFileSync(file, envFile);
    return runOptions(readInvocation(["run", "--env-file", file, ...args], environment));
  } finally {
    Deno.removeSync(file);
  }
}

Deno.test("a variable comes from --var, else the environment, else the env file", () => {
  const { given } = optionsOf(["--var", "a=x=1"], { a: "2", b: "2", USER: "root", e: "" }, "a=3\nb=3\nc=3");
  assert.deepEqual(["a", "b", "c", "user", "e"].map(given), ["x=1", "2", "3", undefined, undefined]);
});

Deno.test("flags that make no sense are refused, and the password stays with its Odoo", () => {
  const login = { ODOO_URL: "http://localhost:1", ODOO_DB: "a", ODOO_PASSWORD: "first" };
  for (const args of ["--jobs 0", "--jobs two", "--shard 0/2", "--shard 3/2", "--var a", "--jobs 2 --attach 1"]) {
    assert.throws(() => optionsOf(args.split(" ")), new RegExp(args.split(" ")[0]));
  }
  assert.throws(() => readInvocation(["--jobs", "2"], {}), /odoo-hands run/);
  assert.throws(() => optionsOf(["--compare", "localhost:2"], login), /ODOO_COMPARE_PASSWORD/);
  assert.throws(() => optionsOf(["--compare", "erp.example.com"], login), /ODOO_MCP_ALLOW_REMOTE/);
  const second = (url, more) => {
    const { db, password } = optionsOf(["--compare", url], { ...login, ...more }).configs[1];
    return [db, password];
  };
  assert.deepEqual(second("localhost:1?db=b", { ODOO_COMPARE_DB: "c" }), ["b", "first"]);
  assert.deepEqual(second("localhost:2", { ODOO_COMPARE_DB: "c", ODOO_COMPARE_PASSWORD: "second" }), ["c", "second"]);
});

Deno.test("the shards hold each file once, however the files were named", () => {
  const folder = Deno.makeTempDirSync();
  try {
    Deno.mkdirSync(join(folder, "more"));
    const files = ["a.yaml", "B.YML", "c.json", "more/a.yaml", "more/é.yaml"].map((name) => join(folder, name));
    for (const file of [...files, join(folder, "notes.txt"), join(folder, ".a.yaml")]) Deno.writeTextFileSync(file, "");
    const paths = [folder, `${folder}/more/../a.yaml`, ...files];
    const order = fc.shuffledSubarray(paths, { minLength: paths.length });
    fc.assert(
      fc.property(fc.array(order, { minLength: 1, maxLength: 7 }), (orders) => {
        const count = orders.length;
        const shards = orders.map((paths, n) => shardOf(findScenarios(paths), { index: n + 1, count }));
        assert.deepEqual(
          shards.flat().map((file) => Deno.realPathSync(file)).sort(),
          files.map((file) => Deno.realPathSync(file)).sort(),
        );
        assert.ok(shards.every(({ length }) => length <= Math.ceil(files.length / count)));
      }),
      { ...SEEDED, numRuns: 30 },
    );
    Deno.writeFileSync(files[0], new Uint8Array([0x61, 0x0a, 0xe9]));
    assert.throws(() => textOf(files[0]), { line: 2, message: /UTF-8/ });
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});

Deno.test("Python's XML parser reads the JUnit file, whatever the texts", () => {
  const text = "<a> & \"b\" 'c' ]]> é😀\r\n\tend";
  const verdict = (status, text) => ({ file: text, name: text, status, seconds: 1, summary: text, details: text });
  const noise = fc.sample(awkward, SEEDED).join("") + "\ud800\uffff";
  const verdicts = [verdict("failed", text), verdict("could not run", "\0\x1b"), verdict("passed", noise)];
  const { totals, cases } = readJunit(junitText(verdicts, 3));
  assert.deepEqual([totals.tests, totals.failures, totals.errors], ["3", "1", "1"]);
  assert.deepEqual(cases[0], { name: text, file: text, failure: [text, text] });
  assert.deepEqual(cases[1].error, ["\\u0000\\u001b", "\\u0000\\u001b"]);
});

Deno.test("the published schema is current, and the manual's examples are valid", () => {
  const doc = (name) => Deno.readTextFileSync(new URL(`../../docs/${name}`, import.meta.url));
  assert.deepEqual(JSON.parse(doc("scenario.schema.json")), SCENARIO_SCHEMA, "Run: deno task schema");
  const examples = [...doc("scenarios.md").matchAll(/^```yaml\n(version:.*?)^```/gms)];
  assert.ok(examples.length);
  for (const [, text] of examples) scenarioOf(text);
});
