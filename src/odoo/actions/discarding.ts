import { allNamed } from "../../core/matching.ts";
import type { Screen } from "../screen/screen.ts";

/** Some versions ask whether the changes of the form in `layer` should really go, which the caller has just said. */
export async function confirmDiscard(screen: Screen, layer: number): Promise<void> {
  if (screen.tab.dialog) {
    await screen.emit("answerNativeDialog");
    await screen.tab.answerDialog(true, screen.signal);
    return await screen.settle();
  }
  if (!screen.orm.capabilities.asksBeforeDiscard || screen.layer <= layer || screen.dialog?.kind !== "question") return;
  const ok = async () => allNamed("ok", (await screen.profile.buttons(layer + 1)).items)[0]?.el;
  await screen.click("The Ok button", ok);
}
