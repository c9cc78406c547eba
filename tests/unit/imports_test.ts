import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The folders of `src/odoo/`, from the bottom up. Each may import those before it. */
const LAYERS = ["client", "guards", "tab", "screen", "fields", "actions", "records", "recording", "session"]
  .map((name) => `src/odoo/${name}/`);

/** The files of `profiles/` that do not run in the page. */
const DRIVER_PROFILES = [
  /^profiles\/(?!in_page|loose|controls|rows|pointing)\w+\.ts$/,
  /^profiles\/tours\/(dialects|gestures|steps)\.ts$/,
];
const BELOW_ODOO = ["src/core/", "src/browser/", "src/page/", "zod", ...DRIVER_PROFILES];

/** What each folder may import, beside itself and Node's built-ins. */
const ALLOWED = {
  "src/core/": [],
  "src/browser/": ["src/core/", "chrome-remote-interface", "cookie", "devtools-protocol"],
  "src/page/": ["profiles/profile.ts"],
  ...Object.fromEntries(LAYERS.map((layer, index) => [layer, [...BELOW_ODOO, ...LAYERS.slice(0, index)]])),
  "src/cards/": ["src/core/", "@modelcontextprotocol/ext-apps"],
  "src/tour/": [...BELOW_ODOO, "src/odoo/", "yaml"],
  "src/crawl/": [...BELOW_ODOO, "src/odoo/", "src/tour/"],
  "src/diagnostics/": ["src/core/", "src/browser/cookies.ts", "src/odoo/", ...DRIVER_PROFILES],
  "src/tools/": [
    "src/core/",
    "src/diagnostics/",
    "src/browser/",
    "src/odoo/",
    "src/tour/",
    "src/crawl/",
    "zod",
    ...DRIVER_PROFILES,
  ],
  "src/mcp/": ["src/cards/pages.ts", "src/core/", "src/odoo/", "src/tools/", "@modelcontextprotocol/sdk"],
  "src/commands/": ["src/", "skills/"],
  "src/main.ts": ["src/"],
  "profiles/": ["src/core/", "src/page/", "@rgrove/parse-xml"],
};

function* sources(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(join(ROOT, folder))) {
    if (isDirectory) yield* sources(join(folder, name));
    else if (name.endsWith(".ts")) yield [join(folder, name), Deno.readTextFileSync(join(ROOT, folder, name))];
  }
}

/** What a file imports or exports again, for types too: packages by name, and files by their path in the project. */
function importsOf(file, text) {
  return [...text.matchAll(/^(?:(?:import|export|\})(?: .*)? from|import) "([^"]+)"|\bimport\("([^"]+)"\)/gm)]
    .map(([, fixed, dynamic]) => fixed ?? dynamic)
    .map((name) => name.startsWith(".") ? relative(ROOT, join(ROOT, dirname(file), name)) : name);
}

const graphOf = (files) => new Map(files.map(([file, text]) => [file, importsOf(file, text)]));

/** One cycle for each import that leads back to a file on the way to it. */
function cyclesIn(graph) {
  const done = new Set();
  const walk = (file, way) => {
    if (way.includes(file)) return [[...way.slice(way.indexOf(file)), file].join(" → ")];
    if (done.has(file)) return [];
    done.add(file);
    return (graph.get(file) ?? []).flatMap((next) => walk(next, [...way, file]));
  };
  return [...graph.keys()].flatMap((file) => walk(file, []));
}

Deno.test("imports run one way", () => {
  for (const [file, targets] of graphOf([...sources("src"), ...sources("profiles")])) {
    const folder = Object.keys(ALLOWED).find((folder) => file.startsWith(folder));
    assert.ok(folder, `${file} lies in no known folder`);
    for (const target of targets) {
      const fits = (rule) => typeof rule === "string" ? target.startsWith(rule) : rule.test(target);
      assert.ok([folder, "node:", ...ALLOWED[folder]].some(fits), `${file} imports ${target}`);
    }
  }
});

Deno.test("no file is in an import cycle", () => {
  const files = ["src", "profiles", "scripts", "tests"].flatMap((folder) => [...sources(folder)]);
  assert.deepEqual(cyclesIn(graphOf(files)), []);
});

Deno.test("a cycle is found through every kind of import", () => {
  const from = (head, file) => `${head} from "./${file}";`;
  const files = [
    ["a.ts", from("import type { B }", "b.ts")],
    ["b.ts", from("export { c }", "c.ts")],
    ["c.ts", from("import {\n  d,\n}", "d.ts")],
    ["d.ts", `await import(${'"./a.ts"'});`],
  ];
  assert.deepEqual(cyclesIn(graphOf(files)), ["a.ts → b.ts → c.ts → d.ts → a.ts"]);
});

Deno.test("Odoo's selectors and internals stay in profiles/", () => {
  for (const [file, text] of sources("src")) assert.doesNotMatch(text, /\.(o|oe)_[a-z]|__WOWL|openerp\.|odoo1\d/, file);
});

Deno.test("no version number is compared, but to find a version's row of the tables", () => {
  for (const [file, text] of [...sources("src"), ...sources("profiles")]) {
    assert.doesNotMatch(text, /\b(major|version)\w*(\([^)]*\))? *([<>]=?|[=!]==) *([89]|[12]\d)\b/i, file);
  }
});
