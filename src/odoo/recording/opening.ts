/** The step that leads to the screen which a call starts on, where no recorded step has led there. */
import type { Location } from "../../../profiles/profile.ts";
import { menuPath } from "../../core/menu_path.ts";
import type { Screen } from "../screen/screen.ts";
import { nameOpenedRecord } from "./chosen_records.ts";
import { type History, StepRecorder } from "./step_recorder.ts";

/** Equal for two locations that show the same menu, view and record. */
export const placeOf = ({ menu, model, res_id, view_type, url }: Location): string =>
  JSON.stringify(url ?? [menu, model, res_id, view_type]);

/** Gives nothing for a screen that no tool opens. */
export async function openingStep(history: History, screen: Screen): Promise<StepRecorder | undefined> {
  const { menu, model, res_id, view_type = "", name = "", url, dirty } = screen.scene.location;
  const begin = (tool: string, args: Record<string, unknown>): StepRecorder =>
    new StepRecorder(history, { tool, args, at: Date.now() }, screen);
  let step: StepRecorder | undefined;
  if (url) {
    step = begin("open_url", { path: url });
    step.log?.openUrl(`Open ${url}`, url);
  } else if (model && res_id) {
    step = begin("open_record", { model });
    await nameOpenedRecord(step, model, { id: res_id, name });
  } else if (menu && !screen.scene.location.new) {
    const menus = await screen.profile.menus();
    const entry = menus.findLast((entry) => entry.opens && menuPath(entry) === menu);
    step = begin("open_menu", { path: menu });
    step.setArgument("path", entry?.xmlid || menu, menu);
    if (entry) step.log?.openMenu(entry, menus);
  } else if (model && ["form", "list", "kanban"].includes(view_type)) {
    step = begin("open_record", { model, view_type });
    step.log?.openView(model, undefined, view_type);
  }
  if (dirty || screen.layer) step?.caveats.push("the open dialog or unsaved changes of that screen were not recorded");
  return step;
}
