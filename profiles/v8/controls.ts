/** How Odoo 8's widgets are edited: jQuery UI's autocomplete, textext for tags, and CLEditor for html. */
import { all, allShown, shown, wordsOf } from "../../src/page/dom.ts";
import { nativeSelect } from "../controls.ts";
import { autocompleteOf, entriesOf, type Entry } from "../legacy/autocomplete.ts";
import { attachments, codeEditor, fileInput, modelSelect, stars } from "../legacy/controls.ts";
import { elementOf } from "../legacy/tree.ts";
import type { Autocomplete, Control, FieldRef } from "../profile.ts";
import { isFormWidget, linksOf, optionsOf, tagElements, web } from "./fields.ts";
import type { CompletionField, FieldMany2ManyTags, FieldMany2One, FieldWidget } from "./types.ts";

function sourceOf(widget: CompletionField): Pick<Autocomplete, "model" | "domain" | "context"> {
  const { pyeval } = web();
  const [domain, context] = [
    pyeval.eval("domain", widget.build_domain()),
    pyeval.eval("context", widget.build_context()),
  ];
  return { model: widget.field.relation, domain, context };
}

/** A many2one may also be drawn as a select or as radio buttons. */
const hasInput = (widget: FieldWidget): widget is FieldMany2One => Boolean(widget.$input?.[0]);

export function many2one(widget: FieldWidget): Autocomplete | undefined {
  if (!hasInput(widget) || widget.get("effective_readonly")) return undefined;
  return autocompleteOf(
    sourceOf(widget),
    widget.$input[0],
    entriesOf(widget.$input),
    widget.$drop_down?.[0] ?? widget.$input[0],
  );
}

function tags(widget: FieldMany2ManyTags): Control {
  const [el, drawn] = [elementOf(widget), tagElements(widget)];
  const entries = allShown(el, ".text-suggestion").map((item, index): Entry => [item, widget.search_result[index]]);
  const linked = widget.get("value").map((id, index) => (
    { id, name: wordsOf(drawn[index], "a, .dropdown-menu"), remove: shown(drawn[index], ".text-remove, .o_delete") }
  ));
  const box = (widget.many2one && many2one(widget.many2one)) ??
    autocompleteOf(sourceOf(widget), widget.$text[0], entries, shown(el, ".text-arrow"));
  return { kind: "tags", ...box, tags: linked };
}

function choices(widget: FieldWidget, find: (key: string) => Element | undefined): Control {
  const dropdowns = allShown(elementOf(widget), ".oe_dropdown_toggle, [data-toggle=dropdown]").map((el) => ({
    label: "more",
    el,
  }));
  const items = optionsOf(widget).map((option) => ({ ...option, el: find(CSS.escape(String(option.key))) }));
  return { kind: "choices", items, dropdowns };
}

/** On 8 each star has the value that a click on it gives. Only the first gives none, and only while it is the last lit. */
function oldStars(widget: FieldWidget, el: Element): Control | undefined {
  const [first] = allShown(el, "li[data-value]:has(.oe_star_on, .oe_star_off)");
  const items = optionsOf(widget).map((option) => ({ ...option, el: shown(el, `[data-value="${option.key}"] a`) }));
  return first && { kind: "choices", items, dropdowns: [{ label: "", el: first }] };
}

function toMany(widget: FieldWidget, el: HTMLElement): Control {
  if (widget.get("effective_readonly") && !widget.dataset) return { kind: "unknown" };
  if (isFormWidget(widget, "FieldMany2ManyTags")) {
    return widget.get("effective_readonly") ? { kind: "unknown" } : tags(widget);
  }
  const box = (id: number): Element | undefined => all(el, `input[data-record-id="${id}"]`)[0];
  const items = widget.get("records")?.map(([id, name]) => ({ id, name, el: box(id) }));
  if (items) return { kind: "checklist", items, dropdowns: [] };
  return (widget.data && attachments(el, linksOf(widget) ?? [])) ?? { kind: widget.dataset ? "lines" : "unknown" };
}

function picked(widget: FieldWidget, el: HTMLElement): Control | undefined {
  if (isFormWidget(widget, "FieldStatus")) return choices(widget, (key) => shown(el, `li[data-id="${key}"]`));
  if (isFormWidget(widget, "FieldRadio")) {
    return choices(widget, (key) => shown(el, `input:is([value="${key}"], [data-value="${key}"])`));
  }
  if (el.querySelector(".dropdown-menu.state")) return choices(widget, (key) => shown(el, `li[data-value="${key}"] a`));
  const box = widget.field.type === "boolean" && (all(el, "input[type=checkbox]")[0] ?? el.closest("button"));
  if (box) return { kind: "checkbox", box };
  return stars(el, optionsOf(widget), widget.get_value()) ?? oldStars(widget, el) ?? nativeSelect(el);
}

function typedInto(widget: FieldWidget, el: HTMLElement): Control | undefined {
  const editable = widget.$cleditor?.doc?.body ?? shown(el, ".note-editable");
  if (editable) return { kind: "richtext", editable, holdsBack: true };
  const input = el.matches("textarea, input") ? el : shown(el, "textarea, input");
  const translate = widget.$translate?.[0] ?? shown(el, ".oe_field_translate");
  const most = Number(input?.getAttribute("maxlength")) || undefined;
  // In a list, an input that loses the focus ends the editing of its row.
  return codeEditor(el) ?? fileInput(el) ??
    (input && { kind: "text", input, multiline: input.matches("textarea"), keepsFocus: true, most, translate });
}

export function controlOf(widget: FieldWidget, part?: FieldRef["part"]): Control {
  const el = elementOf(widget);
  const { type } = widget.field;
  if (type.endsWith("2many")) return toMany(widget, el);
  if (type === "reference" && !part?.record) return modelSelect(el);
  const found = widget.m2o ? many2one(widget.m2o) : type === "many2one" && many2one(widget);
  return found
    ? { kind: "autocomplete", ...found }
    : picked(widget, el) ?? typedInto(widget, el) ?? { kind: "unknown" };
}
