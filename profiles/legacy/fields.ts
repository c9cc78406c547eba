/** Forms, lines, and what has to be clicked before a field can be edited. */
import { all, shown, wordsOf } from "../../src/page/dom.ts";
import type { Control, FieldOwner, FieldRef, FormState, Table } from "../profile.ts";
import { knownAs } from "../rights.ts";
import type { Dialect, Listing, ViewField } from "./dialect.ts";
import { descendants, elementOf, formIn, layerEl, viewWidgets } from "./tree.ts";

/** The links of the tabs around an element, the outermost first. */
function tabsAround({ selectors }: Dialect, el: Element | undefined): Element[] {
  return all(document, selectors.tabLink).filter((link) => {
    const page = link.getAttribute("href")?.slice(1);
    return page && document.getElementById(page)?.contains(el ?? null);
  });
}

const isOpen = (dialect: Dialect, link: Element): boolean => Boolean(link.closest(dialect.selectors.openTab));

function formFields(dialect: Dialect, layer: number): ViewField[] {
  const form = formIn(dialect, layer);
  return (form ? dialect.fieldsOf(form) : []).map(({ field, widget }) => {
    const tabs = tabsAround(dialect, elementOf(widget));
    const offscreen = !tabs.every((link) => isOpen(dialect, link));
    return { widget, field: { ...field, tab: tabs.at(-1)?.textContent?.trim(), offscreen } };
  });
}

const formField = (dialect: Dialect, layer: number, list: string): ViewField | undefined =>
  formFields(dialect, layer).find(({ field }) => field.name === list);

function listing(dialect: Dialect, layer: number, list?: string | null): Listing | undefined {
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
  return {
    el,
    model: record?.model,
    id: record?.id,
    key: record && (record.key || "new"),
    dirty: record?.dirty ?? false,
    fields: fields.map((field) => ({ ...field, knownAs: knownAs(field, fields) })),
  };
}

export function table(dialect: Dialect, layer: number, list?: string | null): Table | undefined {
  const found = listing(dialect, layer, list);
  const field = list ? elementOf(formField(dialect, layer, list)?.widget) : undefined;
  return found && { ...found, add: shown(field, dialect.selectors.addLine) };
}

export function control(dialect: Dialect, ref: FieldRef): Control {
  const { layer, row, name } = ref;
  const behind = (opener: Element | undefined, step: string): Control | undefined =>
    opener && { kind: "behind", opener, step };
  const viewField = fieldsOf(dialect, ref).find(({ field }) => field.name === name);
  if (!viewField) return { kind: "unknown" };
  const onForm = row ? row.list && formField(dialect, layer, row.list)?.widget : viewField.widget;
  // The status bar takes clicks outside edit mode too.
  const needsEdit = onForm && viewField.field.role !== "statusbar";
  const closedTab = onForm && tabsAround(dialect, elementOf(onForm)).find((link) => !isOpen(dialect, link));
  const cell = row && !viewField.widget ? listing(dialect, layer, row.list)?.rows[row.line].cell(name) : undefined;
  return (needsEdit && behind(shown(layerEl(dialect, layer), dialect.selectors.edit), "edit the record")) ||
    behind(closedTab || undefined, `open the tab ${wordsOf(closedTab || undefined)}`) || behind(cell, "edit the row") ||
    (viewField.widget ? dialect.controlOf(viewField.widget) : { kind: "unknown" });
}
