import assert from "node:assert/strict";
import { cookiesOf, MemoryJar } from "../../src/browser/cookies.ts";

Deno.test("a cookie's value is kept as the server wrote it", async () => {
  const jar = new MemoryJar();
  await jar.write(["tz=Europe%2FBrussels; Path=/", 'cids="1\\0542"', "token=YQ==; HttpOnly", "gone=; Max-Age=0"]);
  const wanted = { tz: "Europe%2FBrussels", cids: '"1\\0542"', token: "YQ==", gone: "" };
  assert.deepEqual(Object.fromEntries(await jar.read()), wanted);
});

Deno.test("a tab gets a cookie's flags and its Max-Age, for the whole host", async () => {
  const sent = [];
  const url = "https://erp.example.com";
  const jar = cookiesOf({ send: (_method, { cookies }) => sent.push(...cookies) }, url);
  await jar.write(["session_id=a; max-age=600; SECURE; HttpOnly; Path=/web", "lang=fr"]);
  const [{ expires, ...session }, lang] = sent;
  assert.deepEqual(session, { name: "session_id", value: "a", httpOnly: true, secure: true, url, path: "/" });
  assert.ok(Math.abs(expires - Date.now() / 1000 - 600) < 60);
  assert.deepEqual([lang.httpOnly, lang.secure, lang.expires], [false, false, undefined]);
});
