import { isReading } from "../../profiles/wire.ts";
import { callOrm } from "../odoo/orm.ts";
import { list, name, object } from "./arguments.ts";
import { defineTool } from "./tool.ts";

export const ormCall = defineTool({
  name: "orm_call",
  description: "Call a model's method with the user's rights, such as search_count with " +
    'args [[["state","=","draft"]]]. The value is in result. It bypasses the screen.',
  input: { model: name, method: name, args: list(3).optional(), kwargs: object.optional() },
  toolset: "data",
  effect: "destroys",
  more: "Ask for fewer fields, or page with limit and offset in kwargs.",
  async run(call, { model, method, args = [], kwargs = {} }) {
    const screen = await call.look();
    if (!isReading({ model, method, args })) call.begin();
    return { result: await callOrm(screen, model, method, args, kwargs) };
  },
});
