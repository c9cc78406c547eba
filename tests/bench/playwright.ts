// Playwright MCP with every selector known beforehand: one call for each gesture, and no snapshot to find its way.
import { F } from "../support/fixture.ts";
import { eventually } from "../support/hands.ts";
import { ODOO } from "../support/odoo.ts";
import { MOVES } from "./moves.ts";

const selector = ({ css, text }) => `${css} >> visible=true${text ? ` >> internal:has-text=/${text}/i` : ""} >> nth=0`;

/** A target that is not there yet is asked for again. Only the call that finds it is counted. */
function whenThere(server, name, args) {
  const tried = () =>
    server.call(name, args).catch((error) => {
      if (!error.message.includes("does not match any elements")) throw error;
      server.said.pop();
    });
  return eventually(`${args.target} is there`, tried, 30_000);
}

export const playwright = {
  name: "Playwright MCP",
  package: "@playwright/mcp@0.0.86",
  launch: ({ browser, programs }) => ({
    command: `${programs}/playwright-mcp`,
    args: [
      ...["--headless", "--isolated", "--executable-path", browser, "--viewport-size", "1440x860"],
      ...["--allowed-origins", ODOO.url, "--timeout-action", "30000"],
      ...Deno.uid() === 0 ? ["--no-sandbox"] : [],
    ],
  }),
  async logIn(server) {
    await server.call("browser_navigate", { url: `${ODOO.url}/web/login?db=${ODOO.db}` });
    await server.call("browser_type", { target: "#login", text: ODOO.login });
    await server.call("browser_type", { target: "#password", text: ODOO.password, submit: true });
    await server.call("browser_navigate", { url: ODOO.url + F.contactsRoute });
    await server.call("browser_wait_for", { text: F.customer });
  },
  async run(server, task, moves = MOVES[task]) {
    for (const move of moves) {
      if (move.path) await server.call("browser_navigate", { url: ODOO.url + move.path });
      else if (move.waitFor) await server.call("browser_wait_for", { text: move.waitFor });
      else if (move.fields) await whenThere(server, "browser_fill_form", { fields: move.fields });
      else if (move.read) await whenThere(server, "browser_snapshot", { target: selector({ css: move.read }) });
      else if (move.type) await whenThere(server, "browser_type", { target: selector(move), text: move.type });
      else await whenThere(server, "browser_click", { target: selector(move) });
    }
  },
};
