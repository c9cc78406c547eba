// Cards of further apps, beside Odoo's own views.
import { sharingChat } from "../support/chat.ts";
import { F } from "../support/fixture.ts";
import { assertLikeForm, assertLikeList, someIds } from "../support/own_view.ts";

const test = sharingChat();

/** Each with the fields that are drawn within a date range. */
const MODELS = {
  "project.task": [],
  "mrp.production": [],
  "hr.leave": ["request_date_to"],
  "hr.expense": [],
  "hr.applicant": [],
  ...F.hasPosOrders && { "pos.order": [] },
  "survey.survey": [],
};

for (const [model, unlike] of Object.entries(MODELS)) {
  test(`the cards of ${model} are like its form and list`, async (chat) => {
    await assertLikeForm(chat, model, (await someIds(model))[0], unlike);
    await assertLikeList(chat, model);
  });
}
