/** The inputs of an ordinary page, as fields. */
import { all, isShown, squeeze, wordsOf } from "../../src/page/dom.ts";
import type { Control, Field, Option, Value } from "../profile.ts";

type Input = HTMLInputElement & Pick<HTMLSelectElement, "options">;

/** One input, or the radio buttons of one name. */
export interface InputGroup {
  name: string;
  inputs: Input[];
}

const INPUTS = "select, textarea, input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image])";

const TYPES: Record<string, string> = {
  "checkbox": "boolean",
  "radio": "selection",
  "select-one": "selection",
  "select-multiple": "selection",
  "textarea": "text",
  "number": "float",
  "range": "float",
  "date": "date",
  "datetime-local": "datetime",
  "file": "binary",
};

/** The input types for which the browser draws a picker, and which take no typed text. */
const UNTYPED = ["date", "datetime-local", "time", "month", "week", "color", "range"];

/** The input if it shows, else its label: a styled checkbox is often hidden behind that. */
function visiblePart(input: Input): Element | undefined {
  return isShown(input) && input.offsetWidth > 1 ? input : [...input.labels ?? []].find(isShown);
}

function labelOf(input: Input): string {
  const beside = input.previousElementSibling?.matches("label") ? input.previousElementSibling : undefined;
  const label = input.type === "radio"
    ? input.closest("fieldset")?.querySelector("legend")
    : input.labels?.[0] ?? beside;
  return wordsOf(label, "select, textarea").replace(/\s*[*:]$/, "") ||
    squeeze(input.getAttribute("aria-label") ?? input.placeholder);
}

export function groups(within: Element | undefined): InputGroup[] {
  const found = new Map<string, InputGroup>();
  for (const input of all<Input>(within, INPUTS).filter((input) => input.type === "file" || visiblePart(input))) {
    const own = input.name || input.id || labelOf(input) || input.type;
    const group = found.get(own);
    if (input.type === "radio" && group) {
      group.inputs.push(input);
      continue;
    }
    const name = group ? input.id && !found.has(input.id) ? input.id : `${own}#${found.size}` : own;
    found.set(name, { name, inputs: [input] });
  }
  return [...found.values()];
}

function optionsOf({ inputs }: InputGroup): (Option & { el: Element; index: number })[] {
  const [first] = inputs;
  if (first.type === "radio") {
    return inputs
      .map((el, index) => ({ key: el.value, label: wordsOf(el.labels?.[0]), el: visiblePart(el) ?? el, index }));
  }
  return [...first.options].filter((option) => !option.disabled && getComputedStyle(option).display !== "none")
    .map((el) => ({ key: el.value, label: squeeze(el.text), el, index: el.index }));
}

function valueOf({ inputs }: InputGroup): Value {
  const [{ type, value, checked, files }] = inputs;
  if (type === "checkbox") return checked;
  if (type === "radio") return inputs.find((input) => input.checked)?.value ?? null;
  if (type === "file") return files?.[0]?.name ?? null;
  if (!value) return null;
  return TYPES[type] === "float" ? Number(value) : type === "datetime-local" ? `${value}:00`.slice(0, 19) : value;
}

export function describe(group: InputGroup): Field {
  const [input] = group.inputs;
  const type = TYPES[input.type] ?? "char";
  return {
    name: group.name,
    label: labelOf(input),
    aliases: [input.id, input.placeholder].filter(Boolean),
    type,
    value: valueOf(group),
    required: input.required,
    readonly: input.matches(":disabled") || input.readOnly,
    invalid: input.matches(".is-invalid, :user-invalid"),
    secret: input.type === "password",
    options: type === "selection" ? optionsOf(group).map(({ key, label }) => ({ key, label })) : undefined,
  };
}

export function control(group: InputGroup | undefined): Control {
  const input = group?.inputs[0];
  if (!input) return { kind: "unknown" };
  if (input.type === "checkbox") return { kind: "checkbox", box: visiblePart(input) ?? input };
  if (input.type === "radio") return { kind: "choices", items: optionsOf(group), dropdowns: [] };
  if (input.type === "file") return { kind: "file", input };
  if (input.tagName === "SELECT") {
    const options = optionsOf(group);
    const blank = options.find(({ key }) => key === "")?.index;
    return { kind: "select", select: input, options: options.filter(({ key }) => key !== ""), blank };
  }
  return { kind: "text", input, multiline: input.tagName === "TEXTAREA", untyped: UNTYPED.includes(input.type) };
}
