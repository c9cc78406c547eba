/** How each widget is edited. A widget is recognised by what it draws and holds, so custom subclasses work too. */
import { all, allShown, isShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { nativeSelect, withWords } from "../controls.ts";
import { autocompleteOf, entriesOf } from "../legacy/autocomplete.ts";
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

/** Bootstrap hides a checkbox or a radio button, and draws it on its label. */
const faceOf = (input: HTMLInputElement): Element =>
  input.matches(".custom-control-input") ? input.parentElement?.querySelector("label") ?? input : input;

const relations: Reader[] = [
  (widget) => isLines(widget) && { kind: "lines" },
  (widget, el, part) => {
    if (widget.field.type !== "reference" || part?.record) return undefined;
    const select = shown<HTMLSelectElement>(el, "select");
    const models = [...select?.options ?? []].map(({ value: key, text: label, index }) => ({ key, label, index }));
    return { kind: "reference", select, models: models.filter(({ key }) => key), model: select?.value || undefined };
  },
  (widget) => {
    const found = many2one(widget);
    return found && { kind: "autocomplete", ...found };
  },
  (widget, el) => {
    const found = many2one(widget.many2one);
    const remove = (id: number): Element | undefined => shown(el, `[data-id="${id}"] .o_delete`);
    return found && { kind: "tags", ...found, tags: linked(widget).map((tag) => ({ ...tag, remove: remove(tag.id) })) };
  },
  (widget, el) => {
    const input = widget.field.type === "many2many" && el.querySelector("input[type=file]");
    const remove = (id: number): Element | undefined =>
      all(el, `[data-id="${id}"]:is(.o_attachment_delete, .oe_delete)`)[0];
    return input
      ? { kind: "attachments", input, files: linked(widget).map((file) => ({ ...file, remove: remove(file.id) })) }
      : undefined;
  },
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
  // Each option but the first has a star. The first is chosen by clicking the current star again.
  (widget, el) => {
    const [stars, options] = [allShown(el, ".o_priority_star"), optionsOf(widget)];
    const now = options.findIndex(({ key }) => key === widget.record.data[widget.name]);
    return stars.length > 0 && choices(options.map((option, index) => ({ ...option, el: stars[(index || now) - 1] })));
  },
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
  (_, el) => {
    const [input, editor] = [el.querySelector(".ace_text-input"), el.querySelector(".ace_scroller")];
    return input && editor ? { kind: "code", input, editor } : undefined;
  },
  ({ field }, el) => {
    const input = field.type === "binary" && el.querySelector("input[type=file]");
    const clear = el.querySelector(".o_clear_file_button") ?? undefined;
    return input ? { kind: "file", input, clear, area: shown(el, "img") ?? clear } : undefined;
  },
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
