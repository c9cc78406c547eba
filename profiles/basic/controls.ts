/** How each widget is edited. A widget is recognised by what it draws and holds, so custom subclasses work too. */
import { all, allShown, isShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { nativeSelect, withWords } from "../controls.ts";
import { autocompleteOf, entriesOf } from "../legacy/autocomplete.ts";
import { attachments, codeEditor, fileInput, modelSelect, stars } from "../legacy/controls.ts";
import { elementOf } from "../legacy/tree.ts";
import type { Autocomplete, Control, FieldRef, Link, Option } from "../profile.ts";
import { isLines } from "./fields.ts";
import type { FieldWidget } from "./types.ts";
import { valueOf } from "./values.ts";

type Reader = (widget: FieldWidget, el: HTMLElement, part: FieldRef["part"]) => Control | false | undefined;

/** A simple widget is its own input. */
const part = <T extends HTMLElement>(el: HTMLElement, css: string): T | undefined =>
  el.matches(css) ? el as T : shown<T>(el, css);

export function many2one(widget: FieldWidget | undefined): Autocomplete | undefined {
  const { $input, record, recordParams, field, additionalContext } = widget ?? {};
  if (!record || !field || !recordParams || !$input?.[0]?.matches(".ui-autocomplete-input")) return undefined;
  const context = { ...record.getContext(recordParams), ...additionalContext };
  const source = { model: field.relation, domain: record.getDomain(recordParams), context };
  // A click on the input opens and closes the suggestions.
  return autocompleteOf(source, $input[0], entriesOf($input), $input[0]);
}

export function isUnpicked(widget: FieldWidget): boolean {
  return Boolean(widget.recordParams && (widget.floating || many2one(widget)?.open));
}

const linked = ({ record, name }: FieldWidget): Link[] => valueOf(record, name) as Link[];

const optionsOf = ({ field }: FieldWidget): Option[] =>
  field.selection?.flatMap(([key, label]) => key === false ? [] : { key, label }) ?? [];

const choices = (items: (Option & { el?: Element })[], toggle?: Element): Control => (
  { kind: "choices", items, dropdowns: toggle ? [{ label: "more", el: toggle }] : [] }
);

/** Bootstrap hides a checkbox or a radio button, and draws it on its label. Odoo 11 draws a switch beside its input. */
const faceOf = (input: HTMLInputElement): Element =>
  input.parentElement?.querySelector(input.matches(".custom-control-input") ? "label" : ".slider") ?? input;

const relations: Reader[] = [
  (widget) => isLines(widget) && { kind: "lines" },
  ({ field }, el, part) => field.type === "reference" && !part?.record && modelSelect(el),
  (widget) => {
    const found = many2one(widget);
    return found && { kind: "autocomplete", ...found };
  },
  (widget, el) => {
    const found = many2one(widget.many2one);
    const remove = (id: number): Element | undefined => shown(el, `[data-id="${id}"] .o_delete`);
    return found && { kind: "tags", ...found, tags: linked(widget).map((tag) => ({ ...tag, remove: remove(tag.id) })) };
  },
  (widget, el) => widget.field.type === "many2many" && attachments(el, linked(widget)),
  ({ m2mValues }, el) => {
    const boxes = all<HTMLInputElement>(el, "input[type=checkbox]").map(faceOf);
    return m2mValues &&
      { kind: "checklist", items: m2mValues.map(([id, name], at) => ({ id, name, el: boxes[at] })), dropdowns: [] };
  },
];

const picked: Reader[] = [
  ({ status_information: stages }, el) =>
    stages && choices(
      stages.map(({ id: key, display_name: label }) => ({
        key,
        label,
        el: shown(el, `[data-value="${CSS.escape(String(key))}"]`),
      })),
      shown(el, ".dropdown-toggle"),
    ),
  ({ field }, el) => {
    const items = allShown<HTMLInputElement>(el, "input[type=radio]").map((input) => {
      const { value = "" } = input.dataset;
      return {
        key: field.type === "many2one" ? Number(value) : value,
        label: wordsOf(input.parentElement),
        el: faceOf(input),
      };
    });
    return items.length > 0 && choices(items);
  },
  (widget, el) => stars(el, optionsOf(widget), widget.record.data[widget.name]),
  (widget, el) => {
    const badges = allShown(el, ".o_selection_badge");
    const pairs = (widget.values ?? []) as [Option["key"], string][];
    return badges.length > 0 &&
      choices(pairs.map(([key, label]) => ({ key, label, el: withWords(badges, squeeze(label)) })));
  },
  ({ field }, el) => {
    const swatches = field.type === "integer" ? allShown(el, "a[data-color]") : [];
    return swatches.length > 0 &&
      choices(swatches.map((el) => ({ key: Number(el.dataset.color), label: el.title, el })));
  },
  (widget, el) => !widget.domainSelector && nativeSelect(el),
  (widget, el) => {
    const toggle = widget.field.type === "selection" && shown(el, "[data-toggle=dropdown]");
    const entry = (key: Option["key"]): Element | undefined => shown(el, `[data-value="${CSS.escape(String(key))}"]`);
    return toggle && choices(optionsOf(widget).map((option) => ({ ...option, el: entry(option.key) })), toggle);
  },
  ({ field, attrs }, el) => {
    if (field.type !== "boolean") return undefined;
    if (attrs.widget === "upgrade_boolean") return { kind: "unknown", why: "It needs Odoo Enterprise." };
    const input = el.querySelector<HTMLInputElement>("input[type=checkbox]");
    return { kind: "checkbox", box: input ? faceOf(input) : el.closest("button") ?? shown(el, "a, button") ?? el };
  },
];

const typedInto: Reader[] = [
  ({ domainSelector }, el) => {
    if (!domainSelector) return undefined;
    if (shown(el, ".o_field_domain_dialog_button")) return { kind: "unknown", why: "Use its Edit Domain button." };
    const faulty = Boolean(shown(el, ".o_field_domain_panel .fa-exclamation-triangle"));
    return { kind: "domain", input: shown(el, ".o_domain_debug_input"), faulty };
  },
  (_, el) => codeEditor(el),
  ({ field }, el) => field.type === "binary" && fileInput(el),
  (_, el) => {
    const editable = [el, el.querySelector("iframe")?.contentDocument]
      .flatMap((root) => all(root, ".note-editable, .odoo-editor-editable")).find(isShown);
    return editable && { kind: "richtext", editable, holdsBack: true };
  },
  ({ field }, el) => {
    const isScalar = !/2many$|^binary$|^many2one$/.test(field.type) && !el.matches(".o_field_domain");
    const input = isScalar &&
      part(el, "textarea:not(:disabled), input:not([type=hidden], [type=checkbox], [type=radio], [type=file])");
    return input && {
      kind: "text",
      input,
      multiline: input.matches("textarea"),
      most: Number(input.getAttribute("maxlength")) || undefined,
      translate: field.translate ? shown(el.parentElement, ".o_field_translate:not(input, textarea, div)") : undefined,
    };
  },
];

export function controlOf(widget: FieldWidget, part?: FieldRef["part"]): Control {
  const found = [...relations, ...picked, ...typedInto].values().map((read) => read(widget, elementOf(widget), part));
  return found.find(Boolean) || { kind: "unknown" };
}

/** Redraws a domain as in developer mode, the only mode in which it shows its text. */
export function revealDomain({ domainSelector }: FieldWidget): void {
  if (!domainSelector || domainSelector.debug) return;
  domainSelector.debug = true;
  domainSelector._redraw(domainSelector.invalidDomain ? [] : undefined);
}
