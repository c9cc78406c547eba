/** The browser's file chooser, which is kept from opening so that it can be answered. */
import type { Tab } from "./tab.ts";

/** Answers the chooser. @returns false for one that no file input has opened, which cannot be answered. */
export type Chooser = (files: string[]) => Promise<boolean>;

/** Runs `act`. @returns the chooser, if that opened one. At any other time it opens as usual, for a person. */
export async function catchChooser(
  tab: Tab,
  act: () => Promise<void>,
  signal: AbortSignal,
): Promise<Chooser | undefined> {
  const { channel } = tab;
  const listening = new AbortController();
  let chooser: Chooser | undefined;
  channel.on("Page.fileChooserOpened", ({ backendNodeId }) => {
    chooser = async (files) => {
      if (backendNodeId) await tab.ask("DOM.setFileInputFiles", { backendNodeId, files }, signal);
      return Boolean(backendNodeId);
    };
  }, listening.signal);
  await tab.ask("Page.setInterceptFileChooserDialog", { enabled: true }, signal);
  try {
    await act();
    return chooser;
  } finally {
    listening.abort();
    // Not waited for: a page that shows a native dialog answers only once that is closed.
    void channel.tell("Page.setInterceptFileChooserDialog", { enabled: false });
  }
}
