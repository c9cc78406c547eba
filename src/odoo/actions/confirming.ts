/** Some versions ask "really?" about what the caller has just said. */
import { allNamed } from "../../core/matching.ts";
import type { Screen } from "../screen/screen.ts";

/** Says yes to a question that has come up over `layer`, if one has. */
export async function confirmQuestion(screen: Screen, layer: number): Promise<void> {
  if (screen.tab.dialog) {
    await screen.emit("answerNativeDialog");
    await screen.tab.answerDialog(true, screen.signal);
    return await screen.settle();
  }
  if (screen.layer <= layer || screen.dialog?.kind !== "question") return;
  const ok = async () => allNamed("ok", (await screen.profile.buttons(layer + 1)).items)[0]?.el;
  await screen.click("The Ok button", ok);
}

/** For the question whether the changes of the form in `layer` should really go. */
export async function confirmDiscard(screen: Screen, layer: number): Promise<void> {
  if (screen.tab.dialog || screen.orm.capabilities.asksBeforeDiscard) await confirmQuestion(screen, layer);
}
