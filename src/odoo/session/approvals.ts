/** The end of a tool call that concerns an approval. */
import type { Data } from "../../core/result.ts";
import type { Approval } from "../guards/approvals/store.ts";
import { ormCallStep } from "../recording/step_recorder.ts";
import type { Screen } from "../screen/screen.ts";
import type { Call } from "./call.ts";

/** After a change of modules. The web client still has the old menus and views, and the open one may no longer exist. */
async function reload(call: Call, screen: Screen): Promise<void> {
  const { session } = call;
  if (screen.scene.location.dirty || screen.dialog) {
    return session.journal.note("the open page is from before the change: call connect to load it again");
  }
  await call.loadedScreen(session.connector.restart(call.deadline))
    .catch(() => session.journal.note("the page could not be loaded again: call connect"));
}

/** Carries it out if it is approved, and tells what became of it. */
export async function proceed(call: Call, screen: Screen, before: Approval): Promise<Data> {
  const { orm } = screen;
  const { approvals } = call.session;
  const isUnreported = before.status !== "done" || approvals.awaits(before);
  const approval = await approvals.advance(orm, before);
  const data = approvals.resultOf(orm, approval);
  const { operation } = approval;
  if (!isUnreported || operation.kind === "send") return data;
  if (operation.kind === "delete") {
    await call.beginActionPastScreen(ormCallStep({ model: operation.model, method: "unlink", args: [operation.ids] }));
  } else {
    const { kind: action, modules } = operation;
    await call.beginActionPastScreen({ tool: "odoo_apps", args: { action, modules } });
    await reload(call, screen);
  }
  return data;
}
