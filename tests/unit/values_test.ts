import assert from "node:assert/strict";
import * as fc from "fast-check";
import { pythonLiteral, sameDomain } from "../../src/core/domain.ts";
import { asBoolean, asHtml, asMoment, asNumber, inUnit, typedNumber } from "../../src/core/values.ts";

const SEEDED = { seed: 7, numRuns: 300 };
const refused = (work) => assert.throws(work, { code: "bad_argument" });

Deno.test("a number is typed without exponent or grouping, and reads back the same", () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e13, max: 1e13 }), fc.nat(8), (digits, places) => {
      const number = digits / 10 ** places;
      const typed = typedNumber(number, ",");
      return /^-?\d+(,\d+)?$/.test(typed) && asNumber("n", typed.replace(",", "."), false) === number;
    }),
    SEEDED,
  );
});

Deno.test("a number or boolean that could be read two ways is refused", () => {
  for (const value of ["1,5", "1,000", "1 000", "1e3", "0x10", "ten", true, [], Infinity]) {
    refused(() => asNumber("n", value, false));
  }
  refused(() => asNumber("n", 2.5, true));
  for (const value of ["maybe", null, 2, []]) refused(() => asBoolean("b", value));
  assert.deepEqual([true, "False", 1].map((value) => asBoolean("b", value)), [true, false, true]);
});

Deno.test("a time with an offset is put on the screen's clock, and one without stays", () => {
  const moment = (value) => asMoment("d", value, "datetime", "Europe/Brussels");
  assert.equal(moment("2031-03-04 09:30"), "2031-03-04T09:30:00");
  assert.equal(moment("2031-07-04T23:30:05.123Z"), "2031-07-05T01:30:05");
  assert.equal(moment("2031-10-26T00:15:00Z"), "2031-10-26T02:15:00+02:00");
  assert.equal(moment("2031-10-26T01:15:00Z"), "2031-10-26T02:15:00+01:00");
  fc.assert(
    fc.property(fc.date({ min: new Date(0), max: new Date("2100-01-01"), noInvalidDate: true }), (date) => {
      const shown = date.toLocaleString("sv-SE", { timeZone: "Europe/Brussels" }).replace(" ", "T");
      // A time that comes twice has its offset as well.
      const [clock, offset] = moment(date.toISOString()).split("+");
      return clock === shown && (!offset || Date.parse(`${clock}+${offset}`) === date - date.getMilliseconds());
    }),
    SEEDED,
  );
  for (const value of ["04/03/2031", "2031-02-30", "2031-03-04T25:00", "tomorrow", 20310304]) {
    refused(() => moment(value));
  }
  refused(() => asMoment("d", "2031-03-04T09:30", "date", "UTC"));
});

Deno.test("text that is no markup stays text in html", () => {
  assert.equal(asHtml("h", "<p>a</p>"), "<p>a</p>");
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."<>&\"'ax =;#") }), (text) => {
      const inner = asHtml("h", text).slice(3, -4);
      return !/[<>"']/.test(inner) && inner.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)) === text;
    }),
    SEEDED,
  );
});

Deno.test("a duration or a percentage is only read so in a field of that unit", () => {
  assert.deepEqual(["1:30", "-0:45", " 100:00 ", "1:75", 2].map((value) => inUnit(value, "hours")), [
    1.5,
    -0.75,
    100,
    "1:75",
    2,
  ]);
  assert.deepEqual(["7%", "12.5 %", "%", 0.2].map((value) => inUnit(value, "percent")), [0.07, 0.125, "%", 0.2]);
  assert.deepEqual([inUnit("1:30", "percent"), inUnit("7%", undefined)], ["1:30", "7%"]);
});

Deno.test("a domain is the same whatever its brackets and quotes, and differs by any term", () => {
  const text = pythonLiteral([["name", "=", `it's "a", b`], ["active", "in", [true, null]]]);
  assert.ok(sameDomain(text, `["&", ("name", "=", 'it\\'s "a", b'), ('active', 'in', (True, None))]`));
  assert.ok(!sameDomain(text, `["|", ${text.slice(1)}`));
  assert.ok(!sameDomain(`[("id", "=", 1)]`, `[("id", "=", "1")]`));
});

Deno.test("a time with any offset is the clock that Intl shows in the user's zone", () => {
  const instants = fc.date({ min: new Date("1980-01-01Z"), max: new Date("2100-01-01Z"), noInvalidDate: true });
  const zones = fc.constantFrom("UTC", "Europe/Brussels", "America/St_Johns", "Asia/Kathmandu", "Pacific/Apia");
  const offsets = fc.constantFrom([0, "Z"], [330, "+05:30"], [-480, "-0800"], [60, "+01"]);
  fc.assert(
    fc.property(instants, zones, offsets, fc.constantFrom("T", " "), (instant, timeZone, [minutes, offset], gap) => {
      const given = new Date(+instant + minutes * 60_000).toISOString().replace("T", gap).replace("Z", offset);
      const shown = instant.toLocaleString("sv-SE", { timeZone }).replace(" ", "T");
      assert.equal(asMoment("t", given, "datetime", timeZone), shown);
    }),
    SEEDED,
  );
});

Deno.test("a date is taken if and only if the calendar has it", () => {
  const part = (min, max) => fc.integer({ min, max });
  fc.assert(
    fc.property(part(1900, 2100), part(0, 13), fc.oneof(part(0, 32), part(28, 31)), (year, month, day) => {
      const given = [year, month, day].map((number) => String(number).padStart(2, "0")).join("-");
      const take = () => asMoment("d", given, "date", "UTC");
      if (new Date(Date.UTC(year, month - 1, day)).toISOString().startsWith(given)) assert.equal(take(), given);
      else refused(take);
    }),
    SEEDED,
  );
});
