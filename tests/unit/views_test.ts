// Reading a view's XML, and the Python in it.
import assert from "node:assert/strict";
import { columnsIn, parseArch } from "../../profiles/arch.ts";
import { layoutOf } from "../../profiles/form_layout.ts";
import { duration, numberIn, strftime } from "../../src/cards/page/notation.ts";
import { evaluate } from "../../src/core/python.ts";

Deno.test("an expression has the value that Python gives it", () => {
  const scope = { state: "sale", ids: [], n: 2, parent: { kind: "in" }, context: { a: 1 } };
  const VALUES = {
    "state not in ('draft', 'sent') and not ids": true,
    "state in ('sale')": true,
    "'sa' in ('sale',)": false,
    "ids or n and 'x'": "x",
    "not n == 2 or parent.kind != 'in'": false,
    "1 < n <= 2 > 3": false,
    "ids == [] and True == 1": true,
    "context.get('b') is None and context.get('b', -n + 5)": 3,
    "'a' if len(ids) else 'it\\'s'": "it's",
    "[('n', '=', n)] + ['|']": [["n", "=", 2], "|"],
    "{'digits': [16, 3], 'on': False,}": { digits: [16, 3], on: false },
  };
  for (const [expression, value] of Object.entries(VALUES)) {
    assert.deepEqual(evaluate(expression, scope), value, expression);
  }
});

Deno.test("an expression reaches nothing outside its scope", () => {
  for (const expression of ["other", "constructor", "state.constructor", "bool.call", "state +", "(1", "1 1", ""]) {
    assert.throws(() => evaluate(expression, { state: "sale" }), Error, expression);
  }
});

Deno.test("a form hides by an expression or a domain, and shows what it cannot decide", () => {
  const form = parseArch(`<form><group>
    <field name="a" invisible="state == 'done'"/>
    <field name="b" modifiers='{"invisible": ["|", ["state", "=", "new"], "!", ["tag_ids", "in", [4]]]}'/>
    <field name="c" invisible="unknown(state)"/>
    <field name="d" password="True"/>
  </group></form>`);
  const shown = (scope) => layoutOf(form, scope).fields.map(({ name }) => name).join("");
  assert.equal(shown({ state: "done", tag_ids: [3, 4] }), "bc");
  assert.equal(shown({ state: "new", tag_ids: [4] }), "ac");
  assert.equal(shown({ state: "open", tag_ids: [] }), "ac");
});

Deno.test("a list shows an optional column only if it says show", () => {
  const columns = ["show", "hide", "hidden"].map((optional) => `<field name="${optional}" optional="${optional}"/>`);
  const list = parseArch(`<list>${columns.join("")}<field name="always"/></list>`);
  assert.deepEqual(columnsIn(list).map(({ attributes }) => attributes.name), ["show", "always"]);
});

Deno.test("numbers, durations and times are written as a language says", () => {
  const indian = { decimal_point: ",", thousands_sep: ".", grouping: [3, 2, 0] };
  assert.equal(numberIn(indian, -123456789.5, 2, 2), "-12.34.56.789,50");
  assert.equal(numberIn({ ...indian, grouping: [] }, 1234.5, 6, 0), "1234,5");
  assert.equal(numberIn(indian, -0.001, 2, 2), "0,00");
  const halves = [true, false].map((usesToFixed) => numberIn({ ...indian, usesToFixed }, 69.445, 2, 2));
  assert.deepEqual(halves, ["69,44", "69,45"]);
  assert.deepEqual([-1.5, 32.5 / 60, 0.9999, 100].map(duration), ["-01:30", "00:33", "01:00", "100:00"]);
  const date = new Date("2031-01-02T20:05:09Z");
  assert.equal(strftime("%-d.%m.%Y %I:%M:%S %p", date, "en", "Asia/Tokyo"), "3.01.2031 05:05:09 AM");
});
