import type { Channel } from "./cdp.ts";

/** The frames of a tab, each with the execution context of its current document. Needs `Runtime.enable`. */
export class FrameContexts {
  /** By frame id. A frame that is between two documents has no context. */
  readonly #contexts = new Map<string, string | undefined>();

  constructor(channel: Channel, onChange: () => void) {
    const contexts = this.#contexts;
    channel.on("Page.frameAttached", ({ frameId }) => contexts.set(frameId, contexts.get(frameId)));
    channel.on("Runtime.executionContextCreated", ({ context: { auxData, uniqueId } }) => {
      // The others are isolated worlds, such as an extension's.
      if (auxData?.isDefault) contexts.set(auxData.frameId, uniqueId);
      onChange();
    });
    channel.on("Runtime.executionContextDestroyed", ({ executionContextUniqueId }) => {
      for (const [frameId, id] of contexts) if (id === executionContextUniqueId) contexts.set(frameId, undefined);
    });
    channel.on("Page.frameDetached", ({ frameId }) => {
      contexts.delete(frameId);
      onChange();
    });
    // The main frame has navigated, and its frames are gone whether or not each is reported as detached.
    channel.on("Runtime.executionContextsCleared", () => {
      contexts.clear();
      onChange();
    });
  }

  get frameIds(): string[] {
    return [...this.#contexts.keys()];
  }

  /** The `uniqueContextId` to evaluate in. */
  of(frameId: string): string | undefined {
    return this.#contexts.get(frameId);
  }
}
