/** Why a view hides something, or makes it read-only or required. */
import { all, squeeze } from "../../src/page/dom.ts";
import type { FieldOwner } from "../profile.ts";
import type { Condition, Explanation, GroupRestriction } from "../screens.ts";
import type { Dialect, Modifier } from "./dialect.ts";
import { ancestors, formFields } from "./form.ts";
import { listing } from "./table.ts";
import { formNode, layerEl, nodesIn, raw } from "./tree.ts";
import type { FieldInfo } from "./types/arch.ts";
import type { Context, List, ModelRecord } from "./types/model.ts";
import { valueOf } from "./values.ts";

const EXPLAINED_NODES = "field[name], button, page";
const OF_FIELD: Modifier[] = ["invisible", "readonly", "required"];
const EFFECTS: Record<Modifier, Condition["effect"]> = {
  invisible: "hidden",
  column_invisible: "hidden",
  readonly: "readonly",
  required: "required",
};

function describeNode(node: Element): Omit<Explanation, "conditions"> {
  const kind = node.tagName === "page" ? "tab" : node.tagName as "field" | "button";
  const inner = kind === "button" &&
    (all(node, ".o_stat_text").map((text) => text.textContent).join(" ") ||
      node.querySelector("field[string]")?.getAttribute("string") || node.textContent);
  return { kind, name: node.getAttribute("name") ?? "", label: squeeze(node.getAttribute("string") || inner || "") };
}

function valueNamed(dialect: Dialect, record: ModelRecord | List, name: string): unknown {
  if (record.data && name in raw(record.data) && record.fields[name]) return valueOf(dialect, record, name);
  const value = name.split(".")
    .reduce<unknown>((within, key) => (within as Context | undefined)?.[key], record.evalContext);
  return typeof value === "function" ? undefined : value;
}

function conditionsOf(
  dialect: Dialect,
  source: FieldInfo | Element,
  modifiers: Modifier[],
  record: ModelRecord | List,
  on?: string,
): Condition[] {
  return modifiers.filter((modifier) => dialect.evalModifier(source, modifier, record)).map((modifier) => {
    const { text, names } = dialect.describeModifier(source, modifier);
    const values = Object.fromEntries(names.map((name) => [name, valueNamed(dialect, record, name)]));
    return { effect: EFFECTS[modifier], ...names.length && { condition: text, values }, on };
  });
}

function ofForm(dialect: Dialect, layer: number): Explanation[] {
  const form = formNode(layer);
  if (!form) return [];
  const [record, arch] = [raw(form.props.record), raw(form.props.archInfo)];
  const labels = new Map(formFields(dialect, layer).map(({ name, label }) => [name, squeeze(label)]));
  return all(arch.xmlDoc, `:is(${EXPLAINED_NODES}):not(field *)`).map((node) => {
    const id = node.getAttribute("field_id");
    const info = id ? raw(arch.fieldNodes[id]) : undefined;
    const around = ancestors(node).slice(0, -1).flatMap((parent) => {
      const title = parent.getAttribute("string") ?? parent.getAttribute("name");
      return conditionsOf(dialect, parent, ["invisible"], record, `the ${parent.tagName} ${title ?? "around it"}`);
    });
    const own = conditionsOf(dialect, info ?? node, info ? OF_FIELD : ["invisible"], record);
    const named = info && { label: labels.get(info.name) ?? info.string, aliases: [info.string] };
    return { ...describeNode(node), ...named, conditions: [...around, ...own] };
  });
}

export function explanations(dialect: Dialect, { layer, row }: FieldOwner): Explanation[] {
  if (!row) return ofForm(dialect, layer);
  const found = listing(dialect, layer, row.list);
  const record = found?.records[row.line];
  if (!found || !record) return [];
  return raw(found.arch.columns ?? []).map(raw).filter(({ type }) => type === "field").map((column) => ({
    kind: "field",
    name: column.name,
    label: squeeze(column.label || column.string),
    conditions: [
      ...conditionsOf(dialect, column, ["column_invisible"], found.list),
      ...conditionsOf(dialect, column, OF_FIELD, record),
    ],
  }));
}

export function viewId(layer: number): number | undefined {
  const within = formNode(layer) ?? nodesIn(layerEl(layer)).find(({ props }) => props.archInfo);
  return within?.component.env.config?.viewId || undefined;
}

export function restrictions(arch: string): GroupRestriction[] {
  return all(new DOMParser().parseFromString(arch, "text/xml"), EXPLAINED_NODES).map((node) => ({
    ...describeNode(node),
    groups: ancestors(node).flatMap((level) => {
      const groups = level.getAttribute("groups");
      return groups ? [groups.split(",").map(squeeze)] : [];
    }),
  }));
}
