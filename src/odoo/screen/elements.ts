/** The screen in words: in full for `get_elements`, in short for the `screen` of an action's result. */
import type { Field, Table } from "../../../profiles/profile.ts";
import type { SearchItem } from "../../../profiles/screens.ts";
import type { NativeDialog } from "../../browser/tab.ts";
import { clip, headWithin, tokensOf } from "../../core/budget.ts";
import { Failure } from "../../core/failure.ts";
import { allNamed, byNameOrLabel, fold, nameAndLabel, type Named, theOne } from "../../core/matching.ts";
import { type Data, terse } from "../../core/result.ts";
import type { Seen } from "../../page/protocol.ts";
import { type Clickable, listControls } from "./controls.ts";
import { ALL_BUTTONS, describeAllText, describeButtons, describeText } from "./describe_general.ts";
import { describeEmptyColumns, describeTable } from "./describe_table.ts";
import { asKnown, isEmpty, shownField } from "./display.ts";
import type { Screen } from "./screen.ts";

export const PARTS = [
  "fields",
  "buttons",
  "tabs",
  "statusbar",
  "lists",
  "rows",
  "facets",
  "pager",
  "text",
  "filters",
] as const;
type Part = typeof PARTS[number];

export interface ElementsRequest {
  scope?: string;
  include?: Part[];
  include_empty?: boolean;
  offset?: number;
}

/** Tokens for a part. Rows get more when they are all that was asked for. */
const BUDGET = {
  fields: 2_400,
  buttons: 900,
  text: 900,
  rows: 1_300,
  lines: 500,
  inputs: 600,
  alone: 3_500,
  brief: 230,
  summary: 420,
};
const MOST_OPTIONS = 12;
const SITE_BARS = `header and footer: ${ALL_BUTTONS}`;

function describeField(field: Field): Data {
  const { name, label, type, widget, required, readonly, invalid, options } = field;
  const offered = !readonly && options && options.length <= MOST_OPTIONS
    ? Object.fromEntries(options.map(({ key, label }) => [key, label]))
    : undefined;
  const flags = terse({ widget, required, readonly, invalid, options: offered });
  return { name, label, value: shownField(field), type, ...flags };
}

const sectionsOf = (fields: Field[]): string[] => [...new Set(fields.flatMap(({ section }) => section ?? []))];

async function readLayer(screen: Screen, layer: number) {
  const { profile } = screen;
  const [form, { items, dropdowns }, table, bar, pager, texts, { controls, unread }, loose] = await Promise.all([
    profile.form({ layer }),
    profile.buttons(layer),
    profile.table(layer),
    profile.searchBar(layer).catch(() => undefined),
    profile.pager(layer),
    profile.texts(layer),
    screen.page.read(layer),
    screen.has("records") ? profile.form({ layer, loose: true }) : undefined,
  ]);
  const fields = form?.fields.filter((field) => !field.hidden).map(asKnown) ?? [];
  const dialog = screen.scene.dialogs[layer - 1];
  const titles = new Set(table?.isUnknownView ? table.rows.map(({ title }) => title) : []);
  const more = dropdowns.flatMap(({ label, el }): Clickable[] => label ? [{ name: "", label, kind: "smart", el }] : []);
  const listed = listControls({ own: [...items, ...more], general: controls })
    // A tab is listed apart, unless its name leads elsewhere.
    .filter(({ control, nth }) => control.kind !== "tab" || nth !== undefined);
  return {
    form,
    table,
    inputs: fields.filter((field) => !field.role),
    lists: fields.filter((field) => field.role === "lines"),
    statusbar: fields.find((field) => field.role === "statusbar"),
    // A checkbox is among the controls.
    loose: loose?.fields.filter(({ type }) => type !== "boolean").map(asKnown) ?? [],
    controls: listed,
    /** The profile's own, and those in the parts of the screen that it does not read. */
    buttons: listed.filter(({ control: { kind, place } }) => kind !== "tab" && (place ?? "content") === "content"),
    hasSiteBars: items.some(({ place }) => place === "bar"),
    tabs: items.filter((button) => button.kind === "tab"),
    facets: bar?.facets.map(({ label }) => label),
    pager: form?.model ? undefined : pager?.range,
    unread: unread.filter((line) => !titles.has(line) && !dialog?.text.includes(line)),
    text: [...dialog?.text ? [dialog.text] : [], ...texts].map((text) => clip(text, 600)),
  };
}

/** What can be switched on here, without the periods and the fields that the view does not propose. */
async function offeredItems(screen: Screen, layer: number): Promise<Record<string, unknown[]>> {
  const items = (await screen.profile.searchItems(layer)).filter(({ minor }) => !minor);
  const of = (kind: SearchItem["kind"]): unknown[] => items.filter((item) => item.kind === kind).map(nameAndLabel);
  return { filters: of("filter"), group_by: of("group_by"), favorites: of("favorite") };
}

function nativeDialog({ message }: NativeDialog): Data {
  const buttons = ["ok", "cancel"].map((name) => ({ name, label: name, kind: "dialog" }));
  return { text: [message], buttons };
}

interface Paging {
  budget: number;
  skip?: number;
  /** Set where the table was asked for by name, so that its empty columns are named too. */
  isAskedFor?: boolean;
}

function describeRows(table: Seen<Table> | undefined, { budget, skip = 0, isAskedFor }: Paging, scope = ""): Data {
  return table ? { ...describeTable(table, budget, skip, scope), ...isAskedFor && describeEmptyColumns(table) } : {};
}

function describeLists(screen: Screen, layer: number, lists: Field[], paging: Paging): Promise<Data[]> {
  return Promise.all(lists.map(async ({ name, label, readonly }) => {
    const table = await screen.profile.table(layer, name);
    return { name, label, ...terse({ readonly }), ...describeRows(table, paging, `scope:"${name}",`) };
  }));
}

/** @throws `not_found` for a scope that is no layer, tab, list or section of the settings. */
export async function describeElements(screen: Screen, request: ElementsRequest): Promise<Data> {
  if (screen.tab.dialog) return nativeDialog(screen.tab.dialog);
  const { scope = "", include, include_empty, offset = 0 } = request;
  const isLayer = ["", "page", "dialog"].includes(fold(scope));
  if (fold(scope) === "dialog" && !screen.layer) throw new Failure("not_found", "No dialog is open.");
  const layer = fold(scope) === "page" ? 0 : screen.layer;
  const all = await readLayer(screen, layer);
  const sections = sectionsOf(all.inputs).map((label) => ({ name: "", label }));
  const scopes: Named[] = [...all.lists, ...all.tabs, ...sections];
  // A tab and the list on it often have one name. The list, which comes first, is the narrower.
  const part = isLayer
    ? undefined
    : theOne(scope, allNamed(scope, scopes).slice(0, 1), scopes, byNameOrLabel("tab or list"));
  const isList = all.lists.some((list) => list === part);
  const heading = sections.some((section) => section === part) ? "section" : "tab";
  const within = (field: Field): boolean =>
    part ? isList ? field === part : field[heading] === part.label : !field.offscreen;
  const wanted = (name: Part): boolean =>
    include ? include.includes(name) : part ? ["fields", "lists"].includes(name) : name !== "filters";

  const inputs = all.inputs.filter(within);
  const listed = inputs.filter((field) => include_empty || field.required || field.invalid || !isEmpty(field.value));
  const fields = headWithin(listed.slice(offset).map(describeField), BUDGET.fields);
  const budgetOf = (name: "text" | "buttons" | "rows"): number => include?.length === 1 ? BUDGET.alone : BUDGET[name];
  // The loose inputs follow the fields, in one count.
  const loose = part || offset + fields.length < listed.length
    ? []
    : all.loose.slice(Math.max(0, offset - listed.length));
  const looseShown = headWithin(loose.map(describeField), fields.length ? BUDGET.inputs : BUDGET.fields);
  const [total, end] = [listed.length + (part ? 0 : all.loose.length), offset + fields.length + looseShown.length];
  const { statusbar, table } = all;
  const parts: Record<Part, () => Data | Promise<Data>> = {
    text: () =>
      include
        ? describeAllText(screen, layer, budgetOf("text"), offset)
        : describeText(all.text, all.unread, BUDGET.text),
    statusbar: () =>
      statusbar ? { statusbar: describeField({ ...statusbar, widget: undefined, required: false }) } : {},
    fields: () =>
      terse({
        fields,
        empty: inputs.filter((field) => !listed.includes(field) && !field.readonly).map(({ name }) => name),
        inputs: looseShown,
        fields_cut: end < total && `${total} in all: get_elements {offset:${end}}`,
      }),
    async lists() {
      const [budget, skip] = isList ? [BUDGET.alone, offset] : [BUDGET.lines, 0];
      const paging = { budget, skip, isAskedFor: isList || Boolean(include) };
      return terse({ lists: await describeLists(screen, layer, all.lists.filter(within), paging) });
    },
    tabs: () =>
      terse({
        tabs: all.tabs.map(({ label, active }) => active ? `${label} (open)` : label),
        sections: sectionsOf(inputs),
      }),
    filters: async () =>
      terse({ ...await offeredItems(screen, layer), views: (await screen.profile.views()).map(({ name }) => name) }),
    buttons: async () =>
      include ? await describeButtons(screen, all.controls, { budget: budgetOf("buttons"), offset, isAll: true }) : {
        ...all.hasSiteBars && { buttons_cut: SITE_BARS },
        ...await describeButtons(screen, all.buttons, { budget: BUDGET.buttons, offset: 0, isAll: false }),
      },
    facets: () => terse({ facets: all.facets }),
    rows: () => describeRows(table, { budget: budgetOf("rows"), skip: offset, isAskedFor: Boolean(include) }),
    pager: () => terse({ pager: all.pager }),
  };
  const described = await Promise.all(Object.entries(parts).map(([name, make]) => wanted(name as Part) && make()));
  return Object.assign({}, ...described);
}

/** Enough of the top layer to take the next step. `error` is the result's error message, which is not repeated. */
export async function describeBriefly(screen: Screen, error?: string): Promise<Data> {
  if (screen.tab.dialog) return { text: [screen.tab.dialog.message], buttons: ["ok", "cancel"] };
  const { layer } = screen;
  const all = await readLayer(screen, layer);
  const inputs = all.inputs.filter((field) => !field.offscreen);
  const filled = inputs.filter((field) => !isEmpty(field.value)).map((field) => [field.name, shownField(field, 80)]);
  const shown = headWithin(filled, BUDGET.summary);
  const lists = await describeLists(screen, layer, all.lists.filter((list) => !list.offscreen), {
    budget: BUDGET.brief,
  });
  const buttons = [
    ...new Set(
      all.buttons.map(({ control }) => control)
        .filter(({ name, kind }) => kind !== "line" && (name !== "close" || all.buttons.length === 1))
        .map((button) =>
          button.kind === "smart" ? `${button.label} ${button.value ?? ""}`.trim() : nameAndLabel(button)
        ),
    ),
  ];
  const shownButtons = headWithin(buttons, BUDGET.brief);
  const said = error && fold(error);
  const isNews = (text: string): boolean => !said || !said.startsWith(fold(text).slice(0, 200));
  const text = describeText(all.text.filter(isNews), all.unread.filter(isNews), BUDGET.summary);
  // A banner above a view takes its room from the rows, up to a third.
  const banner = all.pager && text.text ? Math.min(tokensOf(text), BUDGET.brief / 3) : 0;
  return {
    ...text,
    ...terse({
      fields: shown.length > 0 && Object.fromEntries(shown),
      fields_cut: shown.length < filled.length && "see get_elements",
      empty: headWithin(inputs.filter((field) => isEmpty(field.value) && !field.readonly).map(({ name }) => name), 150),
      inputs: headWithin(all.loose.map(({ name }) => name), 60),
      lists: lists.map(({ label: _, ...list }) => list),
      tabs: all.tabs.filter((tab) => !tab.active).map(({ label }) => label),
      sections: sectionsOf(inputs),
      facets: all.facets,
      buttons: shownButtons,
      buttons_cut: shownButtons.length < buttons.length ? ALL_BUTTONS : all.hasSiteBars && SITE_BARS,
    }),
    ...describeRows(all.table, { budget: BUDGET.brief - banner }),
  };
}
