/** Writing one field: reach its control, work it with the driver of its kind, and read the value back. */
import { Failure } from "../../core/failure.ts";
import { checkWrites } from "./check.ts";
import { checkbox, choices, select } from "./choice.ts";
import { code, domain } from "./code.ts";
import { distribution } from "./distribution.ts";
import { attachments, file } from "./file.ts";
import { reachControl } from "./locate.ts";
import { many2oneOrLineSource } from "./many2one.ts";
import { reference } from "./reference.ts";
import { noteWrite } from "./stale.ts";
import { checklist, tags } from "./tags.ts";
import { richtext, text } from "./text.ts";
import type { Driver, Kind, Wanted, Write, Written } from "./write.ts";

/** A driver returns nothing where there is no value to read back, as when an import screen has sent its file off. */
const DRIVERS: { [K in Kind]?: Driver<K, Wanted | undefined> } = {
  text,
  richtext,
  checkbox,
  select,
  choices,
  autocomplete: many2oneOrLineSource,
  tags,
  checklist,
  reference,
  file,
  attachments,
  code,
  domain,
  distribution,
};

export async function drive(
  write: Omit<Write<Kind>, "control">,
): Promise<Written[]> {
  const { screen, ref, field } = write;
  const control = await reachControl(screen, ref);
  const driver = DRIVERS[control.kind] as Driver<Kind, Wanted | undefined> | undefined;
  if (!driver) {
    const why = control.kind === "unknown" && control.why || "";
    const message = `${field.name} is drawn by the widget "${field.widget ?? field.type}", which cannot be set. ${why}`;
    throw new Failure("unsupported", message.trim());
  }
  const wanted = await driver({ ...write, control });
  // Enter hands the text over to the page, which may well clear the input or move on.
  if (!wanted || write.enter) return [];
  const written = { ...wanted, ref, within: field.within };
  await checkWrites(screen, [written]).catch((error) => {
    screen.requireOnTop(ref.layer);
    throw error;
  });
  noteWrite(screen, field, written);
  return [written];
}
