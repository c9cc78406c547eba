/** What a tour can wait for. This runs in the page. */
import { allShown, shown, wordsOf } from "../../src/page/dom.ts";
import type { ChatterSelectors } from "../chatter_markup.ts";
import { CURRENT_STAGE, lastTagTrigger, valueTrigger } from "./assertions.ts";
import type { Trigger, WaitCondition } from "./gestures.ts";
import { fragmentsIn, triggerOf, withAttribute } from "./triggers.ts";

/** What the web clients draw differently. */
export interface TourMarkup {
  modals(): Element[];
  layerEl(layer: number): Element | undefined;
  /** The class that a view has beside that of its type, if any. */
  view: string;
  saved: string;
  blank: string;
  list: string;
  /** What has the name and the value of a line's field. */
  cell: string;
  /** The fields that show the same in another run: numbers and linked records, but not dates or names. */
  repeatable: string;
  chatter: Pick<ChatterSelectors, "message" | "body" | "activity" | "input">;
}

const TITLE =
  ".o_last_breadcrumb_item, .o_control_panel .breadcrumb-item.active, .o_control_panel .breadcrumb > .active";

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

function valueConditions(fields: Element[], repeatable: string): WaitCondition[] {
  return fields.filter((el) => nameOf(el) && el.matches(repeatable)).flatMap((el) => {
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

function layerConditions(markup: TourMarkup, layer: number): WaitCondition[] {
  const within = markup.layerEl(layer);
  const scope: Trigger = layer ? [{ css: ".modal" }] : [];
  const present = (css: string, words: string): WaitCondition[] =>
    shown(within, css) ? [{ trigger: [...scope, { css }], words }] : [];
  const byAttribute = (css: string, words: (name: string) => string, attribute = "name"): WaitCondition[] =>
    allShown(within, `${css}[${attribute}]`).map((el) => el.getAttribute(attribute) ?? "")
      .filter((name) => /\D/.test(name))
      .map((name) => ({ trigger: [...scope, { css: css + withAttribute(attribute, name) }], words: words(name) }));
  const stage = shown(within, CURRENT_STAGE.join())?.closest(".o_field_widget");
  const stageTrigger = stage && valueTrigger(stage);
  const row = shown(within, ".o_selected_row");
  const lastLine = allShown(within, ".o_field_widget .o_data_row").at(-1);
  const isForm = shown(within, ".o_form_view");
  const fields = allShown(within, ".o_field_widget[name]:not(.o_data_row *, .o_kanban_record *)");
  const { message, body, activity, input } = markup.chatter;
  return [
    ...["form", "list", "kanban", "pivot", "graph", "calendar", "activity"]
      .flatMap((view) => present(`${markup.view}.o_${view}_view`, `the ${view} view is open`)),
    ...stageTrigger
      ? [{ trigger: stageTrigger, words: `the status is ${wordsOf(shown(stage, CURRENT_STAGE.join()))}` }]
      : [],
    ...byAttribute(".o_statusbar_buttons button", (name) => `the button ${name} is offered`),
    ...present(markup.saved, "the record is saved").map((saved) => ({ ...saved, after: ".o_form_button_save" })),
    ...row ? [{ trigger: [...triggerOf(row), { css: "input" }], words: "the line can be edited" }] : [],
    ...valueConditions([...allShown(row ?? lastLine, markup.cell).reverse(), ...fields], markup.repeatable),
    ...lastTagConditions(
      [...allShown(row, ".o_field_widget[name]"), ...fields].filter((el) => !el.querySelector(".o_data_row")),
    ),
    ...fields.map(nameOf).map((name) => ({
      trigger: [...scope, { css: `.o_field_widget${withAttribute("name", name)}` }],
      words: `the form shows ${name}`,
    })),
    ...present(markup.blank, "the form is blank"),
    ...row ? [] : present(`${markup.list}:not(:has(.o_selected_row))`, "no line is being edited"),
    ...isForm ? [] : byAttribute("th", (name) => `the list shows ${name}`, "data-name"),
    ...allShown(within, ".o_facet_value").flatMap((el) =>
      textCondition(scope, ".o_facet_value", el, (text) => `the search is for ${text}`)
    ),
    ...present(".o_searchview:not(:has(.o_searchview_facet))", "the search is cleared"),
    ...shown(within, input)
      ? []
      : present(`${markup.view || ".o_form_view"}:not(:has(${input}))`, "the composer has closed"),
    ...textCondition(scope, message, shown(shown(within, message), body), () => "the chatter has the message"),
    ...activity ? present(activity, "the chatter has the activity") : [],
  ];
}

/** The condition that the breadcrumb ends in the title that it has now. */
function titleCondition({ layerEl }: TourMarkup): WaitCondition[] {
  const title = shown(layerEl(0), TITLE);
  const css = TITLE.split(", ").find((css) => title?.matches(css));
  return css ? textCondition([], css, title, (text) => `${text} is open`) : [];
}

export function waitConditions(markup: TourMarkup): WaitCondition[] {
  const open = markup.modals();
  const title = open.at(-1)?.querySelector(".modal-title") ?? undefined;
  const isRecord = shown(markup.layerEl(0), ".o_form_view");
  const active = ".modal:not(.o_inactive_modal)";
  return [
    ...open.length === 1 ? [{ trigger: [{ css: ".modal" }], words: "the dialog is open" }] : [],
    ...textCondition([{ css: active }], ".modal-title", title, (text) => `the dialog "${text}" is on top`),
    ...isRecord ? [] : titleCondition(markup),
    ...[...new Set([open.length, 0])].flatMap((layer) => layerConditions(markup, layer)),
    ...open.length ? [] : [{ trigger: [{ css: "body:not(:has(.modal))" }], words: "the dialog has closed" }],
    // A record's name may come from a sequence, so it is waited for only after a step that asked for that record.
    ...isRecord ? titleCondition(markup).map((condition) => ({ ...condition, after: "body", isOnlyAfter: true })) : [],
  ];
}
