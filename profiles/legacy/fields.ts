/** Forms, lines, and what has to be clicked before a field can be edited. */
import { all, allShown, isShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import type { Control, FieldOwner, FieldRef, FormState, Table } from "../profile.ts";
import { knownAs } from "../rights.ts";
import type { Dialect, Listing, ViewField } from "./dialect.ts";
import { briefly, descendants, elementOf, formIn, layerEl, viewWidgets, widgetsIn } from "./tree.ts";
import type { Widget } from "./widget.ts";

const HIDDEN_TAB = ".o_invisible_modifier, .o_form_invisible, .oe_form_invisible";

const tabLinks = briefly(({ selectors }: Dialect): HTMLElement[] => all(document, selectors.tabLink));

/** The links of the tabs around an element, the outermost first. */
function tabsAround(dialect: Dialect, el: Element | undefined): Element[] {
  return tabLinks(dialect).filter((link) => {
    // The settings have a tab for each app.
    if (link.dataset.key) return el?.closest<HTMLElement>(".app_settings_block")?.dataset.key === link.dataset.key;
    const page = link.getAttribute("href")?.slice(1);
    return page && document.getElementById(page)?.contains(el ?? null);
  });
}

const isOpen = (dialect: Dialect, link: Element): boolean => Boolean(link.closest(dialect.selectors.openTab));

const fieldsOfForm = briefly((dialect: Dialect) =>
  briefly((form: Widget): ViewField[] =>
    dialect.fieldsOf(form).map(({ field, widget }) => {
      const tabs = tabsAround(dialect, elementOf(widget));
      const [tab, offscreen] = [
        squeeze(tabs.at(-1)?.textContent) || undefined,
        !tabs.every((link) => isOpen(dialect, link)),
      ];
      const aliases = field.role === "lines" && tab ? [...field.aliases ?? [], tab] : field.aliases;
      // Some versions hide a tab, and leave its page as it is.
      const isTabHidden = tabs.some(({ parentElement }) => parentElement?.matches(HIDDEN_TAB));
      return { widget, field: { ...field, aliases, tab, offscreen, hidden: isTabHidden ? "invisible" : field.hidden } };
    })
  )
);

function formFields(dialect: Dialect, layer: number): ViewField[] {
  const form = formIn(dialect, layer);
  return form ? fieldsOfForm(dialect)(form) : [];
}

export const formField = (dialect: Dialect, layer: number, list: string): ViewField | undefined =>
  formFields(dialect, layer).find(({ field }) => field.name === list);

export function listing(dialect: Dialect, layer: number, list?: string | null): Listing | undefined {
  const widget = list && formField(dialect, layer, list)?.widget;
  return dialect.listingIn(list ? widget ? descendants(widget) : [] : viewWidgets(dialect, layer));
}

export function fieldsOf(dialect: Dialect, { layer, row }: FieldOwner): ViewField[] {
  return row ? listing(dialect, layer, row.list)?.rows[row.line]?.fields() ?? [] : formFields(dialect, layer);
}

export function form(dialect: Dialect, owner: FieldOwner): FormState | undefined {
  const fields = fieldsOf(dialect, owner).map(({ field }) => field);
  const widget = formIn(dialect, owner.layer);
  const el = elementOf(widget) ?? layerEl(dialect, owner.layer);
  if (!fields.length || !el) return undefined;
  const record = widget && dialect.recordOf(widget);
  const lines = owner.row && listing(dialect, owner.layer, owner.row.list);
  const row = owner.row && lines?.rows[owner.row.line];
  return {
    el,
    model: (lines ?? record)?.model,
    id: (row ?? record)?.id,
    key: row?.key ?? (record && (record.key || "new")),
    dirty: record?.dirty ?? Boolean(dialect.currentScreen().location.dirty),
    isQuickCreate: !row && record?.isQuickCreate,
    fields: fields.map((field) => ({ ...field, knownAs: knownAs(field, fields) })),
  };
}

export function table(dialect: Dialect, layer: number, list?: string | null): Table | undefined {
  const found = listing(dialect, layer, list);
  const within = layerEl(dialect, layer);
  if (!found) return list || !within ? undefined : dialect.reportIn?.(viewWidgets(dialect, layer), within);
  const own = { ...found, el: undefined, arch: undefined, search: undefined };
  const field = list ? elementOf(formField(dialect, layer, list)?.widget) : undefined;
  return { ...own, add: shown(field, dialect.selectors.addLine) };
}

const behind = (opener: Element | undefined, step: string): Control | undefined =>
  opener && { kind: "behind", opener, step };

/** The next click that makes a cell editable: on its optional column, or on its row. */
function cellOpener(
  dialect: Dialect,
  { layer, row, name }: FieldRef,
  { field, widget }: ViewField,
): Control | undefined {
  const found = row && listing(dialect, layer, row.list);
  if (!found) return undefined;
  const [toggle, boxes] = dialect.selectors.optionalColumns?.map((css) => allShown<HTMLInputElement>(found.el, css)) ??
    [];
  if (field.hidden === "optional") {
    const box = boxes?.find((box) => box.querySelector("input")?.name === name);
    return box ? behind(shown(box, "label"), "show the column") : behind(toggle?.[0], "list the optional columns");
  }
  if (boxes?.length) return behind(toggle[0], "close the optional columns");
  return widget ? undefined : behind(found.rows[row.line].cell(name), "edit the row");
}

export function control(dialect: Dialect, ref: FieldRef): Control {
  const { layer, row, name } = ref;
  const viewField = fieldsOf(dialect, ref).find(({ field }) => field.name === name);
  if (!viewField) return { kind: "unknown" };
  const onForm = row ? row.list && formField(dialect, layer, row.list)?.widget : viewField.widget;
  // The status bar takes clicks outside edit mode too, and lines can be read there.
  const needsEdit = onForm && viewField.field.role !== "statusbar" && (row || !viewField.field.readonly);
  const closedTab = onForm && tabsAround(dialect, elementOf(onForm)).find((link) => !isOpen(dialect, link));
  return (needsEdit && behind(shown(layerEl(dialect, layer), dialect.selectors.edit), "edit the record")) ||
    behind(closedTab || undefined, `open the tab ${wordsOf(closedTab || undefined)}`) ||
    cellOpener(dialect, ref, viewField) ||
    (viewField.widget ? dialect.controlOf(viewField.widget, ref.part) : { kind: "unknown" });
}

export function unpickedAutocomplete(dialect: Dialect, layer: number): FieldRef | undefined {
  const unpicked = widgetsIn(dialect, layer).filter(dialect.isUnpicked).map((widget) => elementOf(widget)).find(
    isShown,
  );
  const holds = ({ widget }: ViewField): boolean => Boolean(unpicked && elementOf(widget)?.contains(unpicked));
  if (!unpicked) return undefined;
  const { field } = formFields(dialect, layer).find(holds) ?? {};
  const part = field?.type === "reference" ? { record: true } : undefined;
  if (field && field.role !== "lines") return { layer, name: field.name, part };
  const rows = listing(dialect, layer, field?.name)?.rows ?? [];
  const line = rows.findIndex(({ editing }) => editing);
  const name = rows[line]?.fields().find(holds)?.field.name;
  return name ? { layer, name, row: { list: field?.name, line } } : undefined;
}
