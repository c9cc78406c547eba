/** Working an autocomplete: typing, picking a suggestion, and the Search More dialog. */
import type { Link } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { type RecordQuery, searchTexts } from "../client/find_record.ts";
import type { Screen } from "../screen/screen.ts";
import { pickInDialog } from "./search_dialog.ts";
import { type ControlOf, current, part, type Write } from "./write.ts";

type AutocompleteControl = ControlOf<"autocomplete" | "tags">;
type Autocomplete = Pick<Write<"autocomplete" | "tags">, "screen" | "ref" | "control">;

/** Types a text, and waits for the suggestions that belong to it. */
export async function suggest(
  widget: Autocomplete,
  text: string,
): Promise<AutocompleteControl | undefined> {
  const { screen, ref } = widget;
  const what = `The field ${ref.name}`;
  const input = part(widget, ({ input }) => input);
  const before = await current(widget);
  if (text || before?.text) await screen.typeToSearch(what, input, text);
  else if (!before?.open) await screen.click(what, part(widget, ({ toggle, input }) => toggle ?? input));
  return await current(widget);
}

/**
 * Takes back text that was typed and never picked, after a failure or a cancelled call. Left there, Odoo would take the
 * first suggestion or offer to create a record at the next click.
 */
export async function clearUnpickedText(screen: Screen): Promise<void> {
  const ref = await screen.profile.unpickedAutocomplete(screen.layer);
  const control = ref && await screen.profile.control(ref);
  if (!ref || (control?.kind !== "autocomplete" && control?.kind !== "tags")) return;
  const widget = { screen, ref, control };
  const close = async (): Promise<void> => {
    const now = await current(widget);
    if (!now?.open) return;
    if (now.toggle) return await screen.click(`The arrow of ${ref.name}`, part(widget, ({ toggle }) => toggle));
    await screen.focus(`The field ${ref.name}`, part(widget, ({ input }) => input));
    await screen.press("Escape");
  };
  // A widget with an arrow is closed last: that click leaves the input, and it would then take the first suggestion.
  if (!control.toggle) await close();
  if (!await screen.profile.unpickedAutocomplete(screen.layer)) return;
  const { value } = (await screen.profile.form(ref))?.fields.find(({ name }) => name === ref.name) ?? {};
  const held = control.kind === "autocomplete" ? value as Link | null : null;
  const own = (control?: AutocompleteControl) => control?.suggestions.find(({ id }) => id === held?.id)?.el;
  const offered = await suggest(widget, held?.name ?? "");
  if (held && control.toggle && own(offered)) await screen.click(`The suggestion "${held.name}"`, part(widget, own));
  await close();
}

export async function openSearchMore(widget: Autocomplete): Promise<void> {
  await widget.screen.click("Search More", part(widget, ({ searchMore }) => searchMore));
}

export async function pickRecord(widget: Autocomplete, record: Link, query: RecordQuery): Promise<void> {
  const { screen, ref } = widget;
  const suggestion = (control?: AutocompleteControl) => control?.suggestions.find(({ id }) => id === record.id)?.el;
  for (const text of searchTexts(record, query)) {
    const offered = await suggest(widget, text);
    if (suggestion(offered) && !(query.search_more !== undefined && offered?.searchMore)) {
      return await screen.click(`The suggestion "${record.name}"`, part(widget, suggestion));
    }
    if (!offered?.searchMore) continue;
    await openSearchMore(widget);
    if (await pickInDialog(screen, record.id)) return;
  }
  await clearUnpickedText(screen);
  throw new Failure("not_found", `Odoo does not offer "${record.name}" in ${ref.name}.`);
}

export async function createRecord(widget: Autocomplete, name: string): Promise<void> {
  const { screen, ref } = widget;
  const offered = await suggest(widget, name);
  if (offered?.create) return await screen.click("Create", part(widget, ({ create }) => create));
  await clearUnpickedText(screen);
  if (offered?.suggestions.some((record) => record.name === name)) {
    throw new Failure(
      "forbidden",
      `Odoo does not offer to create a second "${name}". Give the name alone to pick that one.`,
    );
  }
  throw new Failure("forbidden", `${ref.name} does not let this user create a record. Create it in its own form.`);
}
