/** The tour engine of Odoo 10 to 15. Its steps are written in ES5, since 10 and 11 test with PhantomJS. */
import { indented, isPlain, jQueryTrigger, js, odoo16Tours, testClass, type TourDialect } from "./dialects.ts";
import type { TourRun, TourStep } from "./gestures.ts";
import { MARK, odoo11Steps, odoo14Steps, odoo15Steps } from "./steps.ts";

const KEY_CODES: Record<string, number> = { Enter: 13, Escape: 27 };

const body = (...lines: string[]): string =>
  `run: function (actions) {\n${lines.map((line) => `    ${line};\n`).join("")}}`;

/** From 14 on the search box is an OWL component, which jQuery's own events do not reach. */
function press(key: string, isNative: boolean): string {
  const init = `key: ${js(key)}, keyCode: ${KEY_CODES[key]}, which: ${KEY_CODES[key]}`;
  const fire = (type: string): string =>
    isNative
      ? `this.$anchor[0].dispatchEvent(new KeyboardEvent("${type}", { ${init}, bubbles: true }))`
      : `this.$anchor.trigger({ type: "${type}", ${init} })`;
  return body(fire("keydown"), fire("keyup"));
}

function run(gesture: TourRun, isNative: boolean): string {
  switch (gesture.does) {
    case "wait":
      return "run: function () {}";
    case "click":
      return 'run: "click"';
    case "hover":
      return body('this.$anchor.trigger("mouseenter")');
    case "press":
      return press(gesture.text, isNative);
    case "drag":
      return body(`actions.drag_and_drop(${js(jQueryTrigger(gesture.to))})`);
    case "visit":
      return body(
        `window.location.href = ${js(gesture.text)}`,
        ...gesture.text.includes("#") ? ["window.location.reload()"] : [],
      );
    case "mark":
      return body(`$(".o_data_row, .o_group_header, .o_kanban_record").filter(":visible").first().attr("${MARK}", "")`);
    case "editor":
      return body(`this.$anchor.empty().append($("<p>").text(${js(gesture.text)})).trigger("input").trigger("keyup")`);
    default:
      // The engine types "Test" for an empty text.
      if (!gesture.text) return body('this.$anchor.val("").trigger("input").trigger("keyup").trigger("change")');
      return isPlain(gesture.text) ? `run: ${js(`text ${gesture.text}`)}` : body(`actions.text(${js(gesture.text)})`);
  }
}

/** The web client has the class `oe_wait` while a request is under way. */
const members = (isNative: boolean) => (step: TourStep): string[] => [
  'extra_trigger: "body:not(.oe_wait):not(:has(.o_loading_indicator:not(:empty)))"',
  "in_modal: false",
  run(step, isNative),
];

/** Up to 11 the search menus are folded away or not, as the browser remembers it. */
const UNFOLD: TourStep = {
  does: "click",
  words: "Show the search menus if they are folded away",
  trigger: [{ css: "body" }],
};

const odoo11Members = (openMenu: (xmlid: string) => string) => (step: TourStep): string[] => {
  const [usual, target] = [members(false)(step), jQueryTrigger(step.trigger)];
  if (step === UNFOLD || (step.does === "click" && target.includes(".o_searchview_more"))) {
    return usual.with(-1, body('$(".o_searchview_more.fa-search-plus:visible").click()'));
  }
  if (step.menu) return usual.with(-1, body(openMenu(step.menu)));
  // The engine's own typing sends an event that the search box fails at.
  const isSearch = step.does === "edit" && target.includes(".o_searchview");
  return isSearch ? usual.with(-1, body(`this.$anchor.val(${js(step.text)}).trigger("keyup")`)) : usual;
};

/** The selectors that later versions bring with them. */
const PSEUDOS = {
  containsExactText: '(el.innerText || "").trim() === match[3]',
  propValue: "$(el).val() === match[3]",
  propValueContains: "String($(el).val()).indexOf(match[3]) !== -1",
};

const file = (lacks: (keyof typeof PSEUDOS)[]): TourDialect["file"] => (module, name, steps) => {
  const defined = lacks.filter((pseudo) => steps.includes(`:${pseudo}(`))
    .map((pseudo) => `$.expr[":"].${pseudo} = function (el, index, match) {\n    return ${PSEUDOS[pseudo]};\n};`);
  const lines = [
    '"use strict";',
    'var tour = require("web_tour.tour");',
    ...defined,
    `tour.register(${js(name)}, { test: true }, ${steps});`,
  ];
  return `odoo.define(${js(`${module}.${name}`)}, function (require) {\n    ${
    indented(lines.join("\n\n")).replace(/^ +$/gm, "")
  }\n});\n`;
};

/** Up to 14 a script joins a bundle through a template, whose file the manifest lists under `data`. */
const template = (bundle: string): TourDialect["manifest"] => (path) =>
  `<template id="${
    path.replace(/^.*\/|\.js$/g, "")
  }_assets" inherit_id="web.${bundle}"><xpath expr="." position="inside">` +
  `<script type="text/javascript" src="/${path}"></script></xpath></template>`;

const MANAGER = "odoo.__DEBUG__.services['web_tour.tour']";

/** `marks` make the test run once every addon is installed. */
const phantomCase = (imports: string, marks: string): TourDialect["test"] => (name, url, login) => {
  const texts = [url, `${MANAGER}.run('${name}')`, `${MANAGER}.tours['${name}'].ready`].map((text) =>
    JSON.stringify(text)
  );
  return `from odoo.tests.common import HttpCase, ${imports}


${marks}
class ${testClass(name)}(HttpCase):
    def test_${name}(self):
        self.phantom_js(${texts.join(", ")}, login=${JSON.stringify(login)}, timeout=300)
`;
};

export const odoo15Tours: TourDialect = { ...odoo16Tours, file: file([]), members: members(true), steps: odoo15Steps };

export const odoo14Tours: TourDialect = { ...odoo15Tours, manifest: template("assets_tests"), steps: odoo14Steps };

export const odoo13Tours: TourDialect = { ...odoo14Tours, file: file(["containsExactText"]), members: members(false) };

/** The engine names a failed step by its trigger. */
export const odoo12Tours: TourDialect = {
  ...odoo13Tours,
  manifest: template("assets_backend"),
  test: phantomCase("tagged", '@tagged("post_install", "-at_install")'),
  urlInTest: /phantom_js\(\s*["'](\/[^"']*)/,
  start: (name) => `${MANAGER}.run(${js(name)})`,
  success: "ok",
};

export const odoo11Tours: TourDialect = {
  ...odoo12Tours,
  test: phantomCase("at_install, post_install", "@at_install(False)\n@post_install(True)"),
  steps: odoo11Steps,
  members: odoo11Members((xmlid) => `$(${js(`a[data-menu-xmlid='${xmlid}']`)}).first().click()`),
  before: ({ trigger }) => jQueryTrigger(trigger).includes(".o_dropdown_toggler_btn") ? [UNFOLD] : [],
  failure: /^error /,
};

/** Few menus have their xmlid in the page, so the server is asked for the id. */
export const odoo10Tours: TourDialect = {
  ...odoo11Tours,
  members: odoo11Members((xmlid) =>
    `new (require("web.Model"))("ir.model.data").call("xmlid_to_res_id", [${js(xmlid)}])` +
    '.then(function (id) { $("a[data-menu=" + id + "]").first().click(); })'
  ),
  file: file(["containsExactText", "propValue", "propValueContains"]),
};
