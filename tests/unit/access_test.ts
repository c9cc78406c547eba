// The settings that lead into a site, as people type them.
import assert from "node:assert/strict";
import { getCACertificates } from "node:tls";
import { isLoginPage, isOdooOnline } from "../../profiles/wire.ts";
import { snapFolder } from "../../src/browser/profile.ts";
import { headersFor } from "../../src/core/access.ts";
import { readInvocation } from "../../src/core/config.ts";
import { proxyFlags, proxyFor } from "../../src/core/proxy.ts";
import { totpCode, totpKey } from "../../src/core/totp.ts";

const accessOf = (variables, ...args) => readInvocation(args, variables).config.access;

async function inFolder(body) {
  const folder = await Deno.makeTempDir();
  await Promise.try(body, folder).finally(() => Deno.remove(folder, { recursive: true }));
}

Deno.test("basic auth and headers go to Odoo's origin alone", () => {
  const access = accessOf({
    ODOO_URL: "erp.example.com/web",
    ODOO_BASIC_AUTH: "a:b:c",
    ODOO_HEADERS: '{"X-A": " 1 "}',
  });
  assert.deepEqual(headersFor(access, "https://erp.example.com/x"), { "x-a": "1", "authorization": "Basic YTpiOmM=" });
  for (const url of ["http://erp.example.com", "https://erp.example.com:444", "https://erp.example.com.example.org"]) {
    assert.deepEqual(headersFor(access, url), {});
  }
});

Deno.test("a setting that cannot be understood is named, and its value is not repeated", () => {
  for (
    const variables of [
      { ODOO_BASIC_AUTH: "hidden" },
      { ODOO_HEADERS: "X-Token: hidden" },
      { ODOO_HEADERS: '["hidden"]' },
      { ODOO_HEADERS: '{"X-Token": "hidden\\r\\nHost: x"}' },
      { ODOO_HEADERS: '{"X-Token: hidden": ""}' },
      { ODOO_HEADERS: '{"Cookie": "hidden"}' },
      { ODOO_HEADERS: '{"Authorization": "hidden"}', ODOO_BASIC_AUTH: "a:hidden" },
      { ODOO_TOTP_SECRET: "hidden" },
    ]
  ) {
    const [name] = Object.keys(variables);
    assert.throws(() => accessOf(variables), ({ message }) => message.includes(name) && !message.includes("hidden"));
  }
  for (const origin of ["*.example.com", "https://example.com/pay", "ftp://example.com", "https://a:b@example.com"]) {
    assert.throws(() => accessOf({}, "--allow-origin", origin), /--allow-origin takes/);
  }
  assert.deepEqual(accessOf({}, "--allow-origin", "CDN.example.com/").allowOrigins, ["https://cdn.example.com"]);
});

Deno.test("a PEM file reads the same however it was saved, and starts from the env file's folder", () =>
  inFolder((folder) => {
    const pem = getCACertificates("bundled").slice(0, 2).join("\n");
    const read = (content) => {
      Deno.writeFileSync(`${folder}/ca.pem`, typeof content === "string" ? new TextEncoder().encode(content) : content);
      Deno.writeTextFileSync(`${folder}/env`, "ODOO_CA_FILE=ca.pem\n");
      return accessOf({}, "--env-file", `${folder}/env`).certificates;
    };
    const clean = read(pem).map(String);
    assert.equal(clean.length, 2);
    const wide = new Uint8Array(Uint16Array.from(`\ufeff${pem}`, (char) => char.charCodeAt(0)).buffer);
    for (
      const saved of [`\ufeff${pem.replaceAll("\n", "\r\n")}`, `subject=x\n\n${pem.replace(/^/gm, "  ")}\n\n`, wide]
    ) {
      assert.deepEqual(read(saved).map(String), clean);
    }
    assert.throws(() => read(read(pem)[0].raw), /-inform der/);
    assert.throws(() => read("-----BEGIN PRIVATE KEY-----"), /private key/);
    assert.throws(() => read(pem.replace(/\nMII.*/, "")), /Certificate 1 .* damaged/);
  }));

Deno.test("codes are those of RFC 6238, from the secret in any of its forms", () => {
  const secret = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ";
  for (const typed of [secret, secret.toLowerCase().replace(/.{4}/g, "$& "), `otpauth://totp/a:b?secret=${secret}`]) {
    assert.deepEqual([1, 37037036].map((step) => totpCode(totpKey(typed), step)), ["287082", "081804"]);
  }
});

Deno.test("NO_PROXY means the same to the browser and to us", () => {
  const { proxies } = accessOf({ https_proxy: "me:pw@proxy:3128", NO_PROXY: ".Corp.example, 10.0.0.0/8,192.0.2.7" });
  const isDirect = (host) => !proxyFor(proxies, new URL(`https://${host}`));
  assert.ok(["corp.example", "erp.corp.example", "10.1.2.3", "192.0.2.7", "localhost"].every(isDirect));
  assert.ok(!["notcorp.example", "11.0.0.1", "192.0.2.70"].some(isDirect));
  assert.deepEqual(proxyFlags(proxies), [
    "--proxy-server=https=http://proxy:3128",
    "--proxy-bypass-list=corp.example;*.corp.example;10.0.0.0/8;192.0.2.7",
  ]);
});

Deno.test("login pages, Odoo Online and a snap are known", () =>
  inFolder((folder) => {
    const paths = ["/web/login", "/fr/web/login?redirect=x", "/pt_BR/web/login", "/shop/web/login", "/web"];
    assert.deepEqual(paths.map((path) => isLoginPage(`https://x${path}`)), [true, true, true, false, false]);
    assert.deepEqual(["https://acme.odoo.com", "https://acme-1.dev.odoo.com"].map(isOdooOnline), [true, false]);
    Deno.writeTextFileSync(`${folder}/chromium-browser`, '#!/bin/sh\nexec /snap/bin/chromium "$@"\n');
    for (const path of ["/snap/bin/chromium", `${folder}/chromium-browser`]) {
      assert.match(snapFolder(path), /.snap.chromium.common$/);
    }
    assert.equal(snapFolder(Deno.execPath()), undefined);
  }));
