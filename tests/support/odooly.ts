// The server with the odooly plugin, and a home folder of its own.
import { join } from "node:path";
import { Hands } from "./hands.ts";

/** `hands.ini` is the path of the file, which `text` is written to. */
export async function withOdooly(text, { args = [], env = {} } = {}) {
  const home = await Deno.makeTempDir();
  const hands = await Hands.start({
    args: ["--enable-plugins=odooly", ...args],
    env: { HOME: home, USERPROFILE: home, ...env },
  });
  hands.ini = join(home, "odooly.ini");
  if (text !== undefined) await Deno.writeTextFile(hands.ini, text);
  const close = hands[Symbol.asyncDispose].bind(hands);
  hands[Symbol.asyncDispose] = () => close().finally(() => Deno.remove(home, { recursive: true }));
  return hands;
}
