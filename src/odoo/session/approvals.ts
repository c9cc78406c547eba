/** The end of a tool call that concerns an approval. */
import type { Data } from "../../core/result.ts";
import type { Orm } from "../client/orm.ts";
import type { Approval } from "../guards/approvals/store.ts";
import type { Screen } from "../screen/screen.ts";
import type { Call } from "./call.ts";
import { recordOrmCall, recordPastScreen } from "./past_screen.ts";

/** The web client knows its menus and views from when it was loaded, and the open one may be gone. */
async function reload(call: Call, screen: Screen): Promise<void> {
  const { session } = call;
  if (screen.scene.location.dirty || screen.dialog) {
    return session.journal.note("the open page is from before the change: call connect to load it again");
  }
  await call.loadedScreen(session.restart(call.deadline))
    .catch(() => session.journal.note("the page could not be loaded again: call connect"));
}

/** Carries it out if it is approved, and tells what became of it. */
export async function proceed(call: Call, screen: Screen, orm: Orm, before: Approval): Promise<Data> {
  const { approvals } = call.session;
  const isNews = before.status !== "done" || approvals.awaits(before);
  const approval = await approvals.advance(orm, before);
  const data = approvals.tell(orm, approval);
  const { operation } = approval;
  if (!isNews || operation.kind === "send") return data;
  if (operation.kind === "delete") {
    await recordOrmCall(call, { model: operation.model, method: "unlink", args: [operation.ids] });
  } else {
    await recordPastScreen(call, "odoo_apps", { action: operation.kind, modules: operation.modules });
    await reload(call, screen);
  }
  return data;
}
