// Summaries and pages of the main apps, beside Odoo's own forms and lists.
import { sharingChat } from "../support/chat.ts";
import { assertLikeForm, assertLikeList, someIds } from "../support/own_view.ts";

const test = sharingChat();

const MODELS = [
  ["sale.order"],
  ["purchase.order"],
  ["account.move", {
    domain: [["move_type", "=", "in_invoice"], ["state", "=", "posted"]],
    context: { default_move_type: "in_invoice" },
  }],
  ["product.template"],
  ["res.partner"],
  ["crm.lead"],
  ["stock.picking"],
];

for (const [model, options = {}] of MODELS) {
  test(`the cards of ${model} are like its form and list`, async (chat) => {
    await assertLikeForm(chat, model, (await someIds(model, options.domain))[0]);
    await assertLikeList(chat, model, options);
  });
}
