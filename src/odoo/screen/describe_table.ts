/** A table as results show it. */
import type { Table } from "../../../profiles/profile.ts";
import type { Group } from "../../../profiles/screens.ts";
import { pageWithin } from "../../core/budget.ts";
import type { Named } from "../../core/matching.ts";
import { type Data, terse } from "../../core/result.ts";
import type { Seen } from "../../page/protocol.ts";
import { isEmpty, shownValue } from "./display.ts";

function describeGroup({ name, count, totals, folded }: Seen<Group>): Data {
  const sums = Object.entries(totals).map(([name, total]) => [name, shownValue(total)]);
  return { name, count, ...terse({ totals: sums.length > 0 && Object.fromEntries(sums), folded }) };
}

const isFilled = ({ rows }: Seen<Table>, { name }: Named): boolean =>
  !rows.length || rows.some(({ cells }) => !isEmpty(cells[name]));

/** The columns that `describeTable` leaves out. */
export function describeEmptyColumns(table: Seen<Table>): Data {
  return terse({ empty_columns: table.columns.filter((column) => !isFilled(table, column)).map(({ name }) => name) });
}

/**
 * Each row is a list of cells after its number and id. Columns that are empty throughout are left out.
 * `scope` holds the other arguments of the call that gives the rest.
 */
export function describeTable(table: Seen<Table>, budget: number, skip: number, scope: string): Data {
  const { columns, rows, total, uncounted, about, groups = [], offset = 0 } = table;
  const filled = columns.filter((column) => isFilled(table, column));
  const hasIds = rows.some((row) => row.id);
  const all = rows.map(({ id, group, cells }, index) => [
    offset + index,
    ...hasIds ? [id ?? null] : [],
    ...groups.length ? [group ?? null] : [],
    ...filled.map(({ name }) => shownValue(cells[name], name === "card" ? 120 : 60)),
  ]);
  const [listed, next] = pageWithin(all, skip, budget);
  // Where every group is folded, the groups are what is paged.
  const [grouped, nextGroup] = pageWithin(groups.map(describeGroup), rows.length ? 0 : skip, budget);
  const more = next ?? (rows.length ? undefined : nextGroup);
  return {
    ...terse({ about, groups: grouped, groups_total: grouped.length < groups.length && groups.length }),
    ...(rows.length || !groups.length) &&
      { columns: ["#", ...hasIds ? ["id"] : [], ...groups.length ? ["group"] : [], ...filled.map(({ name }) => name)] },
    rows: listed,
    ...terse({
      selected: rows.flatMap(({ selected }, index) => selected ? [index] : []),
      total: total > listed.length && total,
      total_is_minimum: total > listed.length && Boolean(uncounted),
      more: more !== undefined && `get_elements {${scope}offset:${more}}`,
    }),
  };
}
