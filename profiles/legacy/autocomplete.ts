/** jQuery UI's autocomplete, which every many2one of these versions has. */
import { allShown, firstLine } from "../../src/page/dom.ts";
import type { Autocomplete } from "../profile.ts";
import { plainNames } from "../wire.ts";
import { globals, translator } from "./modules.ts";

/** A record, or with `action` an entry such as "Create". */
export interface Suggestion {
  id?: number;
  name: string;
  label: string;
  action?: unknown;
}

export type Entry = [el: Element, item: Suggestion];

export type SearchInput = ArrayLike<HTMLInputElement> & { autocomplete(method: "widget"): ArrayLike<HTMLElement> };

export function entriesOf(input: SearchInput): Entry[] {
  return allShown(input.autocomplete("widget")[0], "li").map((li) => {
    const data = globals.$(li).data<Record<string, Suggestion>>();
    return [li.querySelector("a") ?? li, data["item.autocomplete"] ?? data.uiAutocompleteItem];
  });
}

export function autocompleteOf(
  { model, domain, context }: Pick<Autocomplete, "model" | "domain" | "context">,
  input: HTMLInputElement,
  entries: Entry[],
  toggle?: Element,
): Autocomplete {
  return {
    input,
    text: input.value,
    model,
    domain,
    context: plainNames(context),
    open: entries.length > 0,
    suggestions: entries.flatMap(([el, { id, name }]) =>
      typeof id === "number" ? { id, name: firstLine(name), el } : []
    ),
    create: entries.find(([el, item]) => item.action && el.querySelector("strong"))?.[0],
    searchMore: entries.find(([, item]) => item.label === translator()("Search More..."))?.[0],
    toggle,
  };
}
