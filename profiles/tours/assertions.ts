/** Triggers that match only while the screen shows a value or a text. This runs in the page. */
import { fold } from "../../src/core/matching.ts";
import { allShown, shown, TYPED } from "../../src/page/dom.ts";
import type { Assertion } from "../profile.ts";
import { fragmentsOf, type Trigger } from "./gestures.ts";
import { fragmentsIn, triggerOf, withAttribute, withLast } from "./triggers.ts";

export const CURRENT_STAGE = [".o_arrow_button_current", ".o_arrow_button.btn-primary", "li.oe_active"];
const INPUTS = "input, textarea, select";
const TAG_INPUT = ".o_field_many2many_selection";

function containing(trigger: Trigger, el: Element, part: string): Trigger | undefined {
  const contains = fragmentsIn(el, part);
  return contains.length ? withLast(trigger, { contains }) : undefined;
}

/** Matches while a field's widget or cell shows its present value, or with `part` while it contains that text. */
export function valueTrigger(el: Element, part?: string): Trigger | undefined {
  const trigger = triggerOf(el);
  const byValue = (css: string, { dataset: { value = "" } }: HTMLElement): Trigger => [...trigger, {
    css: css + withAttribute("data-value", value),
  }];
  const current = CURRENT_STAGE.find((css) => shown(el, css)) ?? CURRENT_STAGE[0];
  const stage = shown(el, current);
  if (stage && /\D/.test(stage.dataset.value ?? "")) return byValue(current, stage);
  if (stage) return containing([...trigger, { css: current }], stage, stage.innerText);
  const radio = shown(el, "input[type=radio][data-value]:checked");
  if (radio) return byValue("input:checked", radio);
  const boxes = allShown<HTMLInputElement>(el, "input[type=checkbox]");
  if (boxes.length === 1) return [...trigger, { css: boxes[0].checked ? "input:checked" : "input:not(:checked)" }];
  if (boxes.length || el.matches(".o_field_image, :has(.o_priority, .o_favorite, iframe)")) return undefined;
  // Up to 15 the input may be the widget itself.
  const isInput = el.matches(INPUTS);
  const input = isInput
    ? el as HTMLInputElement
    : !el.querySelector(".o_tag, .o_badge_text") && shown<HTMLInputElement>(el, INPUTS);
  if (input) {
    const start = input.value.toLowerCase().indexOf(part?.toLowerCase() ?? "");
    const valueContains = part && start >= 0 ? fragmentsOf(input.value.slice(start, start + part.length)) : [];
    const value = valueContains.length ? { valueContains } : { value: input.value };
    return isInput ? withLast(trigger, value) : [...trigger, { css: input.localName, ...value }];
  }
  const text = (el as HTMLElement).innerText.trim();
  // A contact may have its address under its name, which is no part of the value.
  const name = el.matches(".o_form_uri") && text.includes("\n") && text.split("\n")[0];
  const sought = part || name;
  return (sought && containing(trigger, el, sought)) || withLast(trigger, { is: text });
}

/** Matches while an editable field has its present last tag, whatever others it has. */
export function lastTagTrigger(el: Element): Trigger | undefined {
  const tag = el.querySelector<HTMLElement>(`.o_tag:has(+ ${TAG_INPUT})`);
  return tag ? [...triggerOf(el), { css: ".o_tag", is: tag.innerText.trim() }] : undefined;
}

/**
 * Matches while an editable field has its present tags, in order and no others. The field's whole text will not do: it
 * includes the suggestions, which open again when a tour picks one before Odoo's typing delay is over.
 */
export function tagsTrigger(el: Element): Trigger | undefined {
  const tags = allShown(el, ".o_tag");
  const isRow = tags.every((tag, index) => tag.previousElementSibling === (tags[index - 1] ?? null));
  if (!isRow || !tags.at(-1)?.nextElementSibling?.matches(TAG_INPUT)) return undefined;
  const parts = tags
    .map((tag, index) => ({ css: index ? "+ .o_tag" : ".o_tag:first-child", is: tag.innerText.trim() }));
  return [...triggerOf(el), ...parts, { css: `+ ${TAG_INPUT}` }];
}

const MESSAGES: Record<NonNullable<Assertion["says"]>, string[]> = {
  dialog: [".modal"],
  notification: [".o_notification"],
  error: [".modal", ".o_notification", ".o_field_invalid", ".o_invalid_cell"],
  text: ["body"],
};

export function messageTrigger({ says, part, isAbsent }: Assertion): Trigger | undefined {
  if (!says) return undefined;
  if (isAbsent) return [{ css: `body:not(:has(${MESSAGES[says][0]}))` }];
  for (const css of MESSAGES[says]) {
    const hasNoText = css.includes("invalid");
    const el = allShown(document, css).findLast((el) => !part || hasNoText || fold(el.innerText).includes(fold(part)));
    if (el) return part && !hasNoText ? containing([{ css }], el, part) : [{ css }];
  }
  const input = says === "text" && part &&
    allShown<HTMLInputElement>(document, TYPED).find(({ value }) => fold(value).includes(fold(part)));
  return input && input.parentElement
    ? valueTrigger(input.closest(".o_field_widget") ?? input.parentElement, part)
    : undefined;
}
