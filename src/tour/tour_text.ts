/** A recording as the text of a tour. */
import { js, type TourDialect } from "../../profiles/tours/dialects.ts";
import type { TourStep } from "../../profiles/tours/gestures.ts";
import { AFTER_RELOAD, BEFORE_RELOAD } from "../../profiles/tours/steps.ts";
import { clip } from "../core/budget.ts";
import type { Recording } from "../odoo/recording/recording.ts";

export interface Tour {
  /** Where it starts. */
  url: string;
  /** The JavaScript of its list of steps. */
  steps: string;
  count: number;
  /** The recorded steps that it lacks, or has only a part of, and why. */
  gaps: string[];
  warnings: string[];
}

const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ");
const comment = (text: string): string => `// ${clip(oneLine(text), 300).replace(/\*\//g, "* /")}`;

function stepText(dialect: TourDialect, step: TourStep): string {
  const content = clip(oneLine(step.words), 200);
  const members = [
    `content: ${js(dialect.content?.(content) ?? content)}`,
    `trigger: ${js(dialect.trigger(step.trigger))}`,
    ...dialect.members(step),
  ];
  return `{\n${members.map((member) => `    ${member.replaceAll("\n", "\n    ")},\n`).join("")}},`;
}

export function tourOf({ steps, location }: Recording, dialect: TourDialect): Tour {
  const tour: Tour = { url: dialect.home, steps: "", count: 0, gaps: [], warnings: [] };
  const lines: string[] = [];
  let last: TourStep | undefined;
  const add = (step: TourStep): void => {
    // A tour's click moves the pointer there itself, so a hover just before it is dropped.
    const hover = step.does === "click" && last?.does === "hover" ? last : undefined;
    const isNeedless = hover && JSON.stringify(hover.trigger) === JSON.stringify(step.trigger);
    if (isNeedless) lines.splice(lines.lastIndexOf(stepText(dialect, hover)), 1);
    const all = [...dialect.before?.(step) ?? [], ...step.reloads ? [BEFORE_RELOAD, step, AFTER_RELOAD] : [step]];
    tour.count += all.length - Number(Boolean(isNeedless));
    last = step;
    lines.push(...all.map((step) => stepText(dialect, step)));
  };
  let app: string | undefined;
  for (const [index, { tool, words, gestures }] of steps.entries()) {
    for (const gesture of gestures) {
      if (gesture.does === "gap") {
        tour.gaps.push(`Step ${index + 1}, ${tool}: ${gesture.why}`);
        lines.push(comment(`TODO: ${gesture.why}. The step was: ${words}`));
      } else if (gesture.does === "menu") {
        dialect.steps.menu(gesture, app).forEach(add);
        app = gesture.app.xmlid;
      } else if (gesture.does === "visit" && !tour.count) tour.url = gesture.text;
      else {
        add(gesture);
        if (gesture.unloads) app = undefined;
      }
    }
  }
  if (location?.dirty) {
    tour.warnings.push("The recording ends on unsaved changes, which Odoo's tests refuse. The tour discards them.");
    dialect.steps.discard.forEach(add);
  }
  // A last step that leaves the page would never be reported as passed.
  if (steps.at(-1)?.gestures.some((gesture) => "unloads" in gesture)) {
    add({ does: "wait", words: "Wait until the page is there", trigger: [{ css: "body" }] });
  }
  return { ...tour, steps: `[\n    ${lines.join("\n").replaceAll("\n", "\n    ")}\n]` };
}
