/** How Odoo 8's widgets are edited: jQuery UI's autocomplete, textext for tags, and CLEditor for html. */
import { all, allShown, shown, wordsOf } from "../../src/page/dom.ts";
import { nativeSelect } from "../controls.ts";
import { elementOf } from "../legacy/tree.ts";
import type { Autocomplete, Control } from "../profile.ts";
import { plainNames } from "../wire.ts";
import { globals, isFormWidget, optionsOf, tagElements, web } from "./fields.ts";
import type { CompletionField, FieldMany2ManyTags, FieldMany2One, FieldWidget, Suggestion } from "./types.ts";

/** A suggestion that is drawn, with Odoo's description of it. */
type Entry = [el: Element, item: Suggestion];

function autocompleteOf(
  widget: CompletionField,
  input: HTMLInputElement,
  entries: Entry[],
  toggle?: Element,
): Autocomplete {
  const { pyeval, _t } = web();
  const labelled = (label: string): Element | undefined => entries.find(([, item]) => item.label === label)?.[0];
  return {
    input,
    text: input.value,
    model: widget.field.relation,
    domain: pyeval.eval("domain", widget.build_domain()),
    context: plainNames(pyeval.eval("context", widget.build_context())),
    open: entries.length > 0,
    suggestions: entries.flatMap(([el, { id, name }]) => id ? { id, name, el } : []),
    create: entries.find(([el, item]) => item.action && el.querySelector("strong"))?.[0],
    searchMore: labelled(_t("Search More...")),
    toggle,
  };
}

/** A many2one may also be drawn as a select or as radio buttons. */
const hasInput = (widget: FieldWidget): widget is FieldMany2One => Boolean(widget.$input?.[0]);

export function many2one(widget: FieldWidget): Autocomplete | undefined {
  if (!hasInput(widget) || widget.get("effective_readonly")) return undefined;
  const items = allShown(widget.$input.autocomplete("widget")[0], "li");
  const entries = items.map((li): Entry => {
    const data = globals.$(li).data();
    return [li.querySelector("a") ?? li, data["item.autocomplete"] ?? data.uiAutocompleteItem];
  });
  return autocompleteOf(widget, widget.$input[0], entries, widget.$drop_down[0]);
}

function tags(widget: FieldMany2ManyTags): Control {
  const el = elementOf(widget);
  const entries = allShown(el, ".text-suggestion").map((item, index): Entry => [item, widget.search_result[index]]);
  const drawn = tagElements(widget);
  const linked = widget.get("value")
    .map((id, index) => ({ id, name: wordsOf(drawn[index], "a"), remove: shown(drawn[index], ".text-remove") }));
  return { kind: "tags", ...autocompleteOf(widget, widget.$text[0], entries, shown(el, ".text-arrow")), tags: linked };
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
  if (isFormWidget(widget, "FieldRadio")) return choices(widget, (key) => shown(el, `input[value="${key}"]`));
  const found = type === "many2one" && many2one(widget);
  if (found) return { kind: "autocomplete", ...found };
  const editable = widget.$cleditor?.doc?.body;
  if (editable) return { kind: "richtext", editable };
  const box = type === "boolean" && shown(el, "input[type=checkbox]");
  if (box) return { kind: "checkbox", box };
  const [file] = all(el, "input[type=file]");
  if (file) return { kind: "file", input: file };
  const input = shown(el, "textarea, input");
  // In a list, an input that loses the focus ends the editing of its row.
  return nativeSelect(el) ??
    (input ? { kind: "text", input, multiline: input.matches("textarea"), keepsFocus: true } : { kind: "unknown" });
}
