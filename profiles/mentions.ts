/** What a composer offers after `@`, `#` or `:`. */
import { allShown, wordsOf } from "../src/page/dom.ts";
import type { Suggestion } from "./screens.ts";

export function suggestionsIn(root: ParentNode): Suggestion[] {
  return allShown(root, ".o_ComposerSuggestionView, .o-mail-NavigableList-item").map((el) => ({
    name: wordsOf(el.querySelector("strong")),
    text: wordsOf(el),
    el,
  }));
}
