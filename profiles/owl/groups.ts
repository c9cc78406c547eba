/** The groups of a list, and the columns of a kanban. */
import { all, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import type { Group } from "../screens.ts";
import { type Node, raw } from "./tree.ts";
import type { ListRenderer } from "./types/components.ts";
import type { List, ListGroup, ModelRecord } from "./types/model.ts";

const subgroups = (list: List): ListGroup[] => list.isGrouped ? raw(list.groups).map(raw) : [];

/** The records that are on the screen. A group that was folded again keeps those that it had loaded. */
export function recordsOf(list: List): ModelRecord[] {
  if (!list.isGrouped) return raw(list.records).map(raw);
  return subgroups(list).flatMap((group) => group.isFolded ? [] : recordsOf(raw(group.list)));
}

function labelOf(group: ListGroup, header: Element | undefined): string {
  const drawn = wordsOf(header?.querySelector(".o_group_name, .o_column_title"), "button, .o_pager");
  return drawn.replace(/\s*\(\d+\)$/, "") || squeeze(String(group.displayName || "None"));
}

/** The figures that a list shows beside a group, or the sum over a kanban's column. */
function totalsOf(group: ListGroup, { props }: Node<ListRenderer>): Record<string, number> {
  const { columns, progressAttributes } = raw(props.archInfo);
  const totals = { ...raw(group.aggregates) };
  const sumField = progressAttributes && raw(progressAttributes.sumField);
  // After a card is dragged to another column, only the progress bar has the new sum.
  if (sumField && props.progressBarState) {
    totals[sumField.name] = raw(props.progressBarState).getAggregateValue(group, sumField).value;
  }
  const fields = columns ? raw(columns).filter(({ widget }) => widget !== "handle") : sumField ? [sumField] : [];
  return Object.fromEntries(
    fields.flatMap(({ name }) => typeof totals[name] === "number" ? [[name, totals[name]]] : []),
  );
}

export interface Grouping {
  groups?: (Group & { depth: number })[];
  /** The name of each record's group. */
  groupNames: Map<ModelRecord, string>;
}

export function groupsOf(list: List, renderer: Node<ListRenderer> | undefined): Grouping {
  const groupNames = new Map<ModelRecord, string>();
  if (!renderer || !list.isGrouped) return { groupNames };
  const isSample = raw(list.model).useSampleModel;
  const isKanban = renderer.el.matches(".o_kanban_renderer");
  // A kanban's columns are real even when its cards are sample data.
  if (isSample && !isKanban) return { groupNames };
  const headers = all(renderer.el, "tr.o_group_header").values();
  const columns = new Map(all(renderer.el, ".o_kanban_group").map((el) => [el.dataset.id, el]));
  const describe = (parent: List, above: string[]): NonNullable<Grouping["groups"]> =>
    subgroups(parent).flatMap((group) => {
      const el = isKanban ? columns.get(group.id) : headers.next().value;
      const path = [...above, labelOf(group, el)];
      const [name, inner, folded] = [path.join(" > "), raw(group.list), Boolean(group.isFolded)];
      for (const record of folded ? [] : recordsOf(inner)) groupNames.set(record, name);
      const own = {
        name,
        depth: above.length,
        count: isSample ? 0 : group.count,
        totals: isSample ? {} : totalsOf(group, renderer),
        folded,
        opener: folded ? shown(el, ".o_group_caret") ?? el : shown(el, ".o_kanban_load_more button"),
        field: group.groupByField.name,
        value: Array.isArray(group.value) ? group.value[0] : group.value,
        column: isKanban ? el : undefined,
        add: shown(el, ".o_kanban_quick_add"),
      };
      return [own, ...folded ? [] : describe(inner, path)];
    });
  return { groups: describe(list, []), groupNames };
}
