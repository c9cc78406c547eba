// A scenario in the words of one version, on whichever version is under test.
import assert from "node:assert/strict";
import { F, ORDER } from "../support/fixture.ts";
import { count, idOf, read, rows, unique } from "../support/odoo.ts";
import { project, step } from "../support/scenarios.ts";
import { newQuotation } from "../support/tasks.ts";

const click = (name, more) => step("click_button", { name }, more);

const WORDS = [
  { of: "8", menu: "Sales > Sales > Quotations", confirm: "action_button_confirm", term: "payment_term", yes: [] },
  {
    of: "16",
    menu: "Sales > Orders > Quotations",
    confirm: "action_confirm",
    term: "payment_term_id",
    yes: ["action_cancel"],
  },
  { of: "19", menu: "Sales > Quotations", confirm: "action_confirm", term: "payment_term_id", yes: ["ok"] },
];

for (const { of, menu, confirm, term, yes } of WORDS) {
  Deno.test(`tasks A and B replay in the words of Odoo ${of}, and each other name is told`, async () => {
    const client_order_ref = unique("Renamed");
    using folder = project({
      sale: [
        "steps:",
        step("open_menu", { path: menu }),
        step("fill_form", { new: true, values: { ...ORDER, client_order_ref, [term]: "15 Days" }, save: true }),
        click(confirm),
        step("expect", { checks: { state: F.confirmed, [term]: "15 Days" } }),
        step("action_menu", { item: "Delete" }),
        click("ok", { fails: "odoo_error" }),
        click("action_cancel"),
        ...yes.map((name) => click(name)),
        step("expect", { checks: { state: "cancel", client_order_ref } }),
        ...F.beforeDeleting.map((name) => click(name)),
        step("action_menu", { item: "Delete" }),
        click("ok"),
      ],
    });
    const said = await folder.run(0, ["scenarios", "--approve", "none"]);
    assert.equal(await count("sale.order", [["client_order_ref", "=", client_order_ref]]), 0);
    assert.equal(said.includes(`the button "${confirm}" is "${F.confirm}"`), confirm !== F.confirm, said);
    assert.equal(
      said.includes(`the field "${term}" is`),
      (term === "payment_term") !== (F.paymentTerm === "payment_term"),
      said,
    );
    assert.equal(/(asks|does not ask) after "action_cancel"/.test(said), `${yes}` !== `${F.cancel.slice(1)}`, said);
  });
}

Deno.test("an invoice is made in the words of Odoo 12", async () => {
  const name = unique("Invoiced");
  const line = { name, price_unit: 70, invoice_line_tax_ids: [] };
  using folder = project({
    invoice: [
      "steps:",
      step("open_menu", { path: "Invoicing > Customers > Invoices" }),
      step("fill_form", {
        new: true,
        values: { partner_id: F.customer, date_invoice: "2031-03-04", invoice_line_ids: [line] },
        save: true,
      }, { as: "invoice" }),
      step("open_record", { model: "account.invoice", res_id: "${invoice.id}" }),
      step("expect", { checks: { date_invoice: "2031-03-04", "invoice_line_ids[0].invoice_line_tax_ids": [] } }),
    ],
  });
  await folder.run(0, ["scenarios"]);
  const { model, lines } = F.invoices;
  const [invoice, ...others] = await rows(model, [[`${lines}.name`, "=", name]], "amount_total", "partner_id");
  assert.deepEqual([invoice.amount_total, invoice.partner_id[0], others], [
    70,
    await idOf("res.partner", F.customer),
    [],
  ]);
});

Deno.test("a question that the scenario ends on is not answered", { ignore: F.cancel.length < 2 }, async () => {
  const res_id = await newQuotation();
  using folder = project({
    cancel: ["steps:", step("open_record", { model: "sale.order", res_id }), click(F.confirm), click("action_cancel")],
  });
  await folder.run(0, ["scenarios"]);
  assert.equal((await read("sale.order", res_id, "state")).state, F.confirmed);
});
