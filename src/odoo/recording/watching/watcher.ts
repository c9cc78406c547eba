/** Whether a person's steps are recorded. The watching stops for each call in which the agent acts. */
import type { Connection } from "../../tab/connection.ts";
import type { Recording } from "../recording.ts";
import { Watch, type WatchOptions } from "./watch.ts";

export class Watcher implements WatchOptions {
  onStep?: () => void;
  isOn = false;
  #watch?: Watch;

  constructor(readonly timeoutMs: number) {}

  /** Call it after each call of the agent. */
  async resume(connection: Connection | undefined, recording: Recording | undefined): Promise<void> {
    if (this.#watch?.connection === connection && this.#watch?.recording === recording) return;
    await this.pause();
    if (!this.isOn || !connection || !recording) return;
    await (this.#watch = new Watch(connection, recording, this)).start();
  }

  /** Call it before the agent acts, or reads the recording. */
  async pause(): Promise<void> {
    const watch = this.#watch;
    this.#watch = undefined;
    await watch?.end();
  }

  stop(): Promise<void> {
    this.isOn = false;
    return this.pause();
  }
}
