import assert from "node:assert/strict";
import { environmentOf } from "../../src/diagnostics/odooly/environments.ts";
import { parseIni } from "../../src/diagnostics/odooly/ini.ts";
import { sectionOfInstance } from "../../src/diagnostics/odooly/instance.ts";

const parse = (text) => parseIni(typeof text === "string" ? new TextEncoder().encode(text) : text, "odooly.ini");
const values = (text) =>
  Object.fromEntries(
    parse(text).map((section) => [
      section.name,
      Object.fromEntries([...section.entries.keys()].map((key) => [key, section.get(key)])),
    ]),
  );

const SAMPLE = `# comment
[one] ; comment
  Host: erp
  PASSWORD = a=b:c #d 100%%
  note = first

    ; comment
    second

  database = %(HOST)s_%(port)s
[DEFAULT]
port = 8069
host = localhost

[two words]
empty =
`;

Deno.test("odooly.ini is read as configparser reads it, however it was saved", () => {
  const wanted = {
    "one": { port: "8069", host: "erp", password: "a=b:c #d 100%", note: "first\n\nsecond", database: "erp_8069" },
    "two words": { port: "8069", host: "localhost", empty: "" },
  };
  const utf16 = new Uint8Array(Uint16Array.from(`\uFEFF${SAMPLE}`, (character) => character.charCodeAt(0)).buffer);
  for (const text of [SAMPLE, `\uFEFF${SAMPLE}`, SAMPLE.replaceAll("\n", "\r\n"), SAMPLE.trimEnd(), utf16]) {
    assert.deepEqual(values(text), wanted);
  }
});

Deno.test("a fault in odooly.ini names its line, and quotes nothing", () => {
  const head = "[a]\nhost = h\nusername = u\n";
  for (
    const [text, line] of [
      ["password = hunter2", 1],
      [`${head}hunter2`, 4],
      [`${head}= hunter2`, 4],
      [`${head}hunter2 = 1\nHUNTER2 = 2`, 5],
      [`${head}[hunter2]\n[hunter2]`, 5],
      [`${head}password = hunter2%`, 4],
      [`${head}password = %(hunter2)s`, 4],
      [`${head}password = hunter2%(password)s`, 4],
      [`${head}  password = hunter2`, 3],
      [`${head}port = 80 ; hunter2`, 4],
      [Uint8Array.from(`${head}password = hunter2é`, (character) => character.charCodeAt(0)), 4],
    ]
  ) {
    assert.throws(() => environmentOf(parse(text), "a"), ({ code, message }) => {
      assert.doesNotMatch(message, /hunter2/i);
      return code === "bad_argument" && message.startsWith(`odooly.ini, line ${line}: `);
    });
  }
});

Deno.test("an instance is matched to its environment by name and database", () => {
  const sections = parse(`[acme-prod-b]\n[acme-prod-a]\n[acme-prod-2024]\ndatabase = old
[acme-staging]\n[acme-stag]\n[acme-stag-x]\n[acme-integration]\ndatabase = main\n[acme-int-x]\n[shop-products]`);
  for (
    const [instance, db, wanted] of [
      ["odoo-acme-production.service", undefined, "acme-prod-a"],
      ["openerp-acme-prod", "old", "acme-prod-2024"],
      ["acme-prod", "new", "acme-prod-a"],
      ["acme-staging", undefined, "acme-staging"],
      ["acme-stag", undefined, "acme-stag"],
      ["acme-int", undefined, "acme-integration"],
      ["acme-int", "other", "acme-int-x"],
      ["shop-prod", undefined, undefined],
      ["acm", undefined, undefined],
    ]
  ) assert.equal(sectionOfInstance(sections, instance, db)?.name, wanted, `${instance} ${db}`);
});

Deno.test("quotes or a comment in a setting are named, and in a password are kept", () => {
  const environment = (line) => environmentOf(parse(`[a]\nhost = h\nusername = u\n${line}`), "a");
  for (const line of ['database = "acme"', "database = acme  # checked", "port = 8069 ; usual"]) {
    assert.throws(() => environment(line), /line 4: the value takes no quotes, and no comment/);
  }
  assert.equal(environment('password = "a #b"').password, '"a #b"');
});
