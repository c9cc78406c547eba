/** Fields that are typed into: text, numbers and dates. */
import { isRecord } from "../../core/result.ts";
import { asText, refuse, unquoted } from "../../core/values.ts";
import { translate } from "./translations.ts";
import { type Entry, momentEntry, numberEntry, textEntry } from "./typed.ts";
import { current, type Driver, part, type Write } from "./write.ts";

async function entryOf({ screen, field, value, control }: Write<"text">): Promise<Entry> {
  const { name, type } = field;
  if (["integer", "float", "monetary"].includes(type)) return numberEntry(field, value);
  if (type === "date" || type === "datetime") return await momentEntry(screen, name, type, value);
  const text = asText(name, value);
  if (!control.multiline && text.trim().includes("\n")) refuse(name, "one line of text", field.secret ? "…" : value);
  if (field.secret) await screen.emit("secret", text);
  if (control.most && text.length > control.most) refuse(name, `at most ${control.most} characters`, text.length);
  return { ...textEntry(field, text, control.prefixed), typed: control.multiline ? text : text.replaceAll("\n", "") };
}

export const text: Driver<"text"> = async (write) => {
  const { screen, ref, field, control, enter } = write;
  const given = unquoted(write.value);
  if (isRecord(given) && "translations" in given) return await translate(write, given.translations);
  const { typed, ...wanted } = await entryOf(write);
  const keys = typeof typed === "string" ? typed : await screen.profile.typed(ref, typed.local);
  const find = part(write, ({ input }) => input);
  const what = `The field ${field.name}`;
  // Two values may read alike, as noon and midnight do without AM or PM. The browser then sees no change.
  const readsAlike = !wanted.holds(field.value) && await screen.page.inputValue(control.input) === keys;
  const input = await (control.untyped ? screen.focus(what, find) : screen.type(what, find, keys));
  if (control.untyped) await screen.emit("type", keys);
  if (control.untyped && !await screen.page.fill(input, keys)) {
    refuse(field.name, 'what its picker offers, such as "#12ab34" for a colour or "09:30" for a time', write.value);
  }
  if (readsAlike) await screen.page.commit(input);
  if (enter) await screen.press("Enter");
  else await screen.commit(input, control.keepsFocus ? "commit" : "blur");
  if (field.type.startsWith("date") && (await current(write))?.picking) {
    // A click outside would save the row of a list view, and Escape would discard it. A second `change` does neither.
    await (ref.row && !ref.row.list ? screen.commit(input, "commit") : screen.clickAway());
  }
  return wanted;
};
