import assert from "node:assert/strict";
import { isLoopback, parseAddress } from "../../src/core/address.ts";
import { browserPlaces } from "../../src/browser/find.ts";
import { readInvocation } from "../../src/core/config.ts";

function configFrom(content, environment = {}) {
  const file = Deno.makeTempFileSync();
  try {
    Deno.writeFileSync(file, typeof content === "string" ? new TextEncoder().encode(content) : content);
    return readInvocation(["--env-file", file], environment).config;
  } finally {
    Deno.removeSync(file);
  }
}

Deno.test("an env file reads the same however it was saved, and the environment wins", () => {
  const saved = [
    "ODOO_URL=http://localhost:1\nODOO_PASSWORD='a #b'\nODOO_MCP_ALLOW_JS=1",
    '\uFEFFODOO_URL="http://localhost:1"\r\n\r\n# note\r\nODOO_PASSWORD="a #b"\r\nODOO_MCP_ALLOW_JS=TRUE\r\n',
    "export odoo_url = http://localhost:1  \n  Odoo_Password='a #b' # note\nODOO_MCP_ALLOW_JS=1\n",
    "# note\rODOO_URL=http://localhost:1\rODOO_PASSWORD='a #b'\rODOO_MCP_ALLOW_JS=1\r",
  ];
  for (const text of saved) {
    const { url, password, allowJs } = configFrom(text);
    assert.deepEqual([url, password, allowJs], ["http://localhost:1", "a #b", true]);
  }
  assert.equal(configFrom(saved[0], { ODOO_URL: "http://localhost:2" }).url, "http://localhost:2");
});

Deno.test("an env file that cannot be read names the cause", () => {
  assert.throws(() => configFrom(new Uint8Array([0xff, 0xfe, 0x4f, 0])), /UTF-8/);
  assert.throws(() => readInvocation(["--env-file", "/no/such/file"], {}), /\/no\/such\/file/);
});

Deno.test("only this machine counts as loopback", () => {
  const loopback = (text) => isLoopback(parseAddress(text).hostname);
  for (const text of ["localhost:8069", "HTTP://LOCALHOST", "127.1", "http://[::1]:8069", "odoo.localhost"]) {
    assert.ok(loopback(text), text);
  }
  for (const text of ["localhost.example.com", "127.0.0.1.example.com", "http://example.com#@localhost"]) {
    assert.ok(!loopback(text), text);
  }
  assert.throws(() => parseAddress("http://admin:hunter2@localhost"), (error) => !error.message.includes("hunter2"));
  assert.equal(parseAddress("erp.example.com").origin, "https://erp.example.com");
});

Deno.test("browsers are looked for where each system installs them", () => {
  assert.ok(browserPlaces("linux", { PATH: "/usr/bin:/snap/bin" }).includes("/snap/bin/chromium"));
  assert.equal(browserPlaces("darwin", {})[0], "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome");
  assert.ok(
    browserPlaces("windows", { "ProgramFiles(x86)": "C:\\P" }).includes(
      "C:\\P\\Microsoft\\Edge\\Application\\msedge.exe",
    ),
  );
});
