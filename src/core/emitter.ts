/** `Events` maps each event's name to the arguments of its listeners. */
export type Listeners<Events> = {
  [Name in keyof Events]?: Events[Name] extends unknown[] ? (...args: Events[Name]) => unknown : never;
};

/** Typed events whose emitter waits for the listeners, so that these can read the page before it changes. */
export class Emitter<Events extends Record<keyof Events, unknown[]>> {
  readonly #subscribers: Listeners<Events>[] = [];

  on(listeners: Listeners<Events>): void {
    this.#subscribers.push(listeners);
  }

  async emit<Name extends keyof Events>(name: Name, ...args: Events[Name]): Promise<void> {
    await Promise.all(this.#subscribers.map((listeners) => listeners[name]?.(...args)));
  }
}
