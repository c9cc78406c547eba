import assert from "node:assert/strict";
import { httpOptions } from "../../src/core/http_options.ts";
import { guard } from "../../src/mcp/http_guard.ts";

const options = (flags, token) => httpOptions({ transport: "streamable-http", ...flags }, token);

Deno.test("any address but loopback needs a token", () => {
  for (const flags of [{ "bind-host": "0.0.0.0" }, { "bind-host": "::" }, { "allow-host": ["mcp.test"] }]) {
    assert.throws(() => options(flags), /Set ODOO_MCP_HTTP_TOKEN/);
    assert.ok(options(flags, "token"));
  }
  assert.deepEqual([{}, { "bind-host": "::1" }].map((flags) => options(flags).host), ["127.0.0.1", "[::1]"]);
});

Deno.test("HTTP flags that cannot work are refused", () => {
  for (
    const [flags, words] of [
      [{ "attach": "9222" }, /Leave out --attach/],
      [{ "user-data-dir": "profile" }, /and --user-data-dir/],
      [{ "transport": "sse" }, /stdio or streamable-http/],
      [{ "transport": "stdio", "bind-port": "1" }, /--bind-port needs --transport/],
      [{ "bind-host": "localhost:80" }, /no scheme or port/],
      [{ "bind-port": "65536" }, /--bind-port takes/],
      [{ "max-clients": "0" }, /--max-clients takes/],
      [{ "idle-timeout": "soon" }, /--idle-timeout takes/],
    ]
  ) assert.throws(() => options(flags), words);
});

Deno.test("off loopback, Host may be an address, but no name that was not allowed", () => {
  const open = options({ "bind-host": "0.0.0.0", "allow-host": ["MCP.test"] }, "token");
  const status = (host) => guard(new Headers({ host, authorization: "bearer token" }), open, "token")?.status;
  assert.deepEqual(["192.0.2.1:8000", "[2001:db8::1]", "mcp.test:8000", "other.test", ""].map(status), [
    undefined,
    undefined,
    undefined,
    403,
    403,
  ]);
});
