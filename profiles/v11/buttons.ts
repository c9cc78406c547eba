/** Odoo 11 draws a view's buttons without their names, so each is looked up in the view. */
import { squeeze, wordsOf } from "../../src/page/dom.ts";
import { type ArchNode, buttonNameOf, modifiersOf, nodesIn, type Widget } from "../legacy/widget.ts";

interface Renderer {
  arch: ArchNode;
  /** The parts of the view that have conditions, with what draws them. */
  allModifiersData: { node: ArchNode; elementsByRecord: Record<string, { $el: ArrayLike<Element> }[]> }[];
}

/** A smart button is known by its first field, and any other by its words. */
function draws(el: HTMLElement, node: ArchNode): boolean {
  const [field] = nodesIn(node, "field");
  if (field) return el.querySelector(".o_field_widget")?.getAttribute("name") === field.attrs.name;
  const words = squeeze(node.attrs.string ?? node.children.filter((child) => typeof child === "string").join(" "));
  return Boolean(words) && words === (wordsOf(el) || el.title);
}

export function buttonNames(widgets: Widget[]): (button: HTMLElement) => string | undefined {
  const renderers = widgets.filter((widget): widget is Widget & Renderer => "allModifiersData" in widget);
  const drawn = new Map(
    renderers.flatMap(({ allModifiersData }) => allModifiersData).filter(({ node }) => node.tag === "button")
      .flatMap(({ node, elementsByRecord }) => Object.values(elementsByRecord).flat().map(({ $el }) => [$el[0], node])),
  );
  const others = renderers.flatMap(({ arch }) => nodesIn(arch, "button"))
    .filter((node) => !Object.keys(modifiersOf(node)).length);
  return (el) => {
    const node = drawn.get(el) ?? (!el.closest(".o_control_panel") && others.find((node) => draws(el, node)));
    return node ? buttonNameOf(node) : undefined;
  };
}
