/** From an element to a trigger that finds it again in another run. This runs in the page. */
import { all, allShown, isShown, wordsOf } from "../../src/page/dom.ts";
import { fragmentsOf, type TourState, type Trigger, type TriggerPart, VIEW_ROWS } from "./gestures.ts";

/** Names that Odoo gave to records of this run, and that the next run will not have. */
export type Avoided = string[];

/** The attributes that can identify an element, the best first. */
const NAMING_ATTRIBUTES = [
  "name",
  "data-menu-xmlid",
  "data-value",
  "data-field",
  "data-name",
  "data-key",
  "data-color",
  "special",
];
/** The regions that a trigger names on its way to an element inside them. */
const LANDMARKS =
  `.o_form_statusbar .modal-footer .o_cp_action_menus .o_searchview .o-dropdown--menu .o_notebook_headers
  .o_popover .o_pager .o_list_record_selector .o_list_record_remove .o_field_x2many_list_row_add thead .ui-autocomplete
  .o_cp_sidebar .o_cp_buttons .o_chatter .o_form_field_x2many_list_row_add`.split(/\s+/);
/** Elements that come in numbers, and are told apart by their text. */
const ITEMS = [
  ".o_data_row",
  ".o_kanban_record",
  ".o_kanban_group",
  ".o_group_header",
  ".o_searchview_facet",
  ".o_tag",
];
const ENTRIES = ".dropdown-item, .o-autocomplete--dropdown-item, .o_menu_item, li";
/** Classes that come and go, and so are no use in a trigger. */
const STATES =
  /active|select(ed|able)|focus|show|dirty|invalid|required|hover|current|readonly|^o-(dropdown|navigable)|_empty$/;
/** The editors, and the title that is clicked to end typing. Their texts are no use in a trigger. */
const SINGLE = [".odoo-editor-editable", ".note-editable", "ol.breadcrumb > li.active"];
const ROLES = ["btn-close", "btn-primary", "btn-secondary", "dropdown-item", "dropdown-toggle", "nav-link"];

const textOf = (el: Element): string => (el as HTMLElement).innerText ?? "";
const quoted = (value: string): string => `'${value.replace(/['\\]/g, "\\$&")}'`;
export const withAttribute = (name: string, value: string): string => `[${name}=${quoted(value)}]`;

/** `trigger` with more conditions on its last part. */
export const withLast = (trigger: Trigger, more: Partial<TriggerPart>): Trigger =>
  trigger.map((part, index) => index === trigger.length - 1 ? { ...part, ...more } : part);

/** The fragments of `text` in both `textContent` and `innerText` of `el`: tour engines differ in which they search. */
export function fragmentsIn(el: Element, text: string): string[] {
  const [written, drawn] = [el.textContent ?? "", textOf(el).toLowerCase()];
  const find = (fragment: string): string[] => {
    const start = written.toLowerCase().indexOf(fragment.toLowerCase());
    if (start >= 0 && drawn.includes(fragment.toLowerCase())) return [written.slice(start, start + fragment.length)];
    return fragment.includes(" ") ? fragment.split(" ").flatMap(find) : [];
  };
  return fragmentsOf(text).flatMap(find);
}

/** The elements that a trigger matches. Hidden ones are included, as they count for `nth`. */
function matches(trigger: Trigger): Element[] {
  return trigger.reduce<ParentNode[]>((scopes, { css, contains = [], is, nth }) => {
    const found = [...new Set(scopes.flatMap((scope) => all(scope, css)))].filter((el) =>
      contains.every((text) => el.textContent.toLowerCase().includes(text.toLowerCase())) &&
      (is === undefined || textOf(el).trim() === is)
    );
    return nth === undefined ? found : found.slice(nth, nth + 1);
  }, [document]) as Element[];
}

/** The first of `parts` that matches only `el`, else one whose first match is `el`, else `parts[0]` with an `nth`. */
function narrowest(scope: Trigger, el: Element, parts: TriggerPart[]): TriggerPart {
  const found = parts.map((part) => matches([...scope, part]).filter((other) => other === el || isShown(other)));
  const alone = found.findIndex((others) => others.length === 1 && others[0] === el);
  return parts[alone] ?? parts[found.findIndex(([first]) => first === el)] ??
    { ...parts[0], nth: matches([...scope, parts[0]]).indexOf(el) };
}

const mentions = (el: Element, avoided: Avoided): boolean => avoided.some((name) => el.textContent.includes(name));

function itemPart(scope: Trigger, el: Element, css: string, avoided: Avoided): TriggerPart {
  const texts = allShown(el, ".o_data_cell, .o_column_title, .o_group_name, .o_kanban_record_title, .fw-bold, strong")
    .map((cell) => wordsOf(cell));
  const named = [...texts, textOf(el).trim().split("\n")[0]]
    // A group's title ends in its count.
    .map((text) => ({ css, contains: fragmentsIn(el, text.replace(/\s*\(\d+\)$/, "")) }))
    .filter(({ contains }) => contains.length).slice(0, 3);
  const isLine = el.matches(".o_field_widget .o_data_row");
  return named.length && !isLine && (el.matches(".o_kanban_group") || !mentions(el, avoided))
    ? narrowest(scope, el, named)
    : { css, nth: matches([...scope, { css }]).indexOf(el) };
}

function landmark(scope: Trigger, el: Element, inner: Element, avoided: Avoided): TriggerPart | undefined {
  const name = el.getAttribute("name");
  if (el.matches(".modal")) {
    return { css: allShown(document, ".modal")[1] ? ".modal:not(.o_inactive_modal)" : ".modal" };
  }
  const item = ITEMS.find((css) => el.matches(css));
  if (item) {
    return el.matches(".o_kanban_group") && inner.closest(".o_kanban_record")
      ? undefined
      : itemPart(scope, el, item, avoided);
  }
  if (name && el.matches(".o_field_widget")) return { css: `.o_field_widget${withAttribute("name", name)}` };
  if (name && el.matches("td") && !inner.matches("td .o_field_widget, td .o_field_widget *:not(td)")) {
    return { css: `td${withAttribute("name", name)}` };
  }
  const place = LANDMARKS.find((css) => el.matches(css));
  return place ? { css: place } : undefined;
}

function ownPart(scope: Trigger, el: Element, avoided: Avoided): TriggerPart {
  const tag = el.localName;
  // A number is the id of an action or a record, which another database does not share.
  const named = NAMING_ATTRIBUTES.filter((name) =>
    /\D/.test(el.getAttribute(name) ?? "") || el.matches(`[${name}].o_colorlist *`)
  )
    .map((name) => ({ css: tag + withAttribute(name, el.getAttribute(name) ?? "") }));
  const classes = [...el.classList].filter((name) => /^o[_-][\w-]+$/.test(name) && !STATES.test(name))
    .sort((a, b) => b.length - a.length).slice(0, 3).map((name) => ({ css: `.${name}` }));
  const single = SINGLE.find((css) => el.matches(css));
  if (single) return narrowest(scope, el, [{ css: single }]);
  if (el.matches("input, textarea, select")) return narrowest(scope, el, [...named, { css: tag }, ...classes]);
  const role = ROLES.find((name) => el.classList.contains(name));
  const { css } = classes[0] ?? { css: role ? `.${role}` : tag };
  const contains = mentions(el, avoided) ? [] : fragmentsIn(el, wordsOf(el).slice(0, 80));
  const byText = contains.length ? [{ css, contains }, { css, is: textOf(el).trim() }] : [];
  const prefersText = el.matches(ENTRIES) || !classes.length;
  const namedWithText = named.length && contains.length ? [{ ...named[0], contains }] : [];
  return narrowest(scope, el, [...named, ...namedWithText, ...prefersText ? byText : [...classes, ...byText], { css }]);
}

export function triggerOf(el: Element, avoided: Avoided = []): Trigger {
  const around = (node: Element | null): Element[] => node ? [...around(node.parentElement), node] : [];
  const trigger: Trigger = [];
  for (const node of around(el)) {
    const part = landmark(trigger, node, el, avoided) ?? (node === el ? ownPart(trigger, el, avoided) : undefined);
    if (part) trigger.push(part);
  }
  const found = matches(trigger);
  if (found.find((other) => other === el || isShown(other)) === el) return trigger;
  return withLast(trigger, { nth: matches(withLast(trigger, { nth: undefined })).indexOf(el) });
}

const keys = new WeakMap<Element, number>();
let lastKey = 0;
const keyOf = (el: Element): number => keys.get(el) ?? (keys.set(el, ++lastKey), lastKey);

/** Sample rows are left out: another run may have real ones there, which stay. */
function topView(): TourState["view"] {
  const view = allShown(allShown(document, ".modal").at(-1) ?? document, ".o_view_controller")[0];
  if (
    !view?.matches(".o_list_view, .o_kanban_view") || view.matches(".o_view_sample_data, :has(.o_view_sample_data)")
  ) {
    return undefined;
  }
  return { key: keyOf(view), rows: all(view, VIEW_ROWS).map(keyOf) };
}

/** A `TourState` but for its wait conditions, which each profile adds. */
export function tourStateOf(el: Element | null, avoided: Avoided): Omit<TourState, "waitConditions"> {
  if (!el?.isConnected || el.ownerDocument !== document) return { view: topView() };
  const row = el.closest(".o_selected_row") && ".o_selected_row";
  return {
    trigger: triggerOf(el, avoided),
    view: topView(),
    field: el.closest(".o_field_widget, td")?.getAttribute("name") ?? undefined,
    away: row ?? (el.closest(".modal") ? ".modal:not(.o_inactive_modal) .modal-body" : "body"),
    options: el instanceof HTMLSelectElement ? [...el.options].map(({ value }) => value) : undefined,
  };
}
