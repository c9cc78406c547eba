import assert from "node:assert/strict";
import { ServerClock } from "../../src/odoo/client/server_clock.ts";

Deno.test("a write's period holds the server's time, however far its clock is from ours and after it is set", () => {
  const clock = new ServerClock();
  for (const ahead of [0, 300_400, -7_200_900, 0]) {
    const sent = Date.now();
    clock.observe(new Date(sent + ahead).toUTCString(), sent, false);
    const written = Date.now() + ahead;
    clock.observe(new Date(written).toUTCString(), sent, true);
    const [{ from, to }, ...others] = clock.takeWrites();
    assert.deepEqual([from <= written, written <= to, others], [true, true, []]);
  }
  assert.deepEqual(clock.takeWrites(), []);
});
