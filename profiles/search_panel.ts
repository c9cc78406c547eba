import { allShown, wordsOf } from "../src/page/dom.ts";
import type { SearchItem } from "./screens.ts";

/** The categories and filters in the panel beside some lists. */
export function panelItems(within: Element | undefined): (SearchItem & { el: Element })[] {
  return allShown(within, ".o_search_panel_category_value > header, .o_search_panel_filter_value").map((el) => {
    const section = wordsOf(el.closest(".o_search_panel_section")?.querySelector(".o_search_panel_section_header"));
    const title = wordsOf(el.querySelector(".o_search_panel_label_title"));
    const label = `${section}: ${title}`;
    const box = el.querySelector("input");
    const active = box?.checked ?? el.matches(".active");
    return { kind: "filter", name: "", label, aliases: [title], key: label, active, el: box ?? el };
  });
}
