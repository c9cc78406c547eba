/** Which parts of the web client this profile reads, and which it leaves to the general reader. */
import { all } from "../../src/page/dom.ts";
import type { Regions } from "../../src/page/reader/regions.ts";
import { dataTable } from "../plain/table.ts";
import { regionsOf, SITE_BARS } from "../regions.ts";
import { lineOf, ROW } from "./buttons.ts";
import { controlOfWidget } from "./controls.ts";
import type { Dialect } from "./dialect.ts";
import { formFields, isLines } from "./form.ts";
import { TEXTS } from "./overlays.ts";
import { CHATTER, layerEl, modals, plainContent, rendererIn, viewRenderer } from "./tree.ts";

const KNOWN = `
  .o_control_panel, .modal-header, .modal-footer button, .o_notification, .o_loading_indicator, .o_blockUI, .o_reward,
  .o_popover:has(.o-tooltip, .o_datetime_picker), .tooltip, .o_view_nocontent,
  :is(${TEXTS}):not(span), ${CHATTER},
  .o_form_statusbar, .oe_button_box, .o-form-buttonbox, .o_field_widget, .o_form_view :is(label, .o_form_label, button),
  .o_notebook_headers, .o_horizontal_separator, .o_setting_container,
  .o_pivot, .o_graph_canvas_container, .o_graph_renderer, .o_activity_view_table, .o_calendar_widget,
  .o_calendar_sidebar, .o_calendar_header, .o_calendar_buttons, .o_kanban_quick_create`;

const FLOATING = ".o_popover, .popover, .o-dropdown--menu, .o_notification, .bootstrap-datetimepicker-widget";
const ROWS = `${ROW}, .o_data_cell, .o_kanban_record > .oe_kanban_global_click`;
const INPUTS = "input:not([type=hidden]), select, textarea, [contenteditable]";

/** The form's widgets that no reader of ours takes in whole, such as lines that are drawn as a matrix. */
export function unreadWidgets(dialect: Dialect, layer: number): Element[] {
  return formFields(dialect, layer).flatMap((field) => {
    const { el, info, record, name } = field;
    if (!el || field.hidden || field.property) return [];
    if (isLines(dialect, info)) return rendererIn(el) ? [] : el;
    if (record.fields[name]?.type.endsWith("2many") && el.querySelector("table")) return el;
    // With one input, the widget is worked through that.
    if (
      field.readonly || all(el, INPUTS).length === 1 || ["binary", "json", "html"].includes(record.fields[name]?.type)
    ) {
      return [];
    }
    return controlOfWidget(dialect, field, el).kind === "unknown" ? el : [];
  });
}

export function regions(dialect: Dialect, layer: number): Regions {
  const dialogs = modals();
  const page = plainContent(layer);
  // A dialog that only asks or tells is given whole, as its text.
  const message = layer && page && !viewRenderer(layer) && !page.querySelector(INPUTS) &&
    layerEl(layer)?.querySelector(".modal-body:not(:has(a, button, iframe))");
  return regionsOf(layer, {
    modals: dialogs,
    bars: `.o_navbar, ${SITE_BARS}`,
    known: KNOWN,
    floating: FLOATING,
    rows: ROWS,
    lineOf,
    alsoKnown: [viewRenderer(layer)?.el, dataTable(page), message || undefined],
    unread: unreadWidgets(dialect, layer),
  });
}
