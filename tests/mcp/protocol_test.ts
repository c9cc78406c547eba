// The real process, as a client sees it.
import assert from "node:assert/strict";
import { Hands, RUN, tokens } from "../support/hands.ts";
import { ODOO } from "../support/odoo.ts";

function* schemasIn(schema) {
  yield schema;
  for (const inner of [schema.items, ...Object.values(schema.properties ?? {}), ...schema.anyOf ?? []]) {
    if (inner) yield* schemasIn(inner);
  }
}

async function cli(args, env = {}) {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args: [...RUN, ...args], env }).output();
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}

Deno.test("tools/list is small, and its schemas suit strict model APIs", async () => {
  await using hands = await Hands.start({ env: { ODOO_MCP_ALLOW_JS: "1" } });
  const { tools } = await hands.client.listTools();
  assert.ok(tokens(JSON.stringify(tools)) < 4300);
  assert.doesNotMatch(JSON.stringify(tools), /\$ref/);
  for (const { name, inputSchema } of tools) {
    assert.equal(inputSchema.type, "object");
    assert.deepEqual(["anyOf", "oneOf", "allOf"].filter((key) => key in inputSchema), []);
    for (const schema of schemasIn(inputSchema)) {
      assert.ok(schema.type ?? schema.anyOf, `${name} has an untyped schema`);
      if ([schema.type].flat().includes("array")) assert.ok(schema.items.type, `${name} has an untyped array`);
    }
  }
  const reads = (name) => tools.find((tool) => tool.name === name).annotations.readOnlyHint;
  assert.deepEqual(["get_elements", "where_am_i", "click_button", "orm_call", "evaluate_js"].map(reads), [
    true,
    true,
    false,
    false,
    false,
  ]);
  assert.match(hands.client.getInstructions(), /fill_form/);
});

Deno.test("toolsets and ODOO_MCP_ALLOW_JS decide what is listed and what can be called", async () => {
  await using hands = await Hands.start({ args: ["--toolsets", "ui"] });
  const { tools } = await hands.client.listTools();
  assert.ok(tokens(JSON.stringify(tools)) <= 3000);
  assert.deepEqual(tools.filter(({ name }) => ["orm_call", "evaluate_js"].includes(name)), []);
  await hands.fails("forbidden", "orm_call", { model: "res.partner", method: "search", args: [[]] });
});

Deno.test("a wrong call says what the tool accepts, before any browser starts", async () => {
  await using hands = await Hands.start({ args: ["--browser", "/no/such/browser"] });
  const { error } = await hands.fails("bad_argument", "click_button", {});
  assert.match(error.message, /name is missing.*click_button\(name, line\?, nth\?, file\?, timeout\?\)/);
  assert.match((await hands.fails("bad_argument", "save", { force: true })).error.message, /force/);
  assert.match((await hands.fails("bad_argument", "set_field", { name: "city" })).error.message, /value is missing/);
  await hands.fails("bad_argument", "add_line", { field: "order_line", values: "{oops" });
  assert.equal((await hands.fails("not_found", "open_menue", {})).error.candidates[0], "open_menu");
});

Deno.test("standard output carries the protocol and nothing else", async () => {
  const server = new Deno.Command(Deno.execPath(), { args: [...RUN, "--headless"], stdin: "piped", stdout: "piped" })
    .spawn();
  const clientInfo = { name: "raw", version: "1" };
  const requests = [
    ["initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }],
    ["tools/call", { name: "connect" }],
    ["tools/call", { name: "orm_call", arguments: { model: "no.such.model", method: "search_count", args: [[]] } }],
    ["tools/call", { name: "get_errors" }],
  ];
  const input = server.stdin.getWriter();
  const lines = requests.map(([method, params], id) => JSON.stringify({ jsonrpc: "2.0", id, method, params }) + "\n");
  await input.write(new TextEncoder().encode(lines.join("")));
  let output = "";
  for await (const text of server.stdout.pipeThrough(new TextDecoderStream())) {
    output += text;
    if (output.split("\n").length === requests.length + 1) await input.close();
  }
  const replies = output.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(replies.map(({ jsonrpc, id }) => [jsonrpc, id]), requests.map((_, id) => ["2.0", id]));
  assert.equal(replies[2].result.isError, true);
  assert.match(JSON.parse(replies[3].result.content[0].text).errors[0].traceback, /no\.such\.model/);
  assert.equal((await server.status).code, 0);
});

Deno.test("doctor checks browser, Odoo and login, and prints a configuration without the password", async () => {
  const healthy = await cli(["doctor"]);
  assert.equal(healthy.code, 0, healthy.out);
  assert.match(healthy.out, new RegExp(`ok +browser.*\nok +Odoo.*\nok +login: ${ODOO.login}[\\s\\S]*claude mcp add`));
  const sick = await cli(["doctor"], { ODOO_PASSWORD: "a-wrong-password" });
  assert.equal(sick.code, 1);
  assert.match(sick.out, /FAIL +login: Wrong login or password/);
  assert.doesNotMatch(sick.out + sick.err, /a-wrong-password/);
});

Deno.test("a wrong flag or variable stops the start with its name", async () => {
  for (
    const [args, env, named] of [[["--headles"], {}, /--headles/], [[], { ODOO_MCP_TIMEOUT_MS: "soon" }, /TIMEOUT_MS/]]
  ) {
    const { code, out, err } = await cli(args, env);
    assert.deepEqual([code, out], [2, ""]);
    assert.match(err, named);
  }
});
