/** What a tour can wait for, and the triggers that repeat a check in a tour. */
import { all, allShown, shown, wordsOf } from "../../src/page/dom.ts";
import type { Assertion } from "../profile.ts";
import { CURRENT_STAGE, lastTagTrigger, messageTrigger, tagsTrigger, valueTrigger } from "../tours/assertions.ts";
import type { Trigger, WaitCondition } from "../tours/gestures.ts";
import { fragmentsIn, triggerOf, withAttribute } from "../tours/triggers.ts";
import { fieldOf } from "./controls.ts";
import type { Dialect } from "./dialect.ts";
import { listing, rowElements } from "./table.ts";
import { layerEl, modals } from "./tree.ts";

/** The fields that show the same in another run: numbers and linked records, but not dates or names. */
const REPEATABLE = `.o_field_monetary, .o_field_float, .o_field_integer, .o_field_many2one, .o_field_many2many_tags,
  .o_list_number`;
const TITLE = ".o_last_breadcrumb_item, .o_control_panel .breadcrumb-item.active";

const nameOf = (el: Element): string => el.getAttribute("name") ?? "";

function textCondition(
  scope: Trigger,
  css: string,
  el: Element | undefined,
  words: (text: string) => string,
): WaitCondition[] {
  const text = wordsOf(el).slice(0, 60);
  const contains = el ? fragmentsIn(el, text) : [];
  return contains.length ? [{ trigger: [...scope, { css, contains }], words: words(text) }] : [];
}

function valueConditions(fields: Element[]): WaitCondition[] {
  return fields.filter((el) => nameOf(el) && el.matches(REPEATABLE)).flatMap((el) => {
    const trigger = valueTrigger(el);
    return trigger ? { trigger, field: nameOf(el), words: `Odoo has updated ${nameOf(el)}` } : [];
  });
}

/** A tag shows only once Odoo has linked it. A tour has to wait for that: the redraw wipes what is typed meanwhile. */
function lastTagConditions(fields: Element[]): WaitCondition[] {
  return fields.flatMap((el) => {
    const trigger = lastTagTrigger(el);
    return trigger ? { trigger, words: `${nameOf(el)} has the tag ${trigger.at(-1)?.is}` } : [];
  });
}

function layerConditions(dialect: Dialect, layer: number): WaitCondition[] {
  const within = layerEl(layer);
  const scope: Trigger = layer ? [{ css: ".modal" }] : [];
  const present = (css: string, words: string): WaitCondition[] =>
    shown(within, css) ? [{ trigger: [...scope, { css }], words }] : [];
  const byAttribute = (css: string, words: (name: string) => string, attribute = "name"): WaitCondition[] =>
    allShown(within, `${css}[${attribute}]`).map((el) => el.getAttribute(attribute) ?? "")
      .filter((name) => /\D/.test(name))
      .map((name) => ({ trigger: [...scope, { css: css + withAttribute(attribute, name) }], words: words(name) }));
  const stage = shown(within, CURRENT_STAGE)?.closest(".o_field_widget");
  const stageTrigger = stage && valueTrigger(stage);
  const row = shown(within, ".o_selected_row");
  const lastLine = allShown(within, ".o_field_widget .o_data_row").at(-1);
  const isForm = shown(within, ".o_form_view");
  const fields = allShown(within, ".o_field_widget[name]:not(.o_data_row *, .o_kanban_record *)");
  const { message, body, activity, input } = dialect.chatter;
  return [
    ...["form", "list", "kanban", "pivot", "graph", "calendar", "activity"]
      .flatMap((view) => present(`.o_view_controller.o_${view}_view`, `the ${view} view is open`)),
    ...stageTrigger ? [{ trigger: stageTrigger, words: `the status is ${wordsOf(shown(stage, CURRENT_STAGE))}` }] : [],
    ...byAttribute(".o_statusbar_buttons button", (name) => `the button ${name} is offered`),
    ...present(".o_form_saved", "the record is saved").map((saved) => ({ ...saved, after: ".o_form_button_save" })),
    ...row ? [{ trigger: [...triggerOf(row), { css: "input" }], words: "the line can be edited" }] : [],
    ...valueConditions([...allShown(row ?? lastLine, "td").reverse(), ...fields]),
    ...lastTagConditions(
      [...allShown(row, ".o_field_widget[name]"), ...fields].filter((el) => !el.querySelector(".o_data_row")),
    ),
    ...fields.map(nameOf).map((name) => ({
      trigger: [...scope, { css: `.o_field_widget${withAttribute("name", name)}` }],
      words: `the form shows ${name}`,
    })),
    ...present(".o_form_editable:not(.o_form_saved, .o_form_dirty)", "the form is blank"),
    ...row ? [] : present(".o_list_renderer:not(:has(.o_selected_row))", "no line is being edited"),
    ...isForm ? [] : byAttribute("th", (name) => `the list shows ${name}`, "data-name"),
    ...allShown(within, ".o_facet_value").flatMap((el) =>
      textCondition(scope, ".o_facet_value", el, (text) => `the search is for ${text}`)
    ),
    ...present(".o_searchview:not(:has(.o_searchview_facet))", "the search is cleared"),
    ...shown(within, input) ? [] : present(`.o_view_controller:not(:has(${input}))`, "the composer has closed"),
    ...textCondition(scope, message, shown(shown(within, message), body), () => "the chatter has the message"),
    ...present(activity, "the chatter has the activity"),
  ];
}

/** The condition that the breadcrumb ends in the title that it has now. */
function titleCondition(): WaitCondition[] {
  const title = shown(layerEl(0), TITLE);
  const css = TITLE.split(", ").find((css) => title?.matches(css));
  return css ? textCondition([], css, title, (text) => `${text} is open`) : [];
}

export function waitConditions(dialect: Dialect): WaitCondition[] {
  const open = modals();
  const title = open.at(-1)?.querySelector(".modal-title") ?? undefined;
  const isRecord = shown(layerEl(0), ".o_form_view");
  const active = ".modal:not(.o_inactive_modal)";
  return [
    ...open.length === 1 ? [{ trigger: [{ css: ".modal" }], words: "the dialog is open" }] : [],
    ...textCondition([{ css: active }], ".modal-title", title, (text) => `the dialog "${text}" is on top`),
    ...isRecord ? [] : titleCondition(),
    ...[...new Set([open.length, 0])].flatMap((layer) => layerConditions(dialect, layer)),
    ...open.length ? [] : [{ trigger: [{ css: "body:not(:has(.modal))" }], words: "the dialog has closed" }],
    // A record's name may come from a sequence, so it is waited for only after a step that asked for that record.
    ...isRecord ? titleCondition().map((condition) => ({ ...condition, after: "body", isOnlyAfter: true })) : [],
  ];
}

function rowCountTrigger(dialect: Dialect, layer: number, list?: string): Trigger | undefined {
  const found = listing(dialect, layer, list);
  if (!found?.renderer || found.list.isGrouped) return undefined;
  const scope = found.x2many?.el ? triggerOf(found.x2many.el) : layer ? [{ css: ".modal" }] : [];
  const within = found.x2many?.el ?? layerEl(layer);
  const total = found.records.length && shown(within, ".o_pager_limit");
  if (total) return [...scope, { css: ".o_pager_limit", is: total.innerText.trim() }];
  if (shown(within, ".o_view_sample_data")) return [...scope, { css: ".o_view_sample_data" }];
  const [parent, row] = found.arch.columns
    ? ["tbody", ".o_data_row"]
    : [".o_kanban_renderer", ".o_kanban_record:not(.o_kanban_ghost)"];
  const count = all(within, row).length;
  const hasRow = (n: number): string => `:has(${row}:nth-child(${n}))`;
  return [...scope, { css: `${parent}${count ? hasRow(count) : ""}:not(${hasRow(count + 1)})` }];
}

export function triggerOfAssertion(dialect: Dialect, assertion: Assertion): Trigger | undefined {
  const { field: ref, rows, part } = assertion;
  if (rows) return rowCountTrigger(dialect, rows.layer, rows.list);
  if (!ref) return messageTrigger(assertion);
  const field = fieldOf(dialect, ref);
  const found = ref.row && listing(dialect, ref.layer, ref.row.list);
  const row = ref.row && found && rowElements(found).get(found.records[ref.row.line]);
  const el = row ? shown(row, `td${withAttribute("name", ref.name)}`) ?? field?.el : field?.el;
  return el && ((!part && tagsTrigger(el)) || valueTrigger(el, part));
}
