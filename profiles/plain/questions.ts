/** What a person would call an input that has no label: its row and column, or the question above it. */
import { isElement, isShown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { descriptionsOf, headersOf, HEADING, optionText, shortened } from "../../src/page/reader/names.ts";
import { HAS_WORD, textOf } from "../../src/page/reader/text.ts";
import { childrenOf, lineage, parentOf } from "../../src/page/reader/tree.ts";

type Input = HTMLInputElement;

const TITLES = `${HEADING}, label`;
const OTHER_INPUTS = "select, textarea, input:not([type=hidden])";
/** How far up from an input its question is looked for. */
const MOST_LEVELS = 8;

const withoutMark = (text: string): string => text.replace(/\s*[*:]$/, "");

/** The text before the inputs, back to the last other input. `title` is its element if that is a heading or a label. */
function questionOf(inputs: Input[]): { text: string; title?: Element } | undefined {
  const common = lineage(inputs[0]).find((el) => inputs.every((input) => el.contains(input)));
  let nearest: string | undefined;
  for (const inner of lineage(inputs[0]).take(MOST_LEVELS)) {
    const outer = parentOf(inner);
    if (!outer || (outer !== common && common?.contains(outer))) continue;
    const siblings = [...childrenOf(outer)];
    for (const node of siblings.slice(0, siblings.indexOf(inner)).reverse()) {
      const el = isElement(node) ? node : undefined;
      if (el && !isShown(el)) continue;
      if (el?.matches(`${OTHER_INPUTS}, :has(${OTHER_INPUTS})`)) {
        return nearest ? { text: nearest } : undefined;
      }
      if (el?.matches("button, a") || inputs.some((input) => input.type === "radio" && input.labels?.[0] === el)) {
        continue;
      }
      const title = el?.matches(TITLES) ? el : el?.querySelector(HEADING);
      const lines = el ? textOf(title ?? el) : node.nodeType === Node.TEXT_NODE ? [squeeze(node.textContent)] : [];
      const text = lines.find((line) => HAS_WORD.test(line));
      if (text && title) return { text, title };
      nearest = text ?? nearest;
    }
    if (nearest) return { text: nearest };
  }
}

/** The label of an input, or of the radio buttons of one name. */
export function labelOf(inputs: Input[]): string {
  const [input] = inputs;
  const isRadio = input.type === "radio";
  const beside = input.previousElementSibling?.matches("label") ? input.previousElementSibling : undefined;
  const label = isRadio ? input.closest("fieldset")?.querySelector("legend") : input.labels?.[0] ?? beside;
  const [described] = descriptionsOf(isRadio ? input.closest("[role=radiogroup]") : input);
  const own = withoutMark(wordsOf(label, "select, textarea")) || described;
  if (own) return own;
  const { row, column } = headersOf(input);
  const isOneRow = inputs.every((other) => other.closest("tr") === input.closest("tr"));
  if (row && isOneRow) return column && !isRadio ? `${row} / ${column}` : row;
  const option = input.type === "checkbox" && optionText(input);
  if (option) return shortened(option);
  const wrappers = lineage(parentOf(input)).take(3).filter((el) => el.querySelectorAll(OTHER_INPUTS).length === 1);
  const [tooltip] = wrappers.flatMap(descriptionsOf);
  if (tooltip) return shortened(tooltip);
  const question = questionOf(inputs);
  // The first option of a select often asks for a choice, as a placeholder does.
  const placeholder = squeeze(input.placeholder ?? input.querySelector("option[value='']:first-child")?.textContent);
  const isAsked =
    (input.name ? question?.title || input.localName === "select" : question?.title?.localName === "label") &&
    input.type !== "search";
  const text = question && (isAsked || !placeholder) &&
    question.text;
  // A question may repeat its present answer, as "Color - White" does.
  const chosen = inputs.find(({ checked }) => checked);
  const [, asked, answer] = (chosen && text || "").match(/^(.+?)\s*[-–:]\s+(.+)$/) ?? [];
  const isRepeated = chosen && answer && choiceOf(chosen).startsWith(answer);
  return shortened(withoutMark((isRepeated ? asked : text) || placeholder || column || ""));
}

/** The text of one radio button. In a matrix that is the header of its column. */
export const choiceOf = (input: Input): string => optionText(input) || headersOf(input).column || "";
