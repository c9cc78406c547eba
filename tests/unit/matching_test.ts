import assert from "node:assert/strict";
import * as fc from "fast-check";
import { versionOf } from "../../profiles/versions.ts";
import { fold, nearest, pickNamed, rankByName } from "../../src/core/matching.ts";
import { findMenu } from "../../src/core/menu_path.ts";

const SEEDED = { seed: 7, numRuns: 300 };
const rank = (text, names) => rankByName(text, names, (name) => name);

Deno.test("records rank exact, then code, then prefix, then contains", () => {
  const names = ["[CHAIR] Stool", "[A1] Office Chair Black", "[A2] Office Chair", "Chair Mat", "Old Desk", "Old Lamp"];
  assert.deepEqual(rank("office chair", names), ["[A2] Office Chair"]);
  assert.deepEqual(rank("chair", names), ["[CHAIR] Stool"]);
  assert.deepEqual(rank("chai", names), ["Chair Mat"]);
  assert.deepEqual(rank("black", names), ["[A1] Office Chair Black"]);
  assert.deepEqual(rank("Old", names), ["Old Desk", "Old Lamp"]);
  assert.deepEqual(rank("sofa", names), []);
});

Deno.test("a name always finds itself, and only its equals", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "grapheme" }), { minLength: 1 }), (names) => {
      const found = rank(names[0], names);
      return found.includes(names[0]) && found.every((name) => fold(name).endsWith(fold(names[0])));
    }),
    SEEDED,
  );
});

Deno.test("a word with one letter changed has that word as its nearest", () => {
  const words = ["quotations", "customers", "inventory", "settings", "purchase", "invoicing"];
  fc.assert(
    fc.property(fc.constantFrom(...words), fc.nat(7), fc.constantFrom(..."abcxyz"), (word, at, letter) => {
      return nearest(word.slice(0, at) + letter + word.slice(at + 1), words, (name) => [name])[0] === word;
    }),
    SEEDED,
  );
});

Deno.test("a technical name goes before a label, and a label before an alias", () => {
  const buttons = [{ name: "discard", label: "Ne pas tenir compte", aliases: ["cancel"] }, {
    name: "action_cancel",
    label: "Cancel",
  }];
  assert.equal(pickNamed("button", "cancel", buttons).name, "action_cancel");
  assert.equal(pickNamed("button", "cancel", buttons.slice(0, 1)).name, "discard");
  assert.equal(pickNamed("field", "  ÉCHEANCE ", [{ name: "due", label: "Échéance" }]).name, "due");
  assert.throws(() => pickNamed("button", "Canc", buttons), { code: "not_found" });
});

Deno.test("a menu path may skip levels while the rest is unique", () => {
  const menus = [
    "Sales",
    "Sales > Products",
    "Sales > Products > Products",
    "Stock > Products > Products",
    "Stock > Report > Sales",
  ]
    .map((path, id) => ({ id, path: path.split(" > "), xmlid: `m.${id}`, opens: id !== 1 }));
  assert.deepEqual(["Sales", "sales>products", "Stock > Sales", "m.3"].map((text) => findMenu(text, menus).id), [
    0,
    2,
    4,
    3,
  ]);
  assert.throws(() => findMenu("Products", menus), { code: "ambiguous" });
  assert.throws(() => findMenu("Products > Stock", menus), { code: "not_found" });
});

Deno.test("a version takes its own profile, or the nearest with a caveat", () => {
  const seen = ["9.0c", "saas~15.2", "16.0-20231208", "17.0+e", "saas~16.3", "saas~18.4+e", "19.0", "20.0", "21.0"].map(
    versionOf,
  );
  assert.deepEqual(seen.map(({ profile, caveat }) => `${profile}${caveat ? "?" : ""}`), [
    "odoo9",
    "odoo15?",
    "odoo16",
    "odoo17",
    "odoo16?",
    "odoo18?",
    "odoo19",
    "odoo20?",
    "odoo20?",
  ]);
  for (const name of ["7.0", "6.1-1", "unknown"]) {
    assert.throws(() => versionOf(name), { code: "unsupported" });
  }
});
