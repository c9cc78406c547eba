// The benchmark's tasks as calls of run_steps. One that `fails` ends on Odoo's refusal.
import { F, ORDER } from "./fixture.ts";

const press = (name) => ({ click_button: { name } });
const DELETE = [{ action_menu: { item: "Delete" } }, press("ok")];

export const STEPS = {
  A: [{
    steps: [{ open_menu: { path: F.quotations } }, { fill_form: { new: true, values: ORDER } }, press(F.confirm)],
  }],
  B: [{ steps: DELETE, fails: true }, { steps: [...F.cancel.map(press), ...F.beforeDeleting.map(press), ...DELETE] }],
  C: [{
    steps: [
      { open_menu: { path: F.products } },
      { click_row: { index_or_text: F.product.name } },
      ...F.showCost ? [{ [F.showCost[0]]: F.showCost[1] }] : [],
    ],
  }],
};
