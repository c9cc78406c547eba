/** Steps that write without the screen. */
import type { OrmCall } from "../../../profiles/wire.ts";
import { terse } from "../../core/result.ts";
import type { Screen } from "../screen/screen.ts";
import type { Call } from "./call.ts";

export async function recordPastScreen(call: Call, tool: string, args: Record<string, unknown>): Promise<Screen> {
  const take = call.record(tool, args);
  const screen = await call.currentScreen();
  call.begin();
  await take?.recording.begin(take, screen);
  take?.trail?.gap("a tour has only the screen: make this call in the Python test");
  return screen;
}

export async function recordOrmCall(call: Call, { model, method, args, kwargs = {} }: OrmCall): Promise<Screen> {
  const given = { model, method, ...terse({ args }), ...Object.keys(kwargs).length && { kwargs } };
  const screen = await recordPastScreen(call, "orm_call", given);
  const { take } = screen;
  const idOf = (id: unknown): unknown => (typeof id === "number" && take?.recording.names.idOf(model, id)) || id;
  if (args.length) take?.meant("args", [Array.isArray(args[0]) ? args[0].map(idOf) : idOf(args[0]), ...args.slice(1)]);
  return screen;
}
