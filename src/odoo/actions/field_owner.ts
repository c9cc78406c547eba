/** From a tool's `line` and `list_field` to the form or row that they mean. */
import type { FieldOwner } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import type { Screen } from "../screen/screen.ts";
import { openLines } from "./lines.ts";
import { turnToLine } from "./paging.ts";

export async function fieldOwnerOf(
  screen: Screen,
  line?: number,
  listName?: string,
): Promise<FieldOwner> {
  const { layer } = screen;
  if (listName) {
    if (line === undefined) throw new Failure("bad_argument", "With list_field give line, counted from 0.");
    const list = (await openLines(screen, listName)).name;
    return { layer, row: { list, line: await turnToLine(screen, list, line) } };
  }
  return { layer, row: line === undefined ? undefined : { line } };
}
