/** A user's rights. Their widget makes a field of each privilege once it is drawn; these stand in for them until then. */
import { raw } from "../owl/tree.ts";
import type { FieldDefinition, ModelRecord, StaticList } from "../owl/types/model.ts";
import type { ViewField } from "../owl/view_field.ts";

interface Hierarchy {
  groups: Record<number, { name: string; privilege_id: number | false; all_implied_by_ids: number[] }>;
  /** `group_ids` go from the least rights to the most. */
  privileges: Record<number, { id: number; name: string; placeholder?: string | false; group_ids: number[] }>;
}

export function privilegeFields(holder: ViewField): ViewField[] {
  const data = raw(holder.record.data);
  if (holder.info.widget !== "res_user_group_ids" || !data.view_group_hierarchy) return [];
  const { groups, privileges } = raw(data.view_group_hierarchy) as Hierarchy;
  const held = new Set(raw(raw(data[holder.name] as StaticList).currentIds));
  return Object.values(privileges).map(({ id, name: label, placeholder, group_ids }) => {
    const name = `field_${id}`;
    // The widget offers nothing below a group that another privilege brings with it.
    const least = group_ids.findLastIndex((group) =>
      groups[group].all_implied_by_ids.some((other) => held.has(other) && groups[other].privilege_id !== id)
    );
    const offered = group_ids.slice(Math.max(least, 0));
    const selection = [...least < 0 ? [[false, placeholder || ""]] : [], ...offered.map((it) => [it, groups[it].name])];
    const definition = { name, type: "selection", string: label, selection } as FieldDefinition;
    const record: ModelRecord = Object.create(holder.record, {
      fields: { value: { [name]: definition } },
      data: { value: { [name]: offered.findLast((group) => held.has(group)) ?? false } },
    });
    const info = { ...holder.info, name, string: label, widget: "res_user_group_ids_privilege" };
    return { ...holder, name, label, record, info, within: holder.name };
  });
}
