import { z } from "zod";
import { terse } from "../core/result.ts";
import { prepareToLeave } from "../odoo/actions/saving.ts";
import { flag, name } from "./arguments.ts";
import { defineTool } from "./tool.ts";

export const connect = defineTool({
  name: "connect",
  description:
    "Log in, or change user or database. Rarely needed: every tool first connects from the configured defaults.",
  input: {
    url: name.optional(),
    db: name.optional(),
    login: name.optional(),
    password: z.string().optional(),
    headless: flag,
  },
  effect: "edits",
  async run(call, request) {
    const { session } = call;
    session.masker.add(request.password, request.login ?? session.config.login);
    if (session.connector.live) {
      const screen = await call.currentScreen();
      if (screen.scene.location.dirty && !screen.dialog) await prepareToLeave(screen);
      else if (screen.scene.location.dirty) session.journal.note("discarded the unsaved changes");
    }
    const before = session.connector.connection?.account.login ?? session.config.login;
    const screen = await call.loadedScreen(session.connector.connect(request, call.deadline));
    const { version, account, reused } = screen.connection;
    if (account.login !== before) {
      await call.record({ tool: "connect", args: { login: account.login, password: request.password } }, screen);
    }
    const menus = screen.has("menus") ? await screen.profile.menus() : [];
    call.showsCompany = true;
    return terse({
      version: version.name,
      db: account.db,
      login: account.login,
      lang: account.context.lang,
      tz: await screen.page.timeZone(),
      reused_login: reused,
      apps: menus.filter(({ path }) => path.length === 1).map(({ path }) => path[0]),
    });
  },
});

export const disconnect = defineTool({
  name: "disconnect",
  description: "Close the browser (an attached one stays open). Unsaved changes are discarded.",
  input: {},
  effect: "edits",
  async run(call) {
    const { session } = call;
    if (session.connector.live) await call.currentScreen().catch(() => {});
    const { location, dialogs = [] } = session.connector.connection?.scene ?? {};
    if (location?.dirty || dialogs.some(({ kind }) => kind === "view")) {
      session.journal.note("discarded the unsaved changes");
    }
    return terse({ video: await session.connector.disconnect() });
  },
});
