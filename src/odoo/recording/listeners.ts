/** Turns the events of an action into the arguments of its step, by technical name wherever there is one. */
import type { SearchItem } from "../../../profiles/screens.ts";
import type { Emitter, Listeners } from "../../core/emitter.ts";
import { isTechnicalName } from "../../core/matching.ts";
import { menuPath } from "../../core/menu_path.ts";
import type { Clickable } from "../screen/controls.ts";
import type { ActionEvents } from "../screen/events.ts";
import { checksOf, findingInWords } from "./checks.ts";
import { nameChosenRecord, nameChosenRows, nameOpenedRecord, nameOpenedRow } from "./chosen_records.ts";
import type { FieldNote } from "./fields.ts";
import { referInChecks, referInOrmCall } from "./ids.ts";
import type { StepRecorder } from "./step_recorder.ts";

function buttonName(given: string, { name, label, place }: Clickable, isUnique: boolean): string {
  // A name that is a number is the id of an action, and a figure in a label is a count. Another database has others.
  if (isUnique && /\D/.test(name)) return name;
  // A label that only the general reader has may mean another control, where the name that was given was an alias.
  return /\d/.test(label) || place ? given : label || given;
}

function setSearchItems(step: StepRecorder, argument: string, items: SearchItem[]): void {
  const given = [step.args[argument] ?? []].flat();
  // An entry that has no technical name keeps the name that it was asked for by.
  const names = items.map(({ name }, index) => isTechnicalName(name) ? name : given[index]);
  if (items.length) step.setArgument(argument, names, items.map(({ label }) => label).join(", "));
}

function argumentListeners(step: StepRecorder): Listeners<ActionEvents> {
  return {
    openMenu: (menu) => step.setArgument("path", menu.xmlid || menuPath(menu), menuPath(menu)),
    async openUrl(given, path) {
      await step.log?.flush();
      step.log?.openUrl(step.tool === "open_url" ? `Open ${given}` : "Go back to the web client", path);
    },
    recordOpened: (model, record) => nameOpenedRecord(step, model, record),
    rowFound: (table, line) => nameOpenedRow(step, table, line),
    rowsChosen: (argument, table, lines) => nameChosenRows(step, argument, table, lines),
    fieldFound: (_given, field) => step.history.vocabulary.addField(field),
    buttonFound(given, button, isUnique) {
      if (step.tool !== "click_button") return;
      // `nth` counts among the controls of the name that was given, which another name need not share.
      const name = step.args.nth === undefined ? buttonName(given, button, isUnique) : given;
      step.setArgument("name", name, button.label);
      step.isSkipped = step.isOnUnrecordedRefusal;
    },
    menuItemFound: ({ name, label }) => step.setArgument("item", /^[a-z_]+$/i.test(name) ? name : label, label),
    searchFound(field, filters, groupings) {
      if (step.tool !== "search") return;
      if (field) step.setArgument("field", field);
      setSearchItems(step, "filters", filters);
      setSearchItems(step, "group_by", groupings);
    },
    linesFound(given, { name, label }) {
      for (const argument of ["field", "list_field"]) {
        if (step.args[argument] === given) step.setArgument(argument, name, label);
      }
    },
    async allChecked(findings, keywords) {
      const { variables, vocabulary } = step.history;
      const checks = await referInChecks(step, checksOf(findings, keywords, variables));
      // The option of a finding is the one that the field holds, which a check that fails did not ask for.
      const asked = findings.map((it) =>
        it.holds ? it : { ...it, option: undefined, wanted: vocabulary.option(it.check.replace(/.*\./, ""), it.wanted) }
      );
      step.findings = findings;
      step.setArgument("checks", checks, asked.map(findingInWords).join("; "));
      step.expectsRefusal = findings.some(({ assertion }) => assertion?.says === "error" && !assertion.isAbsent);
    },
  };
}

function fieldListeners(step: StepRecorder): Listeners<ActionEvents> {
  const update = (values: Partial<FieldNote>): unknown => step.field && Object.assign(step.field, values);
  const partDone = (): unknown => step.gesturesDone = step.log?.gestures.length ?? 0;
  return {
    fieldBegun: (given, { name, label, role, type, secret, knownAs }, driven) =>
      step.fields.push({
        given,
        name: knownAs ?? name,
        label: driven.label || label || name,
        driven: driven.name,
        isLines: role === "lines",
        isReference: type === "reference",
        isTop: !step.field,
        isSecret: secret || /passw(or)?d/i.test(name),
        added: 0,
        chosenRecords: [],
      }),
    twinTried: ({ name }) => update({ driven: name }),
    // The key of a record is its id, which another database does not share.
    optionFound: ({ type, knownAs }, { key, label }) =>
      update({ option: { key: type === "many2one" || knownAs && label.trim() ? label : `${key}`, label } }),
    recordFound: (source, query, record) => nameChosenRecord(step, source, query, record),
    lineAdded() {
      if (step.field) step.field.added++;
      if (step.field?.isTop && step.tool === "fill_form") partDone();
    },
    fieldSet: () => update({ isDone: true }),
    partDone,
  };
}

export function listen(events: Emitter<ActionEvents>, step: StepRecorder): void {
  events.on(argumentListeners(step));
  events.on(fieldListeners(step));
  if (step.log) events.on(step.log.listeners(() => Boolean(step.field?.isSecret)));
}

/** A call that writes without the screen has no events, so its step is made from its arguments alone. */
export async function notePastScreen(step: StepRecorder): Promise<void> {
  step.log?.gap("a tour has only the screen: make this call in the Python test");
  if (step.tool === "orm_call") await referInOrmCall(step);
}
