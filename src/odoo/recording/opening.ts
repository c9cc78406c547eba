/** The step that leads to a screen which no recorded step has led to. */
import type { Location } from "../../../profiles/profile.ts";
import { menuPath } from "../../core/menu_path.ts";
import type { Screen } from "../screen/screen.ts";
import { noteRecord } from "./chosen_records.ts";
import type { StepRecorder } from "./step_recorder.ts";

export const placeOf = ({ menu, model, res_id, view_type, url }: Location): string =>
  JSON.stringify([menu, model, res_id, view_type, url]);

/** Gives nothing for a screen that has no address. `begin` starts a take. */
export async function opening(
  screen: Screen,
  begin: (tool: string, args: Record<string, unknown>) => StepRecorder,
): Promise<StepRecorder | undefined> {
  const { menu, model, res_id, view_type = "", name = "", url, dirty } = screen.scene.location;
  let take: StepRecorder | undefined;
  if (url) {
    take = begin("open_url", { path: url });
    take.trail?.visit(screen, `Open ${url}`, url);
  } else if (model && res_id) {
    take = begin("open_record", { model });
    await noteRecord(screen, take, model, { id: res_id, name });
  } else if (menu && !screen.scene.location.new) {
    const menus = await screen.profile.menus();
    const entry = menus.findLast((entry) => entry.opens && menuPath(entry) === menu);
    take = begin("open_menu", { path: menu });
    take.meant("path", entry?.xmlid || menu, menu);
    if (entry) take.trail?.menu(screen, entry, menus);
  } else if (model && ["form", "list", "kanban"].includes(view_type)) {
    take = begin("open_record", { model, view_type });
    take.trail?.view(screen, model, undefined, view_type);
  }
  if (dirty || screen.layer) take?.caveats.push("the open dialog or unsaved changes of that screen were not recorded");
  await take?.trail?.rest(screen);
  return take;
}
