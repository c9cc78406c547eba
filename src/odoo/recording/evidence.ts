/** All that happened during a recording, in the screen's words. Unlike the steps of a replay, it keeps the dead ends. */
import type { Location } from "../../../profiles/profile.ts";
import { type Change, changeInWords, inWords, type Labels, type Shown } from "../../core/change.ts";
import type { EvidenceStep, Setback } from "../../core/evidence.ts";
import type { Code, Failure } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { capitalised } from "../../core/values.ts";
import { NotStored } from "../fields/verify.ts";
import { ApprovalPending } from "../guards/approvals/wording.ts";
import type { Finding } from "../screen/events.ts";
import { valueInWords } from "./fields.ts";
import { type Vocabulary, withArticle } from "./vocabulary.ts";

/** What the result of a call has reported. */
export interface Outcome extends Pick<EvidenceStep, "errors"> {
  changes: Change[];
  failure?: Failure;
}

/** A call, as far as it is known. `location` is the screen after it. */
export interface Happening extends Outcome, Pick<EvidenceStep, "words" | "at" | "picture"> {
  location?: Location;
  findings?: Finding[];
}

const SETBACKS: Partial<Record<Code, Setback["kind"]>> = {
  odoo_error: "refused",
  invalid: "refused",
  readonly: "refused",
  unsaved_changes: "refused",
  login_failed: "refused",
  expectation_failed: "check",
  forbidden: "forbidden",
  blocked_by_dialog: "asked",
};

function kindOf(failure: Failure): Setback["kind"] {
  if (failure instanceof ApprovalPending && failure.isOpen) return "waiting";
  if (failure instanceof NotStored && failure.code === "invalid") return "misstored";
  return SETBACKS[failure.code] ?? "failed";
}

export class EvidenceLog {
  readonly steps: EvidenceStep[] = [];
  /** How many came after it was full. */
  omitted = 0;
  /** Why the last action was refused, if it was. */
  #refusal?: Setback;

  constructor(readonly masker: Masker, readonly vocabulary: Vocabulary, readonly most: number) {}

  #value(name: string, value: Shown, labels?: Labels): string {
    if (typeof value === "boolean") return valueInWords(value);
    return inWords(this.vocabulary.option(name, value, labels)).replace(/^(\d{4}-\d\d-\d\d)T(?=[\d:]+$)/, "$1 ");
  }

  #change(change: Change, location?: Location): string | undefined {
    const { vocabulary } = this;
    const lineOf = (list: string, line = 0): string => `${vocabulary.label(list)}, line ${line + 1}`;
    switch (change.kind) {
      case "saved":
      case "created":
      case "deleted": {
        const { kind, model, ids } = change;
        const noun = vocabulary.noun(model);
        const name = location?.model === model && `${location.res_id}` === ids.join() && location.name;
        const what = name
          ? `the ${noun} "${name}"`
          : ids.length > 1
          ? `${ids.length} records (${noun})`
          : withArticle(noun);
        return `${capitalised(kind)} ${what}`;
      }
      case "state":
      case "value": {
        const { name = "state", list, line } = change as Partial<Change & { kind: "value" }>;
        const [from, to] = [change.from, change.to].map((value) => this.#value(name, value, change.labels));
        const label = change.labels?.fields[name] || (name === "state" ? "Status" : vocabulary.label(name));
        return `${list ? `${lineOf(list, line)}, ` : ""}${label}: ${from} → ${to}`;
      }
      case "line added": {
        const { list, line, cells, labels } = change;
        const shown = cells.flatMap(([name, value]) =>
          labels?.fields[name] ? `${labels.fields[name]}: ${this.#value(name, value, labels)}` : []
        );
        return `${lineOf(list, line)} added. ${shown.join("; ")}`;
      }
      case "line removed":
        return `${vocabulary.label(change.list)}: removed ${inWords(change.title)}`;
      case "altered":
        return `${
          change.name.includes("[") ? vocabulary.plain(change.name) : change.label || change.name
        }: Odoo ${change.text}`;
      case "page turned":
        return undefined;
      case "more":
        return `And ${change.count} more changes`;
      case "opened": {
        const noun = vocabulary.noun(location?.model);
        if (location?.new) return `Opened a new ${noun}`;
        if (location?.res_id) return `Opened the ${noun}${location.name ? ` "${location.name}"` : ""}`;
        return `Opened ${change.text === location?.model ? `the ${location.view_type} view (${noun})` : change.text}`;
      }
      case "note":
        return capitalised(vocabulary.plain(change.text));
      default:
        return capitalised(changeInWords(change));
    }
  }

  #finding({ check, label, wanted, found, assertion }: Finding): string {
    const name = check.split(".").at(-1) ?? check;
    const [is, should] = [found, wanted].map((value) => valueInWords(this.vocabulary.option(name, value)));
    if (assertion?.part) return `${capitalised(label)} does not contain "${assertion.part}": it is ${is}.`;
    if (assertion?.says) return `There is ${found ? `this ${assertion.says}: ${is}` : `no ${assertion.says}`}.`;
    return `${capitalised(label)} is ${is}, not ${should}.`;
  }

  #setback(failure: Failure, findings: Finding[] = []): Setback {
    const kind = kindOf(failure);
    const wrong = findings.filter(({ holds }) => !holds).map((finding) => this.#finding(finding));
    if (wrong.length) return { kind, message: wrong.join("\n") };
    if (kind === "waiting") return { kind, message: "Nothing is done until a person approves." };
    return { kind, message: failure.code === "odoo_error" ? failure.message : this.vocabulary.plain(failure.message) };
  }

  /** With `isCheck`, the action before it remains the one whose refusal a later check may ask for. */
  add({ words, at, picture, changes, errors, failure, findings, location }: Happening, isCheck = false): void {
    if (this.steps.length >= this.most) return void this.omitted++;
    // The failure is told once. The notification with which Odoo marks invalid fields is a part of it.
    const isToldAlready = ({ kind, message }: Outcome["errors"][number]): boolean =>
      Boolean(
        failure?.message.includes(message.replace(/…$/, "")) || (failure?.details.fields && kind === "notification"),
      );
    const said = this.masker.data({
      words,
      changes: changes.flatMap((change) => this.#change(change, location) ?? []),
      errors: errors.filter((error) => !isToldAlready(error)),
      setback: failure && this.#setback(failure, findings),
    });
    this.steps.push({ ...said, at, ms: Date.now() - at, picture });
    if (!isCheck) this.#refusal = said.setback;
  }

  /** A check has asked for the refusal of the last action. */
  expectRefusal(): void {
    if (this.#refusal) this.#refusal.kind = "expected";
  }

  /** A secret may have become known after the step that showed it. */
  maskAgain(): void {
    for (const step of this.steps) {
      const { setback, ...masked } = this.masker.data(step);
      Object.assign(step, masked);
      if (step.setback) Object.assign(step.setback, setback);
    }
  }
}
