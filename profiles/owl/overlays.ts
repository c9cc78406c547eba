/** What lies over the screen: dialogs, notifications and tour pointers. */
import { all, allShown, isDisabled, shown, wordsOf } from "../../src/page/dom.ts";
import type { Configurator, Dialog, Notice } from "../profile.ts";
import type { Translations } from "../screens.ts";
import type { Dialect } from "./dialect.ts";
import { CHATTER, formNode, hasTemplate, layerEl, modals, nodes, plainContent, viewRenderer } from "./tree.ts";

export const HIDE_TOUR_POINTERS = ".o_tour_pointer, .o_tooltip, .o_tour_pointer_tip { display: none !important }";

const KINDS: [template: RegExp, kind: Dialog["kind"]][] = [
  [/^web\.(Redirect)?WarningDialog$/, "warning"],
  [/^web\.((Form)?Error(504)?|SessionExpired)Dialog$/, "error"],
];

function describeDialog(el: Element, index: number): Dialog {
  const owners = nodes().filter((node) => node.el === el.closest(".o_dialog"));
  const hasView = formNode(index + 1) || viewRenderer(index + 1);
  const kind = KINDS.find(([template]) => owners.some((owner) => template.test(owner.template)))?.[1] ??
    (hasView || el.querySelector(".o-calendar-quick-create") ? "view" : "question");
  // An error dialog hides its message among the details, so it is read from the props.
  const cause = kind === "error" && owners.map(({ props }) => props.message).find((text) => typeof text === "string");
  return {
    el,
    kind,
    title: wordsOf(el.querySelector(".modal-title") ?? el.querySelector("h1")),
    text: hasView ? "" : cause || wordsOf(el.querySelector(".modal-body"), "h1, button"),
    close: shown(el, ".modal-header .btn-close") ?? (kind === "error" ? shown(el, "footer .btn-primary") : undefined),
  };
}

export function dialogs(): Dialog[] {
  return modals().map(describeDialog);
}

export function notices(): Notice[] {
  return [...document.getElementsByClassName("o_notification")].map((el) => {
    const is = (level: string): boolean => el.matches(`.border-${level}, :has(> .o_notification_bar.bg-${level})`);
    return { el, level: is("danger") ? "danger" : is("warning") ? "warning" : "info", text: wordsOf(el, "button") };
  });
}

export function neutral(layer: number): Element | undefined {
  return shown(layerEl(layer), ".modal-title, .o_last_breadcrumb_item, .o_control_panel .breadcrumb-item.active");
}

export function dismisser(cover: Element): Element | undefined {
  const notification = cover.closest(".o_notification");
  if (notification) return shown(notification, ".o_notification_close");
  const chat = cover.closest(".o_ChatWindow, .o-mail-ChatWindow");
  if (chat) return shown(chat, ".o_ChatWindowHeader_commandClose, .o-mail-ChatWindow-header :is(.oi-close, .fa-close)");
  // A dropdown may cover the title that `neutral` gives, but never its own toggle.
  const toggle = cover.closest(".o-dropdown--menu") && shown(document, ".dropdown-toggle[aria-expanded=true]");
  if (toggle) return toggle;
  const floats = cover.closest(".o-dropdown--menu, .o_popover, .o-autocomplete--dropdown-menu, .dropdown-menu");
  return floats ? neutral(modals().length) : cover.closest(".o_reward") ?? undefined;
}

export const TEXTS = ".o_content .alert, .o_form_view .alert, .o_view_nocontent p:first-of-type, .ribbon";

export function texts(layer: number): string[] {
  const page = plainContent(layer);
  const headings = page?.ownerDocument === document ? [] : allShown(page, "h1, h2, h3");
  return [...headings, ...allShown(layerEl(layer), TEXTS)]
    .filter((el) => !el.closest(`${CHATTER}, .o_kanban_record`)).map((el) => wordsOf(el, "button")).filter(Boolean);
}

export function configurator({ configurator: selectors }: Dialect): Configurator | undefined {
  const modal = modals().at(-1);
  if (!modal?.matches(selectors.dialog)) return undefined;
  const product = modal.querySelector(selectors.product);
  const attributes = allShown(product, selectors.attribute).map((line) => ({
    name: wordsOf(line.querySelector(selectors.attributeName)),
    values: all<HTMLInputElement & HTMLOptionElement>(line, "input[type=radio], input[type=checkbox], option")
      .map((input) => {
        const label = input.labels?.[0];
        const select = input.closest("select");
        const name = input.dataset.value_name ?? (label?.title || wordsOf(label, ".badge") || input.text);
        const el = select ?? (label?.getClientRects()[0]?.width ? label : input);
        return { name, selected: input.checked ?? input.selected, el, index: select ? input.index : undefined };
      }),
  })).filter(({ values }) => values.length);
  const confirm = shown(modal, ".modal-footer .btn-primary")!;
  const possible = !isDisabled(confirm) && !product?.matches(selectors.impossible);
  return { attributes, possible, confirm, cancel: shown(modal, ".modal-footer .btn-secondary")! };
}

export function translations(): Translations | undefined {
  const modal = modals().at(-1);
  const terms = nodes().find(hasTemplate("web.TranslationDialog"))?.component.terms
    ?.map(({ id, lang, langName }) => ({ name: lang, label: langName, input: shown(modal, `[data-id="${id}"]`)! }));
  return terms && { terms, save: shown(modal, ".modal-footer .btn-primary")! };
}
