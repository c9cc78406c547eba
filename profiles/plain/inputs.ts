/** The inputs of an ordinary page, as fields. */
import { squeeze } from "../../src/page/dom.ts";
import { visiblePart } from "../../src/page/reader/controls.ts";
import { allDeep } from "../../src/page/reader/tree.ts";
import type { Control, Field, Option, Value } from "../profile.ts";
import { choiceOf, labelOf } from "./questions.ts";

type Input = HTMLInputElement & Pick<HTMLSelectElement, "options">;

/** One input, or the radio buttons of one name. */
export interface InputGroup {
  name: string;
  label: string;
  knownAs?: string;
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

/** A name such as `ptal-2` or `14_88` was made up by a program, and tells a person nothing. */
const isMadeUp = (name: string): boolean => /^\d|[-_#]\d+$/.test(name);

/** The inputs in `roots` that show, and file inputs, which seldom do. */
export function groups(roots: (Element | undefined)[], counts: (input: Input) => boolean = () => true): InputGroup[] {
  const inputs = roots.flatMap((root) => allDeep<Input>(root, INPUTS))
    .filter((input) => counts(input) && (input.type === "file" || visiblePart(input)));
  const byName = Map.groupBy(inputs, (input) => input.type === "radio" && input.name ? input.name : input);
  const taken = new Set<string>();
  const found = [...byName.values()].map((inputs) => {
    const [{ name: given, id, type }, label] = [inputs[0], labelOf(inputs)];
    const own = given || id || label || type;
    const name = [own, id].find((name) => name && !taken.has(name)) ?? `${own}#${taken.size}`;
    taken.add(name);
    return { name, label, inputs };
  });
  const byGivenName = Map.groupBy(found, ({ inputs }) => inputs[0].name);
  const byLabel = Map.groupBy(found, ({ label }) => label.toLowerCase());
  return found.map((group) => {
    const { name, label, inputs: [{ type, name: given }] } = group;
    const isOneOfMany = type === "checkbox" && given && byGivenName.get(given)!.length > 1;
    const isOnly = label && byLabel.get(label.toLowerCase())?.length === 1 && !taken.has(label);
    return isOnly && (isMadeUp(name) || isOneOfMany) ? { ...group, knownAs: label } : group;
  });
}

/** Radio buttons that a script reads may have no values, or all the same. Their words then tell them apart. */
function keyOf(radio: Input, all: Input[]): string {
  const isOwn = radio.hasAttribute("value") && !all.some((other) => other !== radio && other.value === radio.value);
  return isOwn ? radio.value : choiceOf(radio) || `${radio.value} ${all.indexOf(radio)}`;
}

function optionsOf({ inputs }: InputGroup): (Option & { el: Element; index: number })[] {
  const [first] = inputs;
  if (first.type === "radio") {
    return inputs
      .map((el, index) => ({ key: keyOf(el, inputs), label: choiceOf(el), el: visiblePart(el) ?? el, index }));
  }
  return [...first.options].filter((option) => !option.disabled && getComputedStyle(option).display !== "none")
    .map((el) => ({ key: el.value, label: squeeze(el.text), el, index: el.index }));
}

function valueOf({ inputs }: InputGroup): Value {
  const [{ type, value, checked, files }] = inputs;
  if (type === "checkbox") return checked;
  const chosen = inputs.find((input) => input.checked);
  if (type === "radio") return chosen ? keyOf(chosen, inputs) : null;
  if (type === "file") return files?.[0]?.name ?? null;
  if (!value) return null;
  return TYPES[type] === "float" ? Number(value) : type === "datetime-local" ? `${value}:00`.slice(0, 19) : value;
}

export function describe(group: InputGroup): Field {
  const [input] = group.inputs;
  const type = TYPES[input.type] ?? "char";
  return {
    name: group.name,
    label: group.label,
    knownAs: group.knownAs,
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

/** Of a screen's file inputs only the first is kept, under the name `file`. */
export function withOneFile(all: InputGroup[]): InputGroup[] {
  const [file, ...otherFiles] = all.filter(({ inputs }) => inputs[0].type === "file");
  return all.filter((group) => !otherFiles.includes(group)).map((group) =>
    group === file ? { ...group, name: "file" } : group
  );
}
