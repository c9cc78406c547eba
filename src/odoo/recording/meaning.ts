/** The arguments of a recorded call as a step holds them, and the step in plain words. */
import { terse } from "../../core/result.ts";
import { FieldReader, type Meaning, valueInWords } from "./fields.ts";
import type { StepRecorder } from "./step_recorder.ts";

type Args = Record<string, unknown>;

const options = (args: Args): string => valueInWords(terse(args));
const lineOf = ({ line }: Args): string => typeof line === "number" ? `line ${line + 1}` : "the line being edited";

/** `said` has each argument as a person would name it. */
const WORDS: Record<string, (said: Args) => string> = {
  open_menu: ({ path }) => `Open the menu ${path}`,
  open_url: ({ path }) => `Open the page ${path}`,
  open_record: ({ model, name, res_id, view_type }) =>
    name ?? res_id
      ? `Open ${valueInWords(name ?? res_id)} (${model})`
      : `Open ${view_type ?? "a blank form"} of ${model}`,
  click_row: ({ index_or_text: row, list_field }) =>
    `Open ${typeof row === "number" ? `row ${row + 1}` : `"${row}"`}${list_field ? ` in ${list_field}` : ""}`,
  click_button: (said) => `Click "${said.name}"${said.line === undefined ? "" : ` on ${lineOf(said)}`}`,
  action_menu: ({ item }) => `Choose "${item}" in the action menu`,
  fill_form: (said) =>
    `${said.new ? "Create a record" : "Fill in the form"}${said.save ? " and save it" : ""}. ${said.values}`.trim(),
  set_field: (said) =>
    `Set ${said.name}${said.line === undefined ? "" : ` on ${lineOf(said)}`}${
      said.list_field ? ` of ${said.list_field}` : ""
    } to ${said.value}`,
  add_line: ({ field, values }) => `Add a line to ${field}. ${values}`,
  delete_line: (said) => `Remove ${lineOf(said)} of ${said.field}`,
  save: () => "Save",
  search: (said) => `Search with ${options(said)}`,
  list_view: (said) => `In the view: ${options(said)}`,
  chatter: ({ action, text, file, values }) =>
    `In the chatter: ${[action, text && valueInWords(text), file, values].filter(Boolean).join(" ")}`,
  switch_company: ({ name }) => `Switch to the company ${name}`,
  connect: ({ login }) => `Log in as ${login}`,
  expect: ({ checks }) => `Check ${checks}`,
  orm_call: ({ model, method }) => `Call ${model}.${method} on the server`,
  odoo_apps: ({ action, modules }) => `Have a person approve the ${action} of ${valueInWords(modules)}`,
  evaluate_js: () => "Run a script in the page",
};

/** With `onlyDone`, a form is taken only as far as it was filled in. */
export function meaningOf(step: StepRecorder, onlyDone: boolean): Meaning<Args> {
  const args = Object.fromEntries(Object.entries(step.args).filter(([, value]) => value !== undefined));
  if (onlyDone) delete args.save;
  const said: Args = { ...args, ...step.labels };
  const reader = new FieldReader(step.fields, onlyDone, (name) => step.history.variables.add(name));
  if (step.tool === "set_field") {
    const { name, label, value, words } = reader.field(String(args.name), args.value) ?? {};
    Object.assign(args, { name, value });
    Object.assign(said, { name: label, value: words });
  } else if (args.values) {
    const begun = onlyDone ? step.fields.filter(({ isTop }) => isTop).length : undefined;
    const given = Object.entries(args.values).slice(0, begun);
    ({ value: args.values, words: said.values } = reader.values(Object.fromEntries(given)));
  }
  return { value: args, words: WORDS[step.tool]?.(said) ?? `${step.tool} with ${options(said)}` };
}
