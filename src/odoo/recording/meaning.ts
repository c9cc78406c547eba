/** The arguments of a recorded call as a step holds them, and the step in plain words. */
import { terse } from "../../core/result.ts";
import { capitalised } from "../../core/values.ts";
import { FieldReader, type Meaning, valueInWords } from "./fields.ts";
import type { StepRecorder } from "./step_recorder.ts";
import { withArticle } from "./vocabulary.ts";

type Args = Record<string, unknown>;

const options = (args: Args): string => valueInWords(terse(args));
const lineOf = ({ line }: Args): string => typeof line === "number" ? `line ${line + 1}` : "the line being edited";

/** The parts that were asked for, as one sentence. */
const sentence = (...parts: unknown[]): string => capitalised(parts.filter(Boolean).join(", "));

const SELECTIONS: Args = { all: "all rows of the page", matching: "every record of the search", none: "no rows" };

/** `said` has each argument as a person would name it, `noun` is what the record is called, and `args` are the step's. */
const WORDS: Record<string, (said: Args, noun: string, args: Args) => string> = {
  open_menu: ({ path }) => `Open the menu ${path}`,
  open_url: ({ path }) => `Open the page ${path}`,
  open_record: ({ name, res_id, view_type = "form" }, noun) =>
    name ?? res_id
      ? `Open the ${noun} ${valueInWords(name ?? (typeof res_id === "number" ? res_id : "(no name)"))}`
      : view_type === "form"
      ? `Open the form for a new ${noun}`
      : `Open the ${view_type} view (${noun})`,
  click_row: ({ index_or_text: row, list_field }) =>
    `Open ${typeof row === "number" ? `row ${row + 1}` : `"${row}"`}${list_field ? ` in ${list_field}` : ""}`,
  click_button: (said) =>
    [
      `Click "${said.name}"`,
      typeof said.nth === "number" && `(number ${said.nth + 1} of that name)`,
      said.line !== undefined && `on ${lineOf(said)}`,
      said.file && `and choose the file ${said.file}`,
    ].filter(Boolean).join(" "),
  action_menu: ({ item }) => `Choose "${item}" in the action menu`,
  fill_form: (said, noun) =>
    `${said.new ? `Create ${withArticle(noun)}` : "Fill in the form"}${said.save ? " and save it" : ""}. ${said.values}`
      .trim(),
  set_field: (said) =>
    `Set ${said.name}${said.line === undefined ? "" : ` on ${lineOf(said)}`}${
      said.list_field ? ` of ${said.list_field}` : ""
    } to ${said.value}`,
  add_line: ({ field, values }) => `Add a line to ${field}. ${values}`,
  delete_line: (said) => `Remove ${lineOf(said)} of ${said.field}`,
  save: () => "Save",
  search: ({ clear, favorite, filters, group_by, text }) =>
    sentence(
      clear && "clear the search",
      favorite && `use the favourite "${favorite}"`,
      filters && `filter by ${filters}`,
      group_by && `group by ${group_by}`,
      text && `search for "${text}"`,
    ) || "Search",
  list_view: ({ view, sort, page, expand, select, move, add, list_field }, _noun, args) =>
    sentence(
      view && `switch to the ${view} view`,
      sort && `sort by ${String(sort).replace(/ desc$/i, ", descending").replace(/ asc$/i, "")}`,
      page && `go to ${typeof page === "number" ? `page ${page}` : `the ${page} page`}`,
      expand && `unfold ${String(expand) === "all" ? "all groups" : valueInWords(expand)}`,
      select && `select ${SELECTIONS[String(select)] ?? select}`,
      move && `move ${Object(move).card ?? move} to "${Object(args.move).to}"`,
      add && (/^\d{4}-\d\d-/.test(String(add)) ? `start an event at ${add}` : `add a card to "${add}"`),
      list_field && `in ${list_field}`,
    ) || "Look at the view",
  chatter: ({ action, text, mention, file, values }) =>
    `In the chatter: ${
      [action, text && valueInWords(text), mention && `mentioning ${valueInWords(mention)}`, file, values].filter(
        Boolean,
      ).join(" ")
    }`,
  switch_company: ({ name }) => `Switch to the company ${name}`,
  connect: ({ login, anonymous }) => anonymous ? "Visit the site without a login" : `Log in as ${login}`,
  expect: ({ checks }) => `Check ${typeof checks === "string" ? checks : Object.keys(Object(checks)).join(", ")}`,
  orm_call: ({ model, method }) => `Call ${model}.${method} on the server`,
  odoo_apps: ({ action, modules }) => `Have a person approve the ${action} of ${valueInWords(modules)}`,
  evaluate_js: () => "Run a script in the page",
};

/** With `onlyDone`, a form is taken only as far as it was filled in. */
export function meaningOf(step: StepRecorder, hasFailed: boolean, onlyDone: boolean): Meaning<Args> {
  const args = Object.fromEntries(Object.entries(step.args).filter(([, value]) => value !== undefined));
  if (onlyDone) delete args.save;
  const said: Args = { ...args, ...step.labels };
  const { variables, vocabulary } = step.history;
  const reader = new FieldReader(step.fields, onlyDone, (name) => variables.add(name), hasFailed);
  if (step.tool === "set_field") {
    const { name, label, value, words } = reader.field(String(args.name), args.value) ?? {};
    Object.assign(args, { name, value });
    Object.assign(said, { name: label, value: words });
  } else if (args.values) {
    const begun = onlyDone ? step.fields.filter(({ isTop }) => isTop).length : undefined;
    const given = Object.entries(args.values).slice(0, begun);
    ({ value: args.values, words: said.values } = reader.values(Object.fromEntries(given)));
  }
  if (typeof args.sort === "string") said.sort = args.sort.replace(/^\w+/, (name) => vocabulary.label(name));
  const noun = vocabulary.noun(args.model ?? step.from.location.model);
  return { value: args, words: WORDS[step.tool]?.(said, noun, args) ?? `${step.tool} with ${options(said)}` };
}
