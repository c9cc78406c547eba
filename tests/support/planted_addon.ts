// The files of a test addon for the Odoo under test: sound, or with faults planted in it. Each fault has an app of its own.
import { VERSION } from "./odoo.ts";

const LIST = VERSION < 18 ? "tree" : "list";
const CARD = VERSION < 18 ? "kanban-box" : "card";
const OUT = VERSION < 15 ? "t-esc" : "t-out";
/** A condition that Odoo's server accepts, and that its web client cannot work out. */
const BAD_CONDITION = VERSION < 17
  ? `attrs="{'invisible': [('name', 'unheard of', 1)]}"`
  : `invisible="name.unheard_of()"`;

/** By app, the place at which a deep check has to find its fault. Up to 15 a form draws all its tabs at once. */
export const FAULTS = {
  Form: "first record",
  Tab: VERSION < 16 ? "first record" : 'tab "Second"',
  Computed: "list view",
  Filter: 'filter "Odd"',
  Kanban: "kanban view",
  Report: 'report "Sheet"',
  Default: "new form",
  Rule: "first record",
  Script: "first record",
  Pivot: "pivot view",
};
export const SLOW_ROWS = 25;
const OTHERS = ["Late", "Neighbour", "Slow", "Figures", "Gone"];
const NAMES = [...Object.keys(FAULTS), ...OTHERS].map((name) => name.toLowerCase());

const python = (faulty) => `
import time
from odoo import fields, models

FAULTY = ${faulty ? "True" : "False"}


class Secret(models.Model):
    _name = "planted.secret"
    _description = "Secret"
    name = fields.Char()


class Common(models.AbstractModel):
    _name = "planted.common"
    _description = "Common"
    name = fields.Char()
    amount = fields.Float()
    shade = fields.Char(default=lambda self: self._default_shade())
    ratio = fields.Float(compute="_compute_ratio", compute_sudo=False)
    odd = fields.Boolean(compute="_compute_odd", search="_search_odd")

    def _has(self, fault):
        return FAULTY and self._name == "planted." + fault

    def _default_shade(self):
        return {}["shade"] if self._has("default") else "red"

    def _compute_odd(self):
        for record in self:
            record.odd = True

    def _search_odd(self, operator, value):
        return [("id", "!=", [][0] if self._has("filter") else 0)]

    def _compute_ratio(self):
        for record in self:
            if self._has("slow"):
                record._think_long()
            if self._has("rule") and record.amount:
                self.env.ref("planted.secret").read(["name"])
            record.ratio = 1 / (0 if self._has("computed") and record.amount else 1)

    def _think_long(self):
        self.env.cr.execute("SELECT count(*) FROM planted_secret WHERE id <> %s", [self.id])
        time.sleep(0.1)

    def action_note(self):
        self.env["planted.secret"].create({"name": "Noted"})
        self.write({"amount": 99})
${
  NAMES.map((name) => `

class Planted_${name}(models.Model):
    _name = "planted.${name}"
    _inherit = "planted.common"
    _description = "${name}"
`).join("")
}`;

const SCRIPT = `(function () {
  var seen = new WeakSet();
  function isNew(selector) {
    var el = document.querySelector(selector);
    return el && !seen.has(el) && seen.add(el);
  }
  new MutationObserver(function () {
    if (isNew(".planted_script")) throw new Error("A planted script fails");
    if (isNew(".planted_late")) setTimeout(function () { throw new Error("A planted script fails late"); }, 400);
  }).observe(document, { childList: true, subtree: true });
})();
`;

const field = (name, value) => `<field name="${name}">${value}</field>`;
const record = (id, model, ...fields) => `<record id="${id}" model="${model}">${fields.join("")}</record>`;

function recordsOf(title, faulty) {
  const name = title.toLowerCase();
  const model = `planted.${name}`;
  const only = (fault, text) => faulty && name === fault ? text : "";
  const view = (type, arch) =>
    record(`${name}_${type}`, "ir.ui.view", field("model", model), `<field name="arch" type="xml">${arch}</field>`);
  const modes =
    { computed: `kanban,${LIST}`, kanban: `${LIST},kanban`, pivot: `${LIST},pivot`, late: "kanban" }[name] ?? LIST;
  const [ratio, isApp] = ['<field name="ratio"/>', title in FAULTS];
  const rows = Array.from({ length: name === "slow" ? SLOW_ROWS : 2 + Number(faulty && name === "figures") });
  return [
    view(
      "list",
      `<${LIST}><field name="name"/><field name="amount"/>${
        name === "computed" || name === "slow" ? ratio : ""
      }</${LIST}>`,
    ),
    view(
      "form",
      `<form><header><button name="action_note" type="object" string="Note"/></header><sheet>
        <group><field name="name"/><field name="amount" ${only("form", BAD_CONDITION)}/>${
        name === "rule" ? ratio : ""
      }</group>
        ${only("script", '<div class="planted_script">Here</div>')}
        <notebook><page string="First"><p>One</p></page>
          <page string="Second"><field name="shade"/><p ${
        only("tab", BAD_CONDITION)
      }>Two</p></page></notebook></sheet></form>`,
    ),
    view(
      "kanban",
      `<kanban><field name="name"/><templates><t t-name="${CARD}"><div class="oe_kanban_global_click ${
        only("late", "planted_late")
      }">
        <t ${OUT}="record.name.${only("kanban", "unheard.of.")}value"/></div></t></templates></kanban>`,
    ),
    view(
      "pivot",
      `<pivot><field name="${
        only("pivot", "odd") || "shade"
      }" type="row"/><field name="amount" type="measure"/></pivot>`,
    ),
    view(
      "search",
      `<search><field name="name"/><filter name="odd" string="Odd" domain="[('odd', '=', True)]"/></search>`,
    ),
    record(
      `${name}_action`,
      "ir.actions.act_window",
      field("name", title),
      field("res_model", model),
      field("view_mode", `${modes},form`),
    ),
    isApp ? `<menuitem id="${name}_app" name="${title}" sequence="200"/>` : "",
    only("gone", " ") ||
    `<menuitem id="${name}_menu" name="${isApp ? "Records" : title}" parent="${
      isApp ? name : "others"
    }_app" action="${name}_action"
      sequence="${NAMES.indexOf(name)}"/>`,
    record(
      `${name}_access`,
      "ir.model.access",
      field("name", name),
      `<field name="model_id" ref="model_planted_${name}"/><field name="group_id" ref="base.group_user"/>`,
      ...["read", "write", "create"].map((right) => `<field name="perm_${right}" eval="True"/>`),
    ),
    ...rows.map((_, n) =>
      record(`${name}_${n}`, model, field("name", `Row ${n}`), field("amount", 10), field("shade", "red"))
    ),
  ].join("\n");
}

const data = (faulty) =>
  `<odoo><menuitem id="others_app" name="Others" sequence="300"/>
  ${record("secret", "planted.secret", field("name", "Hidden"))}
  ${
    record(
      "secret_access",
      "ir.model.access",
      field("name", "secret"),
      '<field name="model_id" ref="model_planted_secret"/><field name="group_id" ref="base.group_user"/>',
      '<field name="perm_read" eval="True"/><field name="perm_create" eval="True"/>',
    )
  }
  ${
    record(
      "secret_rule",
      "ir.rule",
      field("name", "Not the hidden one"),
      '<field name="model_id" ref="model_planted_secret"/>',
      field("domain_force", "[('name', '!=', 'Hidden')]"),
    )
  }
  ${[...Object.keys(FAULTS), ...OTHERS].map((title) => recordsOf(title, faulty)).join("\n")}
  <template id="sheet"><t t-call="web.html_container"><t t-foreach="docs" t-as="doc">
    <p ${OUT}="doc.${faulty ? "unheard_of" : "name"}"/></t></t></template>
  ${
    record(
      "sheet_report",
      "ir.actions.report",
      ...Object.entries({
        name: "Sheet",
        model: "planted.report",
        report_name: "planted.sheet",
        report_type: "qweb-pdf",
      })
        .map((entry) => field(...entry)),
      `<field name="binding_model_id" ref="model_planted_report"/>${field("binding_type", "report")}`,
    )
  }
  ${
    VERSION < 15
      ? `<template id="assets" inherit_id="web.assets_backend"><xpath expr="." position="inside">
          <script type="text/javascript" src="/planted/static/lib/script.js"/></xpath></template>`
      : ""
  }</odoo>`;

export const addonFiles = (faulty) => ({
  "__manifest__.py": JSON.stringify({
    name: "Planted",
    license: "LGPL-3",
    depends: ["web"],
    data: ["data.xml"],
    assets: { "web.assets_backend": ["planted/static/lib/script.js"] },
  }),
  "__init__.py": "from . import models\n",
  "models.py": python(faulty),
  "data.xml": data(faulty),
  "static/lib/script.js": SCRIPT,
});
