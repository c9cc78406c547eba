/** Gives an alias to a record that the recording made out of sight, once a step turns out to need it. */
import type { Change } from "../../core/change.ts";
import { mapTexts, type Step } from "../../core/step.ts";
import type { Orm } from "../client/orm.ts";
import type { Screen } from "../screen/screen.ts";
import { MadeRecords } from "./made_records.ts";
import type { Names } from "./names.ts";

export class MadeAliases {
  readonly records = new MadeRecords();
  /** How many steps there were after the last call that may have made a record. */
  #stepsAtLastWrite = 0;
  /** The records that were found not to be of the recording's making, as `model,id`. */
  readonly #old = new Set<string>();

  constructor(readonly steps: Step[], readonly names: Names) {}

  /** Call it once a call has become the last of `steps`. */
  endStep(screen: Screen, call: { tool: string; at: number }, changes: Change[]): void {
    // The next user may see other records than the one who wrote, and a visitor sees none.
    const isOtherUser = call.tool === "connect" && this.#stepsAtLastWrite > 0;
    if (this.records.endStep(screen, call, changes) || isOtherUser) this.#stepsAtLastWrite = this.steps.length;
  }

  /** The alias goes on the last step that wrote: a replay has then made as many of the model as the recording has now. */
  async addIfMade(orm: Orm, model: string, id: number, name?: string): Promise<void> {
    const { records, names } = this;
    const step = this.steps[this.#stepsAtLastWrite - 1];
    const isOld = this.#old.has(`${model},${id}`) && !records.reported(model).includes(id);
    let ids = step && !isOld && await records.listWith(orm, model, id);
    if (!ids) return void this.#old.add(`${model},${id}`);
    const earlier = step.made?.[model];
    if (earlier && earlier.length !== ids.length) ids = await records.all(orm, model);
    const wanted = [...earlier ?? [], names.add(model, id, name)];
    const aliases = ids.map((id) => wanted.find((alias) => alias === names.aliasOf(model, id)) ?? null);
    step.made = { ...step.made, [model]: aliases };
    // The steps since may have used the name that Odoo gave it, before it was known to be one.
    for (const later of this.steps.slice(this.#stepsAtLastWrite)) {
      later.args = mapTexts(later.args, (text) => names.written(text, String)) as Step["args"];
    }
  }
}
