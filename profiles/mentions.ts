/** What a composer offers after `@`, `#` or `:`. */
import { allShown, wordsOf } from "../src/page/dom.ts";
import type { Suggestion } from "./screens.ts";

const SUGGESTION =
  ".o_mention_proposition, .o_ComposerSuggestion, .o_ComposerSuggestionView, .o-mail-NavigableList-item";

export function suggestionsIn(root: ParentNode): Suggestion[] {
  return allShown(root, SUGGESTION).map((el) => ({
    name: wordsOf(el.querySelector("strong, .o_ComposerSuggestion_part1, .o_mention_name")),
    text: wordsOf(el),
    el,
  }));
}
