// The kinds of value that the soak asks for. Each makes a case for the oracle:
//   type, value  the field's type, and what the tool is given
//   before       what the record holds at first
//   meant        the stored values that are what was asked, where that is not `value` itself
//   becomes      what Odoo may make of it with its meaning kept, which has to be said
//   verb         a word that says so as well as that value does
//   isRefusable  whether `invalid` can be the true answer
//   isAutomated  that it can be so only after a save
//   meanwhile    what a second user stores, once the screen has loaded
import { unique } from "../support/odoo.ts";
import { ALTERED } from "./site.ts";

export const WORDS = ["Ghent", "O'Neill & <b>Sons</b>", "東京", 'a "quoted" \\ word', "50% off_", "=1+1", "Zoë"];
const AUTOMATED = { isRefusable: true, isAutomated: true };
const TABLE = '<p>Old</p><table class="table table-bordered o_table"><tbody>' +
  ["One", "Two", "Three"].map((cell) => `<tr><td><p>${cell}</p></td></tr>`).join("") + "</tbody></table>";

/** An instant as the database has it. */
const utc = (time) => time.toInstant().toString().slice(0, 19).replace("T", " ");
const moment = (more) => ({ type: "moment", before: "2029-06-07 08:09:00", ...more });
const number = (value, more) => ({ type: "number", before: 5, value, ...more });
const text = (value, more) => ({ type: "text", before: "Before", value, ...more });
const html = (value, more) => ({ type: "html", before: "<p>Before</p>", value, ...more });

/** A time that the zone's clocks show twice in 2031, or skip, with the instant before the change and the one after. */
function clockChange(tz, isBack) {
  const first = Temporal.ZonedDateTime.from(`2031-01-01[${tz}]`).getTimeZoneTransition("next");
  const sides = (change) => [change.subtract({ seconds: 1 }).offsetNanoseconds, change.offsetNanoseconds];
  const change = [first, first.getTimeZoneTransition("next")].find((at) => sides(at)[0] > sides(at)[1] === isBack);
  const shown = change.withTimeZone("UTC").toPlainDateTime()
    .add({ nanoseconds: Math.min(...sides(change)) }).add({ minutes: 15 });
  const instants = ["earlier", "later"].map((disambiguation) => utc(shown.toZonedDateTime(tz, { disambiguation })));
  return { shown: String(shown), instants };
}

const withZ = (instant) => `${instant.replace(" ", "T")}Z`;
const repeated = (index) => ({ tz }) => {
  const instant = clockChange(tz, true).instants[index];
  return moment({ value: withZ(instant), meant: [instant], isRefusable: true });
};

export const VALUES = {
  "a text": (_user, { pick }) => text(unique(pick(WORDS))),
  "a text that is trimmed": (_user, { pick }) => {
    const becomes = unique(pick(WORDS));
    return text(`  ${becomes} `, { becomes, verb: "trimmed" });
  },
  "a text that an automation replaces": () => text(ALTERED.text[0], AUTOMATED),
  "a text that a second user has replaced": () => text("Before", { meanwhile: "Theirs", isRefusable: true }),
  "a number": (_user, { pick }) => number(pick([2, 0.25, 1234.5, 1234567.89])),
  "a number that is rounded": (_user, { pick }) => {
    const [value, becomes] = pick([[2.3456, 2.35], [1234.561, 1234.56], [0.016, 0.02]]);
    return number(value, { becomes });
  },
  "a number that is rounded to zero": () => number(0.004, { isRefusable: true }),
  "a number that an automation replaces": () => number(ALTERED.number[0], AUTOMATED),
  "a number that a second user has replaced": () => number(5, { meanwhile: 99, isRefusable: true }),
  "a number over a second user's": () => number(42, { meanwhile: 99 }),
  "a whole number": (_user, { pick }) => number(pick([0, -3, 1234567]), { type: "whole" }),
  "a date": (_user, { pick }) => ({ type: "day", before: "2029-06-07", value: pick(["2032-02-29", "2031-03-04"]) }),
  "a time on the user's clock": ({ tz }, { pick }) => {
    const value = `2031-07-04T${pick(["15:45", "12:30", "00:10"])}:00`;
    return moment({ value, meant: [utc(Temporal.ZonedDateTime.from(`${value}[${tz}]`))] });
  },
  "an instant": (_user, { pick }) => {
    const instant = pick(["2031-12-31 23:30:00", "2031-07-04 13:45:00"]);
    return moment({ value: withZ(instant), meant: [instant] });
  },
  "the hour that comes twice, the first time": repeated(0),
  "the hour that comes twice, the second time": repeated(1),
  "the hour that is skipped": ({ tz }) => {
    const { shown, instants } = clockChange(tz, false);
    return moment({ value: shown, meant: [], becomes: instants[1], isRefusable: true });
  },
  "html over a table": () => html("New", { before: TABLE }),
  "html that is sanitised": () => html("<p>Kept</p><script>let gone</script>", { becomes: "Kept" }),
  "html that is sanitised away": () => html("<script>let gone</script>", { isRefusable: true }),
};
