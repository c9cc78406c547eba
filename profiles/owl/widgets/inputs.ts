/** Widgets that take text or a file. */
import { shown } from "../../../src/page/dom.ts";
import type { Control } from "../../profile.ts";
import { hasTemplate, modals, type Node, raw } from "../tree.ts";
import { behind, type Reader, type Widget } from "../widget.ts";

/** When Odoo inlines an email's styles, its editor loses `contenteditable` until the next click. */
const EDITABLE = "[contenteditable=true], .odoo-editor-editable:not([contenteditable])";

export const richtext: Reader = ({ el, type, nodes }) => {
  const editable = type === "html" &&
    shown(el.querySelector("iframe")?.contentDocument ?? el, EDITABLE);
  return editable && { kind: "richtext", editable, holdsBack: nodes.some(({ component }) => component.commitChanges) };
};

export const code: Reader = ({ el }) => {
  const input = el.querySelector(".ace_text-input");
  return input ? { kind: "code", input, editor: el.querySelector(".ace_scroller")! } : undefined;
};

const isDomainField = hasTemplate("web.DomainField");

export const domain: Reader = (widget) => {
  if (!widget.nodes.some(isDomainField)) return undefined;
  const TEXT = ".o_domain_selector_debug_container textarea, .o_domain_debug_input";
  const edit = shown(widget.el, ".o_field_domain_dialog_button");
  const dialog = edit && modals().findLast((modal) => !modal.contains(edit) && modal.querySelector(TEXT));
  const folded = shown(widget.el, ".fa-caret-right");
  return behind(folded, "unfold the domain") ?? {
    kind: "domain",
    edit,
    input: shown(edit ? dialog : widget.el, TEXT),
    confirm: shown(dialog, ".modal-footer .btn-primary"),
    faulty: Boolean(shown(widget.el, ".o_field_domain_panel .fa-exclamation-triangle")),
  };
};

/** Redraws a domain field as in developer mode, the only mode in which it shows its text. */
export function revealDomain(nodes: Node[]): void {
  const component = nodes.find(isDomainField)?.component;
  if (!component) return;
  component.env = Object.create(component.env, { debug: { value: "1" } });
  component.render(true);
}

export const file: Reader = ({ el, type }) => {
  const input = type === "binary" && el.querySelector("input[type=file]");
  const clear = el.querySelector(".o_clear_file_button") ?? undefined;
  return input ? { kind: "file", input, clear, area: shown(el, "img") ?? clear } : undefined;
};

/** The two ends of a range of dates share one widget, which draws an empty end only when asked to. */
function rangeEndOpener({ el }: Widget): Control | undefined {
  const addDate = shown(el, ".o_add_date") ?? shown(document, ".o_datetime_picker .o_toggle_range");
  return addDate ? behind(addDate, "add the other date") : behind(shown(el, "[data-field]"), "open the calendar");
}

const TYPED = ["char", "text", "html", "integer", "float", "monetary", "date", "datetime", "many2one_reference"];

export const text: Reader = (widget) => {
  const { el, field, type } = widget;
  if (!TYPED.includes(type)) return undefined;
  const own = shown(el, `[data-field="${CSS.escape(field.name)}"]`);
  if (!own && shown(el, "[data-field]")) return rangeEndOpener(widget);
  const colour = el.querySelector("input[type=color]");
  const input = own ?? shown(el, "textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file])");
  if (input?.matches("button")) return behind(input, "edit the date");
  const translatable = raw(field.record.fields[field.name])?.translate;
  return input && {
    kind: "text",
    input,
    multiline: input.matches("textarea"),
    most: Number(input.getAttribute("maxlength")) || undefined,
    untyped: input === colour || input.matches("[type=range]"),
    picking: Boolean(shown(document, ".o_datetime_picker")),
    translate: translatable ? el.querySelector(".o_field_translate.btn") ?? undefined : undefined,
  };
};
