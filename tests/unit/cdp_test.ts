// The channel to the browser, against a WebSocket server that stands in for it.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { Channel } from "../../src/browser/cdp.ts";

/** From RFC 6455. */
const GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

function handshake(request) {
  const [, key] = String(request).match(/^Sec-WebSocket-Key: (\S+)/im);
  const accept = createHash("sha1").update(key + GUID).digest("base64");
  const headers = ["Upgrade: websocket", "Connection: Upgrade", `Sec-WebSocket-Accept: ${accept}`];
  return ["HTTP/1.1 101 Switching Protocols", ...headers, "", ""].join("\r\n");
}

const shortFrame = (text) => Buffer.concat([Buffer.from([0x81, text.length]), Buffer.from(text)]);

Deno.test("a reply that comes before its command's write is confirmed is not dropped", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const opening = Channel.open(`ws://127.0.0.1:${server.address().port}/`);
  const [socket] = await once(server, "connection");
  try {
    socket.write(handshake(...await once(socket, "data")));
    const channel = await opening;
    // The server answers at the first bytes and reads no more. The command is too large for the system's buffers, so
    // its write is never confirmed.
    socket.once("data", () => socket.pause().write(shortFrame('{"id":1,"result":{"answered":true}}')));
    const reply = channel.send("Runtime.evaluate", { expression: " ".repeat(32e6) }, AbortSignal.timeout(30_000));
    assert.deepEqual(await reply, { answered: true });
  } finally {
    socket.destroy();
    server.close();
  }
});
