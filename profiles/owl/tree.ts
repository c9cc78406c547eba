/** The tree of OWL components, and the layers of the screen. */
import { allShown } from "../../src/page/dom.ts";
import { globals, type Loose } from "../loose.ts";

/** A mounted component and its first element. */
export interface Node {
  component: Loose;
  props: Loose;
  el: Element;
  template: string;
}

export const root = (): Loose => globals.odoo?.__WOWL_DEBUG__?.root;
export const services = (): Loose => root().env.services;

/** Reading through OWL's proxies would subscribe components to what we read, and make them render more. */
export const raw = (value: Loose): Loose => value && typeof value === "object" ? globals.owl.toRaw(value) : value;

export const CHATTER = ".o-mail-Chatter, .o_Chatter";

const MOUNTED = 1;
let walked: Node[] | undefined;

function walk(owlNode: Loose, found: Node[]): Node[] {
  const first = owlNode.status === MOUNTED ? owlNode.firstNode() : undefined;
  const el = first instanceof Element ? first : first?.nextElementSibling ?? first?.parentElement;
  const { component } = owlNode;
  if (el) found.push({ component, props: raw(component.props), el, template: component.constructor.template });
  for (const child of Object.values(owlNode.children)) walk(child, found);
  return found;
}

/** Every mounted component, parents first. One walk serves all that is asked in the same task. */
export function nodes(): Node[] {
  if (!walked) queueMicrotask(() => walked = undefined);
  return walked ??= root() ? walk(root().__owl__, []) : [];
}

export function nodesIn(el: Element | undefined): Node[] {
  return el ? nodes().filter((node) => el.contains(node.el)) : [];
}

/** The open dialogs, the top one last. */
export function modals(): Element[] {
  const covered = (modal: Element): number => modal.closest(".o_inactive_modal") ? 0 : 1;
  return allShown(document, ".modal").sort((a, b) => covered(a) - covered(b));
}

export function layerEl(layer: number): Element | undefined {
  return layer ? modals()[layer - 1] : document.querySelector(".o_action_manager") ?? undefined;
}

export const isForm = ({ props }: Node): boolean => props.record && /^(form|t)$/.test(props.archInfo?.xmlDoc?.tagName);

/** The renderer of the form in a layer. */
export function formNode(layer: number): Node | undefined {
  return nodesIn(layerEl(layer)).find((node) => isForm(node) && node.props.archInfo.xmlDoc.tagName === "form");
}

/** A dialog or screen that is no view, such as the import screen or a report in its frame. It is read as a plain page. */
export function looseContent(layer: number): Element | undefined {
  const el = layerEl(layer);
  if (formNode(layer) || el?.querySelector(".o_view_controller")) return undefined;
  return el?.querySelector<HTMLIFrameElement>(".o_content iframe")?.contentDocument?.body ?? el;
}

/** The list or kanban renderer in `el`. */
export function rendererIn(el: Element | undefined): Node | undefined {
  return nodesIn(el).find((node) => node.props.list && node.el.matches(".o_list_renderer, .o_kanban_renderer"));
}

/** The list or kanban renderer of a view, as opposed to that of a field. */
export function viewRenderer(layer: number): Node | undefined {
  const renderer = rendererIn(layerEl(layer));
  return renderer?.el.closest(".o_field_widget") ? undefined : renderer;
}

/** The field components of one record. */
export function fieldNodes(within: Element | undefined, record: Loose): Node[] {
  return nodesIn(within).filter((node) => node.template === "web.Field" && raw(node.props.record) === record);
}

/** The entries of the dropdown menus that are open. */
export function menuEntries(): HTMLElement[] {
  return allShown(document, ".o-dropdown--menu .dropdown-item");
}
