import { callOrm } from "../odoo/orm.ts";
import { list, name, object } from "./arguments.ts";
import { defineReading } from "./tool.ts";

export const ormCall = defineReading({
  name: "orm_call",
  description: "Call a model's method with the user's rights, such as search_count with " +
    'args [[["state","=","draft"]]]. The value is in result. It bypasses the screen.',
  input: { model: name, method: name, args: list(3).optional(), kwargs: object.optional() },
  toolset: "data",
  effect: "destroys",
  more: "Ask for fewer fields, or page with limit and offset in kwargs.",
  run: async (screen, { model, method, args = [], kwargs = {} }) => ({
    result: await callOrm(screen, model, method, args, kwargs),
  }),
});
