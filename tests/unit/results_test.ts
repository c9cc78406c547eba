import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fit } from "../../src/core/budget.ts";
import { Masker } from "../../src/core/masking.ts";
import { tokens } from "../support/hands.ts";

Deno.test("a result of any shape is cut to 5,000 tokens, and keeps its small parts", () => {
  const texts = ["binary", "grapheme", "grapheme-ascii", fc.constantFrom(..."abcdefghijklmnopqrstuvwxyz")]
    .map((unit) => fc.string({ unit, minLength: 300, maxLength: 600 }));
  const shapes = [
    (item, times) => Array(times).fill(item),
    (item, times) => Object.fromEntries(Array.from({ length: times }, (_, index) => [`key${index}`, item])),
    (item, times) => [{ text: JSON.stringify(item).repeat(times) }],
  ];
  fc.assert(
    fc.property(
      fc.oneof(fc.jsonValue(), ...texts),
      fc.constantFrom(...shapes),
      fc.integer({ min: 50, max: 900 }),
      (item, shape, times) => {
        const cut = fit({ ok: true, result: shape(item, times), location: { model: "res.partner" } }, "more");
        assert.deepEqual([cut.ok, cut.location], [true, { model: "res.partner" }]);
        assert.ok(tokens(JSON.stringify(cut)) <= 5000, `${tokens(JSON.stringify(cut))} tokens`);
      },
    ),
    { seed: 7, numRuns: 60, endOnFailure: true },
  );
});

Deno.test("a cut list says how many there are", () => {
  const { result, cut, more } = fit({ result: Array.from({ length: 100_000 }, (_, id) => ({ id })) }, "page");
  assert.deepEqual([cut, more, result[0]], [[{ at: "result", shown: result.length, total: 100_000 }], "page", {
    id: 0,
  }]);
});

Deno.test("a password is masked as it is, in JSON and in a URL, unless it is also the login", () => {
  const masker = new Masker();
  const password = 'p@ss "word"';
  masker.add(password);
  masker.add("administrator", "administrator");
  const said = {
    list: [password, JSON.stringify({ password }), `?p=${encodeURIComponent(password)}`, "administrator"],
  };
  assert.deepEqual(masker.data(said).list, ["********", '{"password":"********"}', "?p=********", "administrator"]);
});
