import { z } from "zod";
import { badArgument } from "../core/failure.ts";
import { terse } from "../core/result.ts";
import { prepareToLeave } from "../odoo/actions/saving.ts";
import type { Screen } from "../odoo/screen/screen.ts";
import type { Call } from "../odoo/session/call.ts";
import type { ConnectRequest } from "../odoo/session/connector.ts";
import { flag, name } from "./arguments.ts";
import { defineTool } from "./tool.ts";

async function connectAfresh(call: Call, request: ConnectRequest): Promise<Screen> {
  const { connector, journal } = call.session;
  if (connector.live) {
    const screen = await call.currentScreen();
    const { dirty } = screen.scene.location;
    if (dirty && !screen.dialog) await prepareToLeave(screen);
    else if (dirty && !connector.keepsScreen(request)) journal.note("discarded the unsaved changes");
  }
  return await call.loadedScreen(connector.connect(request, call.deadline));
}

export const connect = defineTool({
  name: "connect",
  description:
    "Log in, or change user or database; an earlier login alone returns to its screen. Every tool first connects from the defaults.",
  input: {
    url: name.optional(),
    db: name.optional(),
    login: name.optional(),
    password: z.string().optional(),
    code: z.string().optional().describe("Of a second factor"),
    anonymous: flag,
    headless: flag,
  },
  effect: "edits",
  async run(call, request) {
    const { session } = call;
    const { anonymous, login, password } = request;
    session.masker.add(password, login ?? session.config.login);
    session.masker.add(request.code);
    if (anonymous && (login || password)) {
      badArgument("A visitor has no login or password: leave out one or the other.");
    }
    const before = session.connector.connection?.account.login ?? session.config.login;
    const isReturn = await session.connector.returnTo(request);
    const screen = await (isReturn ? call.currentScreen() : connectAfresh(call, request));
    const { version, account, reused } = screen.connection;
    if (account.login !== before || anonymous) {
      const args = anonymous ? { anonymous } : { login: account.login, password };
      await call.record({ tool: "connect", args, isReturn }, screen);
    }
    const menus = screen.has("menus") && !screen.tab.dialog ? await screen.profile.menus() : [];
    call.showsCompany = true;
    return terse({
      version: version.name,
      db: account.db,
      login: !account.isVisitor && account.login,
      anonymous: account.isVisitor,
      lang: account.context.lang,
      tz: !screen.tab.dialog && await screen.page.timeZone(),
      reused_login: reused,
      apps: menus.filter(({ path }) => path.length === 1).map(({ path }) => path[0]),
    });
  },
});

export const disconnect = defineTool({
  name: "disconnect",
  description: "Close the browsers (an attached one stays open). Unsaved changes are discarded.",
  input: {},
  effect: "edits",
  async run(call) {
    const { session } = call;
    if (session.connector.live) await call.currentScreen().catch(() => {});
    const { location, dialogs = [] } = session.connector.connection?.scene ?? {};
    if (location?.dirty || dialogs.some(({ kind }) => kind === "view")) {
      session.journal.note("discarded the unsaved changes");
    }
    if (location?.unsent_orders) {
      session.journal.note(`${location.unsent_orders} paid orders have not reached the server`);
    }
    return terse({ video: await session.connector.disconnect() });
  },
});
