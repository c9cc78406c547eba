// The deep check, the comparison and the profiler, on an addon with planted faults.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands } from "../support/hands.ts";
import { OWN_ODOO } from "../support/own_odoo.ts";
import { startPlanted } from "../support/planted.ts";
import { FAULTS, SLOW_ROWS } from "../support/planted_addon.ts";
import { project } from "../support/scenarios.ts";
import { sql } from "../support/server.ts";

const stack = new AsyncDisposableStack();
Deno.test.afterAll(() => stack.disposeAsync());
let started;
const test = (name, body, ignore = false) =>
  Deno.test(name, { ignore: ignore || OWN_ODOO.ignore }, async () => body(await (started ??= startPlanted(stack))));

const rowsOf = (db) =>
  sql(db, Object.keys(FAULTS).map((name) => `SELECT id, write_date FROM planted_${name}`).join(" UNION ALL "));

test("a deep check finds each of ten faults at its own place, and saves nothing", async ({ faulty }) => {
  await using hands = await Hands.start({ env: faulty.env });
  const before = await rowsOf(faulty.db);
  const findings = {};
  for (const [app, place] of Object.entries(FAULTS)) {
    const { error, text_ } = await hands.fails("expectation_failed", "check_menus", { path: app, deep: true });
    const [first, ...others] = error.broken;
    assert.deepEqual([first.path, first.at, error.opened], [`${app} > Records`, place, 1], text_);
    // A form that fails for a record also fails for a new one.
    assert.deepEqual(others.filter(({ at }) => at !== "new form" || place !== "first record"), [], text_);
    assert.ok((await Deno.stat(first.picture)).size > 1_000);
    assert.ok((await Deno.readTextFile(error.report)).includes(`alt="The screen" src="data:image/png`));
    findings[app] = first;
  }
  assert.equal(await rowsOf(faulty.db), before);
  for (const app of ["Computed", "Filter", "Default", "Rule", "Script"]) {
    assert.equal(findings[app].addon, "planted", app);
  }
  assert.match(findings.Report.error, /unheard_of|HTTP 500/);

  using folder = project({});
  const said = await folder.run(1, Object.values(findings).map(({ scenario }) => scenario), faulty.env);
  assert.match(said, /0 passed, 10 failed/);
  for (const [, step, tool] of said.matchAll(/: step (\d), (\w+): (?:odoo_error)?/g)) assert.ok(step > 1 && tool, said);
  assert.equal(said.match(/: step \d, \w+: odoo_error/g).length, 10, said);
});

test("a view that crashes as it is drawn does not hold up the calls after it", async ({ faulty }) => {
  await using hands = await Hands.start({ env: faulty.env });
  await hands.ok("open_menu", { path: "Kanban > Records" });
  await hands.fails("odoo_error", "list_view", { view: "kanban" });
  assert.equal((await hands.ok("open_menu", { path: "Others > Neighbour" })).location.model, "planted.neighbour");
});

test("an error that comes late is laid at its own menu, and not at the next", async ({ faulty }) => {
  await using hands = await Hands.start({ env: faulty.env });
  const { error, text_ } = await hands.fails("expectation_failed", "check_menus", { path: "Others" });
  assert.deepEqual(error.broken.map(({ path }) => path), ["Others > Late"], text_);
  assert.match(error.broken[0].error, /fails late/);
});

test("crawl passes the sound addon under --read-only, in shards and jobs", async ({ sound }) => {
  using folder = project({}, "crawl");
  const said = await folder.run(0, ["Others", "--read-only", "--jobs", "2", "--shard", "1/2"], sound.env);
  assert.doesNotMatch(said, /not checked/);
  assert.deepEqual(folder.junit().cases.map(({ name }) => name), ["Others > Late", "Others > Slow", "Others > Gone"]);
  assert.match(await folder.run(2, ["Nowhere"], sound.env), /no menu/i);
});

test("crawl --compare lists what is newly broken, gone, much slower, and of other figures", async ({ sound, faulty }) => {
  using folder = project({}, "crawl");
  const env = { ...sound.env, ODOO_COMPARE_DB: faulty.db, ODOO_COMPARE_PASSWORD: "admin" };
  const said = await folder.run(1, ["Others", "--compare", faulty.url], env);
  assert.match(said, /newly broken: Others > Late.*fails late/);
  assert.match(said, /much slower: Others > Slow: \d+ → \d{4} ms/);
  assert.match(said, /other figures: Others > Figures: records: 2 → 3; amount: 20 → 30/);
  assert.match(said, /gone: Others > Gone/);
  assert.deepEqual(folder.junit().cases.filter(({ failure }) => !failure).map(({ name }) => name), [
    "Others > Neighbour",
  ], said);
  assert.match(await Deno.readTextFile(said.match(/^report: (.*)/m)[1]), /Much slower.*/s);
});

test("trace covers an addon's own models, and a slow result names its request", async ({ faulty }) => {
  await using hands = await Hands.start({ env: faulty.env });
  assert.match((await hands.ok("open_menu", { path: "Others > Slow" })).slowest_request, /search_read \d{4,} ms$/);
  const { requests, server_ms, drawing_ms, ms } = await hands.ok("trace");
  assert.ok(requests.find(({ name }) => /search_read$/.test(name)).ms >= SLOW_ROWS * 100);
  assert.ok(drawing_ms > 0 && server_ms + drawing_ms <= ms + 2, JSON.stringify({ server_ms, drawing_ms, ms }));
  await hands.ok("open_record", { model: "planted.neighbour", name: "Row 1" });
  await hands.ok("click_button", { name: "action_note" });
  const { created, changed } = await hands.ok("trace");
  assert.deepEqual([created["planted.secret"][0].name, changed["planted.neighbour"][0].name], ["Noted", "Row 1"]);
});

test(
  "the profiler names the slow function and its query for each row, and leaves nothing behind",
  async ({ faulty }) => {
    const left = () =>
      sql(
        faulty.db,
        "SELECT (SELECT count(*) FROM ir_profile), count(*) FROM ir_config_parameter WHERE key LIKE '%profiling%'",
      );
    await using hands = await Hands.start({ env: faulty.env });
    await hands.ok("trace", { profile: true });
    await hands.ok("open_menu", { path: "Others > Slow" });
    const { profile, text_ } = await hands.ok("trace");
    const [{ name, addon, ms }] = profile.functions;
    assert.deepEqual([name, addon, ms > SLOW_ROWS * 80], ["_think_long", "planted", true], text_);
    const perRow = profile.repeated.find(({ sql }) => sql.includes("planted_secret"));
    assert.deepEqual([perRow.times, profile.queries > SLOW_ROWS, profile.slowest.length], [SLOW_ROWS, true, 3], text_);
    assertHas([perRow.from], /^_think_long \(planted\/models\.py:\d+\)$/);
    await hands.ok("trace", { profile: false });
    await hands.ok("open_menu", { path: "Others > Neighbour" });
    assert.deepEqual([(await hands.ok("trace")).profile, await left()], [undefined, "0|0"]);
    await hands.ok("trace", { profile: true });
    await hands.ok("disconnect");
    assert.equal(await left(), "0|0");
  },
  !F.hasProfiler,
);
