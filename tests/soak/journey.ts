import { Asked } from "./oracle.ts";

/** One value on its way to the database, and the steps that take it there. */
export class Journey {
  /** Whether a step has refused the value before any save. */
  isRefused = false;

  /** `done` counts the records that hold the mark. `about` goes into each step, for the faults. */
  constructor(asked, done, about = {}) {
    Object.assign(this, { asked: new Asked(asked), done, about });
  }

  /** A step that types the value. */
  typing(tool, args) {
    const { asked } = this;
    const judge = async (result) => {
      asked.hear(result);
      this.isRefused = !result.ok;
      return result.ok ? [] : await asked.judgeRemains();
    };
    return { tool, args, ...this.about, mayRefuse: asked.isRefusable && !asked.isAutomated, judge };
  }

  /** A step that saves. With `types` it types the value first. `deed` is what else it does, which an error must own to. */
  saving(tool, args, { types = false, deed } = {}) {
    const { asked, done } = this;
    const judge = async (result) => {
      asked.hear(result);
      if (this.isRefused) return await asked.judgeRemains();
      if (result.ok) return [...await asked.judgeSuccess(), ...await deed?.judgeSuccess?.(result) ?? []];
      if (!await done()) {
        this.isRefused = types && !asked.isAutomated;
        return this.isRefused ? [] : [["needless failure", "nothing was saved"]];
      }
      const isHidden = await deed?.hasHappened() && !deed.words.test(result.error.message);
      return [...await asked.judgeRefusal(result.error), ...isHidden ? [["misstatement", "it has happened"]] : []];
    };
    return { tool, args, ...this.about, writes: true, done, mayRefuse: asked.isRefusable && !this.isRefused, judge };
  }
}
