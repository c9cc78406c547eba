import { isReading } from "../../profiles/reading.ts";
import { terse } from "../core/result.ts";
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
    call.maySeeSecrets = true;
    if (isReading({ model, method, args })) {
      return { result: await callOrm(await call.look(), model, method, args, kwargs) };
    }
    const take = call.record("orm_call", {
      model,
      method,
      ...terse({ args }),
      ...Object.keys(kwargs).length && { kwargs },
    });
    const screen = await call.look();
    call.begin();
    await take?.recording.begin(take, screen);
    take?.trail?.gap("a tour has only the screen: make this call in the Python test");
    const idOf = (id: unknown): unknown => (typeof id === "number" && take?.recording.names.idOf(model, id)) || id;
    if (args.length) {
      take?.meant("args", [Array.isArray(args[0]) ? args[0].map(idOf) : idOf(args[0]), ...args.slice(1)]);
    }
    return { result: await callOrm(screen, model, method, args, kwargs) };
  },
});
