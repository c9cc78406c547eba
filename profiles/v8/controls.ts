/** How Odoo 8's widgets are edited: jQuery UI's autocomplete, textext for tags, and CLEditor for html. */
import { all, allShown, shown, wordsOf } from "../../src/page/dom.ts";
import { nativeSelect } from "../controls.ts";
import { autocompleteOf, entriesOf, type Entry } from "../legacy/autocomplete.ts";
import { elementOf } from "../legacy/tree.ts";
import type { Autocomplete, Control } from "../profile.ts";
import { isFormWidget, optionsOf, tagElements, web } from "./fields.ts";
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
  const dropdowns = allShown(elementOf(widget), ".oe_dropdown_toggle").map((el) => ({ label: "more", el }));
  const items = optionsOf(widget).map((option) => ({ ...option, el: find(CSS.escape(String(option.key))) }));
  return { kind: "choices", items, dropdowns };
}

export function controlOf(widget: FieldWidget): Control {
  const el = elementOf(widget);
  const { type } = widget.field;
  if (isFormWidget(widget, "FieldStatus")) return choices(widget, (key) => shown(el, `li[data-id="${key}"]`));
  if (isFormWidget(widget, "FieldMany2ManyTags")) {
    return widget.get("effective_readonly") ? { kind: "unknown" } : tags(widget);
  }
  if (type.endsWith("2many")) return { kind: widget.dataset ? "lines" : "unknown" };
  if (isFormWidget(widget, "FieldRadio")) {
    return choices(widget, (key) => shown(el, `input:is([value="${key}"], [data-value="${key}"])`));
  }
  const found = type === "many2one" && many2one(widget);
  if (found) return { kind: "autocomplete", ...found };
  const editable = widget.$cleditor?.doc?.body ?? shown(el, ".note-editable");
  if (editable) return { kind: "richtext", editable };
  const box = type === "boolean" && (shown(el, "input[type=checkbox]") ?? el.closest("button"));
  if (box) return { kind: "checkbox", box };
  const [file] = all(el, "input[type=file]");
  if (file) return { kind: "file", input: file };
  const input = el.matches("textarea, input") ? el : shown(el, "textarea, input");
  // In a list, an input that loses the focus ends the editing of its row.
  return nativeSelect(el) ??
    (input ? { kind: "text", input, multiline: input.matches("textarea"), keepsFocus: true } : { kind: "unknown" });
}
