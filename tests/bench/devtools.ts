// chrome-devtools-mcp takes no selector, only an id from a snapshot. So a gesture asks for one with its result. If
// that came too early for the next target, `wait_for` or `take_snapshot` gives another, and only the last is counted.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { ODOO } from "../support/odoo.ts";
import { MOVES } from "./moves.ts";

const pageId = 1;
const MOST_LOOKS = 20;

function uidIn(snapshot, { shown, within, changed = "", read }) {
  if (!snapshot.toLowerCase().includes(changed.toLowerCase())) return undefined;
  const lines = snapshot.split("\n");
  const from = within ? lines.findIndex((line) => within.test(line)) : 0;
  const line = lines.slice(from).find((line) =>
    (read || shown.test(line)) && /uid=/.test(line) && !/ disabled/.test(line)
  );
  return from < 0 ? undefined : line?.match(/uid=(\S+)/)[1];
}

async function find(server, move) {
  for (let looks = 0; !uidIn(server.snapshot, move); looks++) {
    assert.ok(looks < MOST_LOOKS, `${move.shown ?? move.changed} is not in\n${server.snapshot}`);
    if (looks) server.said.pop();
    const text = move.changed ?? move.text;
    server.snapshot = await (text && !looks
      ? server.call("wait_for", { pageId, text: [text], timeout: 30_000 })
      : server.call("take_snapshot", { pageId }));
  }
  return uidIn(server.snapshot, move);
}

async function play(server, moves) {
  for (const [index, move] of moves.entries()) {
    const uid = await find(server, move);
    if (move.read) continue;
    const next = moves[index + 1];
    const includeSnapshot = Boolean(next);
    const result = await server.call(move.type ? "fill" : "click", {
      pageId,
      uid,
      includeSnapshot,
      ...move.type && { value: move.type },
    }).catch((error) => assert.fail(`${move.shown}: ${error.message}\n${server.snapshot}`));
    if (includeSnapshot) server.snapshot = result;
  }
}

export const devtools = {
  name: "chrome-devtools-mcp",
  package: "chrome-devtools-mcp@1.13.0",
  launch: ({ browser, programs }) => ({
    command: `${programs}/chrome-devtools-mcp`,
    args: [
      ...["--headless", "--isolated", "--executablePath", browser, "--viewport", "1440x860"],
      ...["--no-usage-statistics", "--no-performance-crux", "--allowedUrlPattern", `${ODOO.url}/*`],
      ...Deno.uid() === 0 ? ["--chromeArg=--no-sandbox"] : [],
    ],
    env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
  }),
  async logIn(server) {
    const open = (path) => server.call("navigate_page", { pageId, url: ODOO.url + path, timeout: 120_000 });
    await open(`/web/login?db=${ODOO.db}`);
    server.snapshot = "";
    await play(server, [
      { type: ODOO.login, shown: /textbox "Email/ },
      { type: ODOO.password, shown: /textbox "Password/ },
      { shown: /button "Log in"/i },
    ]);
    await open(F.contactsRoute);
    await find(server, { read: true, changed: F.customer });
  },
  run: (server, task) => play(server, MOVES[task]),
};
