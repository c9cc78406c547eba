/** What a form shows of one record: its fields with their labels and places, its ribbons and its warnings. */
import type { Scope } from "../src/core/python.ts";
import {
  ancestorsOf,
  dictionaryOf,
  elementsIn,
  hasClass,
  isDecoration,
  isElement,
  isSet,
  listIn,
  shownIn,
  type XmlElement,
} from "./arch.ts";
import { namesInConditions } from "./modifiers.ts";

/** Words of the view, with fields among them. */
export type Phrase = (string | { field: string })[];

export interface FormField {
  name: string;
  element: XmlElement;
  /** Left out where the form uses the model's own, or shows none. */
  label?: string;
  isLabelled: boolean;
  tab?: string;
  group?: string;
  /** Whether it stands among the totals below the lines. */
  isTotal: boolean;
  /** The words and unlabelled fields that follow it under the same label, as "per Units" follows a price. */
  after: Phrase;
}

export interface FormLayout {
  fields: FormField[];
  ribbons: string[];
  alerts: Phrase[];
}

type Shown = ReturnType<typeof shownIn>[number];

const isTag = (node: Shown, tag: string): node is XmlElement => isElement(node) && node.name === tag;
const isAlert = (element: XmlElement): boolean => hasClass(element, "alert");
const wordsOf = ({ attributes, text }: XmlElement): string | undefined => attributes.string || text.trim() || undefined;

/** The child of a group that holds the node. A group lays out its children as labels and values. */
const cellOf = (node: Shown): Shown | undefined =>
  [node, ...ancestorsOf(node)].find((inner) => ancestorsOf(inner)[0]?.name === "group");

function phraseOf(nodes: Shown[]): Phrase {
  return nodes.flatMap((node): Phrase => {
    if (!isElement(node)) return [node.text];
    return node.name === "field" ? [{ field: node.attributes.name }] : node.name === "button" ? [node.text] : [];
  });
}

/** A group labels its own fields. Any other has the nearest `<label>` for it, if there is one. */
function labelOf(field: XmlElement, shown: Shown[]): Pick<FormField, "label" | "isLabelled"> {
  const { id, name, nolabel, string } = field.attributes;
  if (cellOf(field) === field && !isSet(nolabel)) return { label: string, isLabelled: string !== "" };
  const distance = (node: Shown): number => Math.abs(shown.indexOf(node) - shown.indexOf(field));
  const [label] = shown.filter((node) => isTag(node, "label"))
    .filter(({ attributes }) => attributes.for && [id, name].includes(attributes.for))
    .sort((a, b) => distance(a) - distance(b));
  return { label: label && wordsOf(label) || string || undefined, isLabelled: Boolean(label) };
}

function afterOf(field: XmlElement, shown: Shown[]): Phrase {
  const cell = cellOf(field);
  const following = shown.slice(shown.indexOf(field) + 1);
  const [next] = phraseOf(following.slice(0, 3));
  if (typeof next === "string" && next.trim() === "%") return [next];
  const inCell = following.filter((node) => cell && cellOf(node) === cell && !isTag(node, "button"));
  const goesOn = inCell.some((node) => isTag(node, "field") && labelOf(node, shown).isLabelled);
  return goesOn || !labelOf(field, shown).isLabelled ? [] : phraseOf(inCell);
}

function fieldsOf(element: XmlElement, shown: Shown[]): FormField[] {
  const around = ancestorsOf(element);
  const titleOf = (tag: string): string | undefined =>
    around.find(({ name, attributes }) => name === tag && attributes.string)?.attributes.string;
  const place = {
    element,
    tab: titleOf("page"),
    group: titleOf("group"),
    isTotal: around.some((outer) => hasClass(outer, "oe_subtotal_footer")),
  };
  const own = { ...place, name: element.attributes.name, ...labelOf(element, shown), after: afterOf(element, shown) };
  // A date range draws a second field.
  const { start_date_field: start, end_date_field: end } = dictionaryOf(element, "options");
  const other = (name: unknown): FormField[] =>
    typeof name === "string" ? [{ ...place, name, isLabelled: true, after: [] }] : [];
  return [...other(start), own, ...other(end)];
}

/** `scope` has the record's values for `namesDeciding`. A field that is shown twice is listed twice. */
export function layoutOf(form: XmlElement, scope: Scope): FormLayout {
  const all = shownIn(form, scope);
  const shown = all.filter((node) =>
    !ancestorsOf(node).some((outer) => isAlert(outer) || hasClass(outer, "oe_button_box"))
  );
  const elements = shown.filter(isElement);
  const ribbons = elements.filter(({ name, attributes }) => name === "widget" && attributes.name === "web_ribbon");
  return {
    fields: elements.filter((element) => element.name === "field" && !isDecoration(element)).flatMap((field) =>
      fieldsOf(field, shown)
    ),
    ribbons: ribbons.map(({ attributes }) => attributes.text ?? attributes.title).filter(Boolean),
    alerts: elements.filter(isAlert).map((alert) => phraseOf(shownIn(alert, scope))),
  };
}

/** The fields that the form shows of one record or another, those on no tab first. */
export function fieldsEverShown(form: XmlElement): string[] {
  const isOnTab = (field: XmlElement): number => Number(ancestorsOf(field).some(({ name }) => name === "page"));
  return elementsIn(form, "field").sort((a, b) => isOnTab(a) - isOnTab(b)).map(({ attributes }) => attributes.name);
}

/** The names on whose values it depends what the form shows, and which columns its lines have. */
export function namesDeciding(form: XmlElement): string[] {
  return shownIn(form).filter(isElement).filter(({ name }) => name !== "button").flatMap((element) => {
    const list = listIn(element);
    const ofLines = list ? shownIn(list).filter(isElement).flatMap(namesInConditions) : [];
    return [...namesInConditions(element), ...ofLines.flatMap((name) => name.match(/^parent\.(\w+)/)?.[1] ?? [])];
  });
}
