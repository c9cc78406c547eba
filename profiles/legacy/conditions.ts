/** Why a view hides something, or makes it read-only or required. */
import { squeeze } from "../../src/page/dom.ts";
import type { FieldOwner } from "../profile.ts";
import type { Condition, Explanation } from "../screens.ts";
import type { Dialect } from "./dialect.ts";
import { fieldsOf, listing } from "./fields.ts";
import { formIn } from "./tree.ts";
import { type ArchNode, childrenOf, type Modifiers, modifiersOf } from "./widget.ts";

const EFFECTS: Required<Modifiers<Condition["effect"]>> = {
  invisible: "hidden",
  column_invisible: "hidden",
  tree_invisible: "hidden",
  readonly: "readonly",
  required: "required",
};
const KINDS: Record<string, Explanation["kind"]> = { field: "field", button: "button", page: "tab" };

function textIn(node: ArchNode): string {
  return node.attrs.string ?? node.children.map((child) => typeof child === "string" ? child : textIn(child)).join(" ");
}

export function explanations(dialect: Dialect, owner: FieldOwner): Explanation[] {
  const { layer, row } = owner;
  const [form, lines] = [formIn(dialect, layer), row && listing(dialect, layer, row.list)];
  const { arch, holds } = row
    ? { arch: lines?.arch, holds: lines?.rows[row.line]?.holds }
    : form
    ? dialect.viewOf(form)
    : {};
  if (!arch || !holds) return [];
  const fields = new Map(fieldsOf(dialect, owner).map(({ field }) => [field.name, field]));
  const conditionsOf = (node: ArchNode, on?: string): Condition[] =>
    Object.entries(modifiersOf(node)).flatMap(([modifier, domain]) => {
      const effect = EFFECTS[modifier as keyof typeof EFFECTS];
      if (!effect || (effect !== "hidden" && (on || node.tag !== "field")) || !holds(domain)) return [];
      const names = Array.isArray(domain) ? domain.filter(Array.isArray).map(([name]) => String(name)) : [];
      const values = Object.fromEntries(names.map((name) => [name, fields.get(name)?.value]));
      return { effect, ...names.length && { condition: JSON.stringify(domain), values }, on };
    });
  const walk = (node: ArchNode, around: Condition[]): Explanation[] => {
    const { tag, attrs: { name = "", string } } = node;
    const field = tag === "field" ? fields.get(name) : undefined;
    const label = field?.label ?? squeeze(tag === "button" ? textIn(node) : string);
    const own = {
      kind: KINDS[tag],
      name,
      label,
      aliases: field?.aliases,
      conditions: [...around, ...conditionsOf(node)],
    };
    const inner = [...around, ...conditionsOf(node, `the ${tag} ${string ?? (name || "around it")}`)];
    return [
      ...own.kind ? [own] : [],
      ...tag === "field" ? [] : childrenOf(node).flatMap((child) => walk(child, inner)),
    ];
  };
  return walk(arch, []);
}
