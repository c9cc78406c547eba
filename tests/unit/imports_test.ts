import assert from "node:assert/strict";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** What each folder may import, beside itself and Node's built-ins. */
const ALLOWED = {
  "src/core": [],
  "src/browser": ["src/core", "chrome-remote-interface", "cookie", "devtools-protocol"],
  "src/page": ["profiles/profile.ts"],
  "src/odoo": [
    "src/core",
    "src/browser",
    "src/page",
    "profiles/arch.ts",
    "profiles/dashboard.ts",
    "profiles/data.ts",
    "profiles/deleting.ts",
    "profiles/profile.ts",
    "profiles/reading.ts",
    "profiles/screens.ts",
    "profiles/tours/dialects.ts",
    "profiles/tours/gestures.ts",
    "profiles/versions.ts",
    "profiles/wire.ts",
    "zod",
  ],
  "src/cards": ["src/core", "@modelcontextprotocol/ext-apps"],
  "src/tour": [
    "src/core",
    "src/browser",
    "src/odoo",
    "src/page/protocol.ts",
    "profiles/tours/",
    "profiles/versions.ts",
    "yaml",
    "zod",
  ],
  "src/diagnostics": ["src/core", "src/browser/cookies.ts", "src/odoo", "profiles/wire.ts", "profiles/server"],
  "src/tools": ["src/core", "src/diagnostics", "src/browser", "src/odoo", "src/tour", "profiles/reading.ts", "zod"],
  "src/mcp": ["src/cards/pages.ts", "src/core", "src/odoo", "src/tools", "@modelcontextprotocol/sdk"],
  "src/commands": ["src/"],
  "profiles": ["src/core", "src/page"],
};

function* sources(folder) {
  for (const { name, isDirectory } of Deno.readDirSync(join(ROOT, folder))) {
    if (isDirectory) yield* sources(join(folder, name));
    else if (name.endsWith(".ts")) yield [join(folder, name), Deno.readTextFileSync(join(ROOT, folder, name))];
  }
}

Deno.test("imports run one way", () => {
  for (const [folder, allowed] of Object.entries(ALLOWED)) {
    for (const [file, text] of sources(folder)) {
      for (const [, specifier] of text.matchAll(/^(?:import .*|\}) from "([^"]+)"/gm)) {
        const target = specifier.startsWith(".") ? relative(ROOT, join(ROOT, dirname(file), specifier)) : specifier;
        assert.ok(
          [folder, "node:", ...allowed].some((prefix) => target.startsWith(prefix)),
          `${file} imports ${target}`,
        );
      }
    }
  }
});

Deno.test("Odoo's selectors and internals stay in profiles/", () => {
  for (const [file, text] of sources("src")) assert.doesNotMatch(text, /\.(o|oe)_[a-z]|__WOWL|openerp\.|odoo1\d/, file);
});
