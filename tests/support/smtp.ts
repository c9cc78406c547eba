// A mail server on loopback that keeps what it is sent.
import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

export const REFUSAL = "No such mailbox on the test server";

/** It refuses the recipients whose address starts with "nobody". */
export async function startSmtp() {
  const smtp = { mails: [], connections: 0 };
  const server = createServer((socket) => {
    smtp.connections++;
    const say = (line) => socket.write(`${line}\r\n`);
    let mail;
    socket.on("error", () => socket.destroy());
    say("220 test");
    createInterface({ input: socket, crlfDelay: Infinity }).on("error", () => {}).on("line", (line) => {
      if (mail?.text !== undefined) {
        if (line !== ".") return mail.text += `${line}\n`;
        smtp.mails.push(mail);
        mail = undefined;
        return say("250 queued");
      }
      const [verb, address] = [line.slice(0, 4).toUpperCase(), line.match(/<(.*)>/)?.[1]];
      if (verb === "QUIT") return socket.end("221 bye\r\n");
      if (verb === "RCPT" && address.startsWith("nobody")) return say(`550 ${REFUSAL}`);
      if (verb === "MAIL") mail = { to: [] };
      if (verb === "RCPT") mail.to.push(address);
      if (verb === "DATA") mail.text = "";
      say(verb === "DATA" ? "354 go on" : "250 ok");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(smtp, {
    port: server.address().port,
    [Symbol.asyncDispose]: () => once(server.close(), "close"),
  });
}
