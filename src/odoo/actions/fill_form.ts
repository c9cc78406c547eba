/** A whole document in one call. */
import type { FieldOwner } from "../../../profiles/profile.ts";
import { badArgument, Failure } from "../../core/failure.ts";
import { checkWrites } from "../fields/check.ts";
import { reviewDrafts } from "../fields/drafts.ts";
import type { Written } from "../fields/write.ts";
import type { Screen } from "../screen/screen.ts";
import { clickButton } from "./buttons.ts";
import { save } from "./saving.ts";
import { setField } from "./set_field.ts";

export interface FillRequest {
  values: Record<string, unknown>;
  new?: boolean;
  save?: boolean;
}

/** The form on top or, in an editable list, the row that is being edited. */
async function formOrRow({ layer, profile }: Screen): Promise<FieldOwner | undefined> {
  if (await profile.form({ layer })) return { layer };
  const line = (await profile.table(layer))?.rows.findIndex(({ editing }) => editing) ?? -1;
  return line < 0 ? undefined : { layer, row: { line } };
}

/** Presses New, and makes sure of a blank form or row. */
async function startNew(screen: Screen): Promise<void> {
  const { layer } = screen;
  const order = screen.has("register") ? await screen.profile.order() : undefined;
  if (order && !order.isPaid && !order.lines.length) return;
  await clickButton(screen, { name: "new" });
  if (screen.layer === layer && !screen.scene.location.new && !await formOrRow(screen)) {
    throw new Failure("unsupported", "New opens no form here. Use open_record with the model and no res_id.");
  }
}

/** @throws what stopped it, with the fields that were `done` and those `not_done`. */
export async function fillForm(screen: Screen, request: FillRequest): Promise<void> {
  const names = Object.keys(request.values);
  const writes: Written[] = [];
  let done = 0;
  try {
    if (request.save && screen.has("register")) {
      badArgument('An order is not saved here: leave out save, and click "Validate".');
    }
    if (request.save || (request.new && !screen.has("register"))) screen.require("records");
    if (request.new) await startNew(screen).then(() => screen.emit("partDone"));
    const { layer } = screen;
    const owner = screen.scene.location.view_type === "list" && await formOrRow(screen) || { layer };
    for (const name of names) {
      screen.step(`Setting ${name}`);
      writes.push(...await setField(screen, owner, name, request.values[name]));
      done++;
      await screen.emit("partDone");
      screen.requireOnTop(layer);
    }
    await checkWrites(screen, writes);
    if (!request.save) return;
    screen.step("Saving");
    await reviewDrafts(screen);
    await save(screen);
  } catch (error) {
    if (error instanceof Failure) {
      Object.assign(error.details, { done: names.slice(0, done), not_done: names.slice(done) });
    }
    throw error;
  }
}
