/** The tree of OWL components, and the layers of the screen. */
import { allShown } from "../../src/page/dom.ts";
import type { Component, ComponentNode, FormRenderer, Globals, ListRenderer, Templates } from "./types/components.ts";
import type { ModelRecord } from "./types/model.ts";
import type { Env, Services } from "./types/services.ts";

/** A mounted component and its first element. */
export interface Node<Own extends Component = Component> {
  component: Own;
  props: Own["props"];
  el: Element;
  template: string;
}

export const globals = globalThis as typeof globalThis & Globals;

/** The root component, once the web client has started. `env` and `services` are only for after that. */
export const root = (): Component & { __owl__: ComponentNode } | undefined => globals.odoo?.__WOWL_DEBUG__?.root;
export const env = (): Env => root()!.env;
export const services = (): Services => env().services;

/** Reading through OWL's proxies would subscribe components to what we read, and make them render more. */
export const raw = <T>(value: T): T => value && typeof value === "object" ? globals.owl.toRaw?.(value) ?? value : value;

export const CHATTER = ".o-mail-Chatter, .o_Chatter";

const MOUNTED = 1;
let walked: Node[] | undefined;

function walk(owlNode: ComponentNode, found: Node[]): Node[] {
  const first = owlNode.status === MOUNTED ? owlNode.firstNode() : undefined;
  const el = first instanceof Element ? first : first?.nextElementSibling ?? first?.parentElement;
  const { component } = owlNode;
  if (el) {
    found.push({
      component,
      props: raw(component.props ?? owlNode.props),
      el,
      template: component.constructor.template,
    });
  }
  for (const child of Object.values(owlNode.children)) walk(child, found);
  return found;
}

const rootNodes = new WeakMap<object, ComponentNode | undefined>();

/** Asks the roots that are new for their components, which come a moment later. @returns whether there were any. */
export function askNewRoots(): boolean {
  const fresh = [...root()?.__owl__.app?.roots ?? []].filter((one) => !rootNodes.has(one));
  for (const one of fresh) {
    rootNodes.set(one, undefined);
    one.promise.then((component) => rootNodes.set(one, component.__owl__), () => {});
  }
  return fresh.length > 0;
}

/** A drawing that failed stays among OWL's tasks, with no component left to wait for and no frame asked for. */
export function isDrawing(): boolean {
  const { tasks, frame } = root()?.__owl__.app.scheduler ?? {};
  return [...tasks ?? []].some(({ counter }) => counter !== 0 || frame !== 0);
}

function walkRoots(top: ComponentNode): Node[] {
  const others = [...top.app.roots ?? []].flatMap((one) => rootNodes.get(one) ?? []);
  return [...new Set([top, ...others])].flatMap((owlNode) => walk(owlNode, []));
}

/** OWL 1 has no nodes: a component holds its element, and its children are components. */
export function walkOwl1(component: Component, found: Node[]): Node[] {
  const { el, props, __owl__: { children } } = component as Component & { el?: Element; __owl__: { children: object } };
  if (el?.isConnected) found.push({ component, props: props ?? {}, el, template: component.constructor.template });
  for (const child of Object.values(children)) walkOwl1(child, found);
  return found;
}

/** Every mounted component, parents first. The result is cached until the next microtask. */
export function nodes(): Node[] {
  if (!walked) queueMicrotask(() => walked = undefined);
  const top = root();
  return walked ??= !top ? [] : top.__owl__.app ? walkRoots(top.__owl__) : walkOwl1(top, []);
}

export function nodesIn(el: Element | undefined): Node[] {
  return el ? nodes().filter((node) => el.contains(node.el)) : [];
}

export function hasTemplate<Name extends keyof Templates>(name: Name): (node: Node) => node is Node<Templates[Name]> {
  return (node): node is Node<Templates[Name]> => node.template === name;
}

/** The open dialogs, the top one last. */
export function modals(): Element[] {
  const covered = (modal: Element): number => modal.closest(".o_inactive_modal") ? 0 : 1;
  return allShown(document, ".modal").sort((a, b) => covered(a) - covered(b));
}

/** Layer 0 is the screen, and each open dialog is one more. */
export function layerEl(layer: number): Element | undefined {
  return layer ? modals()[layer - 1] : document.querySelector(".o_action_manager") ?? undefined;
}

export const isForm = (node: Node): node is Node<FormRenderer> =>
  Boolean(node.props.record) && /^(form|t)$/.test(node.props.archInfo?.xmlDoc?.tagName ?? "");

/** The renderer of the form in a layer. */
export function formNode(layer: number): Node<FormRenderer> | undefined {
  return nodesIn(layerEl(layer)).filter(isForm).find(({ props }) => props.archInfo.xmlDoc.tagName === "form");
}

/** The content of a layer that is no view, such as the import screen or a report's frame, to read as a plain page. */
export function plainContent(layer: number): Element | undefined {
  const el = layerEl(layer);
  if (formNode(layer) || el?.querySelector(".o_view_controller")) return undefined;
  return el?.querySelector<HTMLIFrameElement>(".o_content iframe")?.contentDocument?.body ?? el;
}

const RENDERER = ".o_list_renderer, .o_kanban_renderer";

/** The elements that a component draws side by side, where its template has more than one root. */
function* rootsOf({ el }: Node): Generator<Element> {
  for (let next: Element | null = el; next; next = next.nextElementSibling) yield next;
}

/**
 * The list or kanban renderer in `el`, with the element that holds its rows. A subclass may draw more before that
 * element or around it, such as a dashboard. Of components that wrap one another, the innermost is the renderer.
 */
export function rendererIn(el: Element | undefined): Node<ListRenderer> | undefined {
  const drawing = nodesIn(el).filter(({ props }) => props.list && props.archInfo).flatMap((node) => {
    const rows = rootsOf(node).map((root) => root.matches(RENDERER) ? root : root.querySelector(RENDERER)).find(
      Boolean,
    );
    return rows ? { ...node, el: rows, isExact: rows === node.el } : [];
  });
  const first = drawing.filter((node) => node.el === drawing[0].el);
  const isRenderer = ({ component }: Node): boolean =>
    "getGroupsOrRecords" in component || "onCellClicked" in component;
  return (first.findLast(isRenderer) ?? first.find(({ isExact }) => isExact) ?? first[0]) as
    | Node<ListRenderer>
    | undefined;
}

/** The list or kanban renderer of a view, as opposed to that of a field. */
export function viewRenderer(layer: number): Node<ListRenderer> | undefined {
  const renderer = rendererIn(layerEl(layer));
  return renderer?.el.closest(".o_field_widget") ? undefined : renderer;
}

/** The field components of one record. */
export function fieldComponents(within: Element | undefined, record: ModelRecord): Node<Templates["web.Field"]>[] {
  return nodesIn(within).filter(hasTemplate("web.Field")).filter(({ props }) => raw(props.record) === record);
}

/** The entries of the dropdown menus that are open. */
export function menuEntries(): HTMLElement[] {
  return allShown(document, ".o-dropdown--menu .dropdown-item");
}
