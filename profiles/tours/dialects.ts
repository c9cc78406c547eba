/** How each version's tour engine is written for. This runs in the driver. */
import { fragmentsOf, type TourRun, type TourStep, type Trigger, type TriggerPart } from "./gestures.ts";
import { MARK, odoo16Steps, type StandardSteps } from "./steps.ts";

/** A JavaScript string, in the quotes that need the fewest escapes. What cannot be seen is spelt out. */
export function js(text: string): string {
  const code = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const plain = JSON.stringify(text).replace(
    /[^\S ]|[\p{Cf}\p{Cc}]|(?<=\*)\/|(?<=\/)[*/]/gu,
    (character) => character.split("").map(code).join(""),
  );
  return text.includes('"') && !text.includes("'") ? `'${plain.slice(1, -1).replaceAll('\\"', '"')}'` : plain;
}

export interface TourDialect {
  /** The web client's own address. */
  home: string;
  /** The whole file, around the JavaScript of a list of steps. */
  file(module: string, name: string, steps: string): string;
  /** The line of an addon's manifest that loads the tour at `path`. */
  manifest(path: string): string;
  /** The Python test that runs the tour, and what finds the tour's first address in such a test again. */
  test(name: string, url: string, login: string): string;
  urlInTest: RegExp;
  /** The text of a tour's file as Odoo's bundler would serve it. */
  served(file: string): string;
  /** A step's comment, for an engine that draws it as markup. */
  content?(text: string): string;
  trigger(trigger: Trigger): string;
  /** The members of a step after its trigger. */
  members(step: TourStep): string[];
  steps: StandardSteps;
  /** The steps without which the element of this one may not show. */
  before?(step: TourStep): TourStep[];
  /** The JavaScript that starts a tour. */
  start(name: string): string;
  /** For an engine that logs a failure as a plain line. Its tests go by that line alone, and not by errors. */
  failure?: RegExp;
  /** The line that the engine logs when a tour has passed, and where its complaint names the step. */
  success: string;
  failedStep: RegExp;
  /** The keys under which it keeps a running tour in the browser's storage. */
  storage: string;
}

const each = (pseudo: string, texts: string[] = []): string => texts.map((text) => `:${pseudo}('${text}')`).join("");
const nthOf = ({ nth }: TriggerPart): string => nth === undefined ? "" : `:eq(${nth})`;

/** jQuery takes a quoted text as it stands, with no escapes. */
function exactly(pseudo: string, partly: string, text: string | undefined): string {
  if (text === undefined) return "";
  if (!text) return pseudo === "propValue" ? ":propValue('')" : ":containsExactText('')";
  const quote = ["'", '"'].find((quote) => !text.includes(quote));
  return quote && !/[\\\n\r]|iframe/.test(text)
    ? `:${pseudo}(${quote}${text}${quote})`
    : each(partly, fragmentsOf(text));
}

export const jQueryTrigger = (trigger: Trigger): string =>
  trigger.map((part) =>
    part.css + each("contains", part.contains) + exactly("containsExactText", "contains", part.is) +
    exactly("propValue", "propValueContains", part.value) + each("propValueContains", part.valueContains) + nthOf(part)
  ).join(" ");

/** Hoot reads quotes and brackets even within a regular expression, so those are given by their codes. */
function whole(pseudo: string, text: string | undefined): string {
  const pattern = text?.trim().replace(/\s+/g, " ").replace(/[$^.*+?{}|/]/g, "\\$&")
    .replace(/\\(?![$^.*+?{}|/])|["'`()[\]:]/g, (character) => `\\x${character.charCodeAt(0).toString(16)}`);
  return pattern === undefined ? "" : `:${pseudo}(/^${pattern}$/)`;
}

const hootTrigger = (trigger: Trigger): string =>
  trigger.map((part) =>
    part.css + each("contains", part.contains) + whole("contains", part.is) + whole("value", part.value) +
    each("value", part.valueContains) + nthOf(part)
  ).join(" ");

/** Whether `run: "verb text"` hands the text over unchanged. */
export const isPlain = (text: string): boolean => /^[^\s(](.*[^\s)])?$/.test(text) && !text.includes("&&");
const run = (text: string): string => `run: ${js(text)}`;
const method = (head: string, ...lines: string[]): string =>
  `${head} {\n${lines.map((line) => `    ${line};\n`).join("")}}`;
const visit = (url: string): string => method("run()", `window.location.href = ${js(url)}`);
const mark = (css: string): string =>
  method("run()", `document.querySelector(${js(css)})?.setAttribute("${MARK}", "")`);

function jQueryRun(gesture: TourRun, wait: string, anchor: string): string {
  const typed = (text: string): string =>
    isPlain(text) ? run(`text ${text}`) : method("run(actions)", `actions.text(${js(text)})`);
  const fire = (event: string): string => method("run()", `${anchor}.dispatchEvent(new ${event})`);
  switch (gesture.does) {
    case "wait":
      return wait;
    case "click":
      return run("click");
    case "hover":
      return fire(`MouseEvent("mouseenter")`);
    case "press":
      return fire(`KeyboardEvent("keydown", { key: ${js(gesture.text)}, bubbles: true })`);
    case "drag":
      return method("run(actions)", `actions.drag_and_drop_native(${js(jQueryTrigger(gesture.to))})`);
    case "visit":
      return visit(gesture.text);
    case "mark":
      return mark(gesture.text);
    default:
      return gesture.text ? typed(gesture.text) : run("remove_text");
  }
}

/** These engines look within the top dialog unless they are told not to. */
const jQueryMembers = (wait: string) => (step: TourStep): string[] => {
  const isOwnScope = /^(\.modal|body|\.o_notification|\.o_popover|\.o-dropdown--menu)/.test(step.trigger[0].css);
  return [...isOwnScope || step.does === "wait" ? ["in_modal: false"] : [], jQueryRun(step, wait, "this.$anchor[0]")];
};

/** Hoot types a key for each character, in lower case and with Shift, and leaves out what has no such key. */
const hasKeys = (text: string): boolean =>
  [...text].every((one) =>
    one.length === 1 && one >= " " && [one.toLowerCase(), one.toLowerCase().toUpperCase()].includes(one)
  );

function hootRun(gesture: TourRun): string | undefined {
  if (gesture.does === "wait") return undefined;
  if (gesture.does === "visit") return visit(gesture.text);
  if (gesture.does === "mark") return mark(gesture.text);
  if (gesture.does === "drag") {
    return method("async run(helpers)", `await helpers.drag_and_drop(${js(hootTrigger(gesture.to))})`);
  }
  if (!("text" in gesture)) return run(gesture.does);
  const { does, text } = gesture;
  const away = does === "edit" && gesture.away;
  const leave = away ? [`await helpers.click(${js(away)})`] : [];
  if (does === "edit" && !hasKeys(text)) {
    const fire = (type: string): string => `this.anchor.dispatchEvent(new Event("${type}", { bubbles: true }))`;
    const events = away ? ["input", "change"] : ["input"];
    return method(
      "async run(helpers)",
      "await helpers.click()",
      `this.anchor.value = ${js(text)}`,
      ...events.map(fire),
      ...leave,
    );
  }
  if (isPlain(text) || (!text && does === "edit")) {
    return run(`${text ? `${does} ${text}` : "clear"}${away && !away.endsWith(")") ? ` && click ${away}` : ""}`);
  }
  return method("async run(helpers)", `await helpers.${does}(${js(text)})`, ...leave);
}

export const indented = (text: string): string => text.replaceAll("\n", "\n    ");

const IMPORT = /^import\s+(\{[^}]*\})\s+from\s+["']([^"']+)["'];?/gm;

function served(file: string): string {
  const needs = [...file.matchAll(IMPORT)].map(([, , module]) => module);
  const body = file.replace(IMPORT, (_line, names, module) => `const ${names} = require(${js(module)});`);
  return `odoo.define("odoo_hands.tour", ${JSON.stringify(needs)}, function (require) {\n${body}\n});`;
}

function registry(...members: string[]): Pick<TourDialect, "file" | "served"> {
  const add = (name: string, steps: string): string =>
    `registry.category("web_tour.tours").add(${js(name)}, {\n` +
    [...members, `steps: () => ${steps}`].map((member) => `    ${indented(member)},\n`).join("") + "});\n";
  return {
    file: (_module, name, steps) =>
      `/** @odoo-module **/\n\nimport { registry } from "@web/core/registry";\n\n${add(name, steps)}`,
    served,
  };
}

const legacyFile = (module: string, name: string, steps: string): string =>
  `odoo.define(${js(`${module}.${name}`)}, function (require) {\n    "use strict";\n\n` +
  `    const tour = require("web_tour.tour");\n\n    tour.register(${js(name)}, { test: true }, ${
    indented(steps)
  });\n});\n`;

export const testClass = (name: string): string =>
  `Test${name.split("_").map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("")}`;

/** A JSON string is also a valid Python string, so texts are quoted as JSON. */
function httpCase(name: string, url: string, login: string): string {
  return `from odoo.tests import HttpCase, tagged


@tagged("post_install", "-at_install")
class ${testClass(name)}(HttpCase):
    def test_${name}(self):
        self.start_tour(${[url, name].map((text) => JSON.stringify(text)).join(", ")}, login=${
    JSON.stringify(login)
  }, timeout=300)
`;
}

const ADDON: Pick<TourDialect, "manifest" | "test" | "urlInTest" | "steps" | "start"> = {
  steps: odoo16Steps,
  start: (name) => `odoo.startTour(${js(name)})`,
  manifest: (path) => `"assets": {"web.assets_tests": ["${path}"]},`,
  test: httpCase,
  urlInTest: /start_tour\(\s*["'](\/[^"']*)/,
};

export const odoo16Tours: TourDialect = {
  ...ADDON,
  home: "/web",
  file: legacyFile,
  served: (file) => file,
  content: (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  trigger: jQueryTrigger,
  members: jQueryMembers("run() {}"),
  success: "test successful",
  failedStep: /failed at step (.*?)(?: \(trigger: .*)?$/s,
  storage: "^(running_tour|tour_.*_step$|tour__)",
};

export const odoo17Tours: TourDialect = {
  ...odoo16Tours,
  ...registry("test: true"),
  content: undefined,
  members: jQueryMembers("isCheck: true"),
};

export const odoo18Tours: TourDialect = {
  ...ADDON,
  ...registry(),
  home: "/odoo",
  trigger: hootTrigger,
  members: (step) => [hootRun(step), step.unloads && "expectUnloadPage: true"].filter(Boolean) as string[],
  success: "tour succeeded",
  failedStep: /FAILED: \[\d+\/\d+\] Tour \S+ \u2192 Step (.*?)(?: \(trigger: .*)?\.?$/m,
  storage: "^current_tour",
};

/** The query that makes the web client load the tours of addons' tests. */
export const WITH_TEST_TOURS = "?debug=tests";

/** The address that opens a record, a blank form or a list. Every version takes this form of it. */
export function addressOfView(model: string, id: number | undefined, viewType: string): string {
  return `/web#${new URLSearchParams({ model, view_type: viewType, ...id && { id: String(id) } })}`;
}
