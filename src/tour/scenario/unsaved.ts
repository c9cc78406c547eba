/** The input that a run has entered and Odoo never got. A scenario that only checks the screen would pass without it. */
import type { Change } from "../../core/change.ts";
import type { Listeners } from "../../core/emitter.ts";
import type { ActionEvents } from "../../odoo/screen/events.ts";
import type { Screen } from "../../odoo/screen/screen.ts";

/** The names that every profile gives to the buttons which drop a form's changes. */
const DROPPING = ["discard", "dismiss", "close"];

export class UnsavedInput {
  /** By layer, the index of the step since which that form has had unsaved input. */
  #since: (number | undefined)[] = [];
  /** Of the step under way. */
  #button?: string;
  #hasTyped = false;
  #wasPlain = false;

  /** The earliest step whose input is unsaved now. */
  get since(): number | undefined {
    return this.#since.find((step) => step !== undefined);
  }

  listeners(): Listeners<ActionEvents> {
    return { buttonFound: (_given, { name }) => this.#button = name, fieldSet: () => this.#hasTyped = true };
  }

  /** A plain page does not say whether it has input, so what was typed there is unsaved until a button is pressed. */
  async #layersWithInput(screen: Screen, tool: string): Promise<boolean[]> {
    if (screen.tab.dialog) return this.#since.map((step) => step !== undefined);
    if (!screen.has("records")) {
      const stays = this.#wasPlain && this.since !== undefined && !/^(click_|open_|connect$)/.test(tool);
      return [this.#hasTyped || stays];
    }
    const dialogs = screen.scene.dialogs.map(async (_dialog, index) =>
      Boolean((await screen.profile.form({ layer: index + 1 }))?.dirty)
    );
    return [Boolean(screen.scene.location.dirty), ...await Promise.all(dialogs)];
  }

  /** Call it after each step, with no screen if the browser is closed. @returns the first step whose input it dropped. */
  async afterStep(step: number, tool: string, changes: Change[], screen?: Screen): Promise<number | undefined> {
    const before = this.#since;
    const layers = screen ? await this.#layersWithInput(screen, tool) : [];
    const isSaved = changes.some(({ kind }) => kind === "saved" || kind === "created");
    const leaves = tool === "connect" || tool === "disconnect" || (this.#wasPlain && tool !== "click_button");
    const drops = DROPPING.includes(this.#button ?? "") || (leaves && !isSaved);
    const unsaved = isSaved ? before.slice(0, -1) : before;
    this.#since = layers.map((hasInput, layer) => hasInput ? unsaved[layer] ?? step : undefined);
    [this.#button, this.#hasTyped, this.#wasPlain] = [undefined, false, Boolean(screen && !screen.has("records"))];
    return drops ? before.find((since, layer) => since !== undefined && !layers[layer]) : undefined;
  }
}
