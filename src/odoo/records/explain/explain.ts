/** What a name stands for, and why this user cannot see or change it. */
import { failedWith } from "../../../core/failure.ts";
import { byNameOrLabel, fold, theOne } from "../../../core/matching.ts";
import { fieldOwnerOf } from "../../actions/lines.ts";
import { requireOpenable } from "../../client/existence.ts";
import type { Screen } from "../../screen/screen.ts";
import { accessCauses, OPERATIONS } from "./access.ts";
import type { Explained } from "./cause.ts";
import { explainMenu } from "./menus.ts";
import { explainPart } from "./view_parts.ts";

export interface ExplainRequest {
  name: string;
  line?: number;
  list_field?: string;
}

/** Odoo's own buttons are in no view. They come and go with a right. */
const RIGHT_OF_BUTTON = new Map([["new", "create"], ["duplicate", "create"], ["edit", "write"], ["delete", "unlink"]]);

async function explainRecord(screen: Screen, model: string, id: number | undefined): Promise<Explained> {
  await requireOpenable(screen.orm, model, id);
  const causes = await accessCauses(screen, model, id, OPERATIONS);
  return id ? { kind: "record", name: `${model},${id}`, causes } : { kind: "model", name: model, causes };
}

async function explainName(screen: Screen, { name, line, list_field }: ExplainRequest): Promise<Explained> {
  const [, named, id] = name.match(/^([\w.]+) ?, ?(\d+)$/) ?? [];
  if (named) return await explainRecord(screen, named, Number(id));
  if (name.includes(">")) return await explainMenu(screen, name);
  const found = await explainPart(screen, await fieldOwnerOf(screen, line, list_field), name);
  if ("causes" in found) return found;
  const { model, res_id } = screen.scene.location;
  const right = RIGHT_OF_BUTTON.get(fold(name));
  if (right && model) return { kind: "button", name, causes: await accessCauses(screen, model, res_id, [right]) };
  try {
    return await explainMenu(screen, name);
  } catch (error) {
    if (!failedWith(error, "not_found")) throw error;
    if (/^\w+(\.\w+)+$/.test(name)) return await explainRecord(screen, name, undefined);
    if (!found.seen.length) throw error;
    return theOne<never>(name, [], found.seen as never[], byNameOrLabel("field, button, tab or menu", found.doubt));
  }
}

export async function explain(screen: Screen, request: ExplainRequest): Promise<Record<string, unknown>> {
  screen.require("records");
  // A profile that cannot explain says so here, before anything is asked of the server.
  await screen.profile.debugMode();
  return { ...await explainName(screen, request) };
}
