/** Fields that hold source text: a code editor, and a domain. */
import { shortcut } from "../../browser/input.ts";
import { inWords } from "../../core/change.ts";
import { pythonLiteral, sameDomain } from "../../core/domain.ts";
import { Failure } from "../../core/failure.ts";
import { asText, unquoted } from "../../core/values.ts";
import { current, type Driver, part, present } from "./write.ts";

export const code: Driver<"code"> = async (write) => {
  const { screen, field, value } = write;
  const text = asText(field.name, value);
  await screen.click(`The field ${field.name}`, part(write, ({ editor }) => editor));
  await screen.emit("typeCode", field.name);
  await shortcut(screen.tab, "selectAll", screen.signal);
  const { input } = await present(write);
  // Typed, the editor would close brackets and indent lines by itself.
  await (text ? screen.page.paste(input, "", text) : screen.press("Backspace"));
  await screen.page.blur(input);
  await screen.settle();
  return { inWords: inWords(text), holds: (stored) => String(stored ?? "").trim() === text.trim() };
};

export const domain: Driver<"domain"> = async (write) => {
  const { screen, ref, field, control } = write;
  const given = unquoted(write.value ?? []);
  const text = Array.isArray(given) ? pythonLiteral(given) : asText(field.name, given).trim() || "[]";
  const what = `The domain of ${field.name}`;
  await screen.emit("revealDomain", field.name);
  await screen.profile.reveal(ref);
  await screen.settle();
  if (control.edit) await screen.click(what, part(write, ({ edit }) => edit));
  await screen.commit(await screen.type(what, part(write, ({ input }) => input), text));
  if (control.edit) await screen.click("The dialog's Confirm button", part(write, ({ confirm }) => confirm));
  if ((await current(write))?.faulty) throw new Failure("invalid", `Odoo says that ${text} is no valid domain here.`);
  return { inWords: inWords(text), holds: (stored) => sameDomain(String(stored ?? ""), text) };
};
