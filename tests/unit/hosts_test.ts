import assert from "node:assert/strict";
import { readInvocation } from "../../src/core/config.ts";
import { permittedHosts, targetOf } from "../../src/core/hosts.ts";
import { addressOf } from "../../src/odoo/client/login.ts";

function withConfig(body) {
  const folder = Deno.makeTempDirSync();
  const write = (name, text) => Deno.writeTextFileSync(`${folder}/${name}`, text);
  write("a b.conf", "Host staging\n  HostName %h.example.com\n");
  write(
    "config",
    `\uFEFFinclude "${folder}/*.conf"\r\nHOST = "prod" db # the live ones\r\n\tHostname=ERP.example.com\r\n` +
      "Host *.lan !db web?\r\nMatch user x\r\n HostName matched.example.com\r\nHost *\r\n User deploy\r\n",
  );
  try {
    body((...args) =>
      readInvocation([...args, "--host-file", `${folder}/config`], { ODOO_MCP_ALLOW_REMOTE: "1" }).config
    );
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

Deno.test("an ssh config gives its literal aliases, within the filter", () =>
  withConfig((launch) => {
    assert.deepEqual(permittedHosts(launch("--multi")), ["staging", "prod", "db"]);
    assert.deepEqual(permittedHosts(launch("--multi", "--host-filter", "deploy@p.*|d")), ["deploy@prod"]);
  }));

Deno.test("a pin or a filter caps a remote Odoo URL", () =>
  withConfig((launch) => {
    const allows = (config) =>
      ["prod", "erp.example.com", "staging.example.com", "matched.example.com", "localhost"].filter((url) => {
        try {
          return addressOf({ url }, config);
        } catch (error) {
          assert.equal(error.code, "forbidden");
        }
      });
    assert.deepEqual(allows(launch("me@prod:22")), ["prod", "erp.example.com", "localhost"]);
    assert.deepEqual(allows(launch("--multi", "--host-filter", "stag.*g")), ["staging.example.com", "localhost"]);
    assert.deepEqual(allows({ ...launch("prod"), allowRemote: false }), ["localhost"]);
    assert.equal(allows(launch("--multi")).length, 5);
  }));

Deno.test("without a pin or --multi the only machine is this one", () => {
  const { config } = readInvocation([], {});
  assert.equal(targetOf(config, {}).host, undefined);
  assert.throws(() => targetOf(config, { host: "prod" }), { code: "forbidden" });
});

Deno.test("limits that make no sense stop the launch", () => {
  for (
    const args of [["--", "-V"], ["prod", "--multi"], ["--host-filter", "a)|(b"], ["--host-file", "/no/such/file"]]
  ) {
    assert.throws(() => readInvocation(args, {}), { code: "bad_argument" }, args.join(" "));
  }
});
