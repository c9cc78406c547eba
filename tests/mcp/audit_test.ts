// The audit log on stdio. No browser starts.
import assert from "node:assert/strict";
import { assertHas, eventually, Hands, RUN } from "../support/hands.ts";
import { auditLines } from "../support/http.ts";
import { html, Proxy } from "../support/proxy.ts";

const FLAG = ["--audit-log", "audit.jsonl"];
const cli = (args, options) => new Deno.Command(Deno.execPath(), { args: [...RUN, ...args], ...options }).output();

Deno.test("every call has a line, however it ends", async () => {
  const release = Promise.withResolvers();
  using proxy = new Proxy(() => release.promise);
  await using hands = await Hands.start(proxy.options({}, FLAG));
  const path = `${hands.folder}/audit.jsonl`;
  await hands.ok("recording", { clear: true });
  await hands.fails("not_found", "no_such_tool", { a: 1 });
  await hands.fails("bad_argument", "connect", { login: "ann", password: "x", colour: "red" });
  await assert.rejects(hands.client.callTool({ name: "connect", arguments: ["ann", "x"] }));
  const cancel = new AbortController();
  const calls = ["where_am_i", "save"].map((name) => assert.rejects(hands.call(name, {}, { signal: cancel.signal })));
  await eventually("the first is under way", () => proxy.seen.length);
  cancel.abort();
  await Promise.all(calls);
  await hands.ok("recording");
  release.resolve(html(""));

  const lines = auditLines(path);
  assert.deepEqual(lines.map((line) => [line.tool, line.arguments, line.outcome]), [
    ["recording", { clear: true }, "ok"],
    ["no_such_tool", { a: 1 }, "not_found"],
    ["connect", { login: "ann", password: "********", colour: "red" }, "bad_argument"],
    ["connect", "********", "bad_argument"],
    ["where_am_i", {}, "cancelled"],
    ["save", {}, "cancelled"],
    ["recording", {}, "ok"],
  ]);
  for (const { v, time, client, client_name, user, db, ms } of lines) {
    assert.deepEqual([v, client, client_name, user, db], [1, lines[0].client, "tests", null, null]);
    assert.ok(Math.abs(Date.now() - Date.parse(time)) < 120_000 && ms >= 0);
  }
  assert.equal(Deno.statSync(path).mode & 0o777, 0o600);
});

Deno.test("a line that cannot be written is told, and nothing more is done until one can", async () => {
  await using hands = await Hands.start({ args: FLAG });
  const path = `${hands.folder}/audit.jsonl`;
  Deno.removeSync(path);
  Deno.mkdirSync(path);
  assertHas((await hands.ok("recording")).errors, "The audit log cannot be written");
  await eventually("the line is on standard error", () => hands.transcript.includes('"tool":"recording"'));
  await hands.fails("forbidden", "recording");
  Deno.removeSync(path);
  await hands.fails("forbidden", "recording");
  assert.equal((await hands.ok("recording")).errors, undefined);
  assert.deepEqual(auditLines(path).map(({ outcome }) => outcome), ["forbidden", "ok"]);
});

Deno.test("a log that cannot be opened stops the launch, and run appends to one that can", async () => {
  const cwd = await Deno.makeTempDir();
  const { code, stderr } = await cli(["--audit-log", "missing/audit.jsonl"], { cwd });
  assert.equal(code, 2);
  assert.match(new TextDecoder().decode(stderr), /--audit-log .* cannot be opened/);

  using proxy = new Proxy(() => html("", 502));
  Deno.writeTextFileSync(`${cwd}/audit.jsonl`, '{"tool":"earlier"}\n', { mode: 0o644 });
  Deno.writeTextFileSync(`${cwd}/a.yaml`, "version: 1\nsteps:\n  - open_menu: { path: Sales }\n");
  await cli(["run", "a.yaml", ...FLAG], { cwd, env: proxy.options().env });
  assert.deepEqual(auditLines(`${cwd}/audit.jsonl`).map((line) => [line.tool, line.client_name, line.outcome]), [
    ["earlier", undefined, undefined],
    ["open_menu", "run a.yaml", "unreachable"],
  ]);
  assert.equal(Deno.statSync(`${cwd}/audit.jsonl`).mode & 0o777, 0o600);
  await Deno.remove(cwd, { recursive: true });
});
