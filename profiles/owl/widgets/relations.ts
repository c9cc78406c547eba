/** Widgets that link records. */
import { all, shown } from "../../../src/page/dom.ts";
import { withWords } from "../../controls.ts";
import type { Link } from "../../profile.ts";
import { propertyValue, tagsOf } from "../properties.ts";
import { hasTemplate, type Node, raw } from "../tree.ts";
import type { Many2ManyCheckboxes } from "../types/components.ts";
import { valueOf } from "../values.ts";
import { type Reader, recordAutocomplete, type Widget } from "../widget.ts";

function linked({ dialect, field: { property, record, name } }: Widget): Link[] {
  return (property ? propertyValue(dialect, property) : valueOf(dialect, record, name)) as Link[];
}

function withRemovers(widget: Widget, item: string, cross: string): (Link & { remove?: Element })[] {
  const drawn = all(widget.el, item);
  return linked(widget).map((link, index) => ({ ...link, remove: drawn[index]?.querySelector(cross) ?? undefined }));
}

export const many2one: Reader = (widget) => {
  const found = (widget.type.startsWith("many2one") || widget.part?.record) && recordAutocomplete(widget);
  return found && { kind: "autocomplete", ...found };
};

export const reference: Reader = (widget) => {
  if (!widget.nodes.some(hasTemplate("web.ReferenceField"))) return undefined;
  const select = shown<HTMLSelectElement>(widget.el, "select");
  const models = [...select?.options ?? []].map(({ value: key, text: label, index }) => ({ key, label, index }));
  const { model } = recordAutocomplete(widget) ?? {};
  return { kind: "reference", select, models: models.filter(({ key }) => key), model };
};

export const tags: Reader = (widget) => {
  const found = widget.type.endsWith("2many") && recordAutocomplete(widget);
  return found && { kind: "tags", ...found, tags: withRemovers(widget, ".o_tag", ".o_delete") };
};

export const checkboxes: Reader = ({ el, nodes, type }) => {
  const offered = type === "many2many" &&
    nodes.find((node): node is Node<Many2ManyCheckboxes> => Boolean(node.component.isSelected))?.component.items;
  if (!offered) return undefined;
  const boxes = all(el, "input[type=checkbox]");
  const items = raw(offered).map(([id, name], index) => ({ id, name, el: boxes[index] }));
  return { kind: "checklist", items, dropdowns: [] };
};

export const propertyTags: Reader = (widget) => {
  const { property } = widget.field;
  const input = widget.type === "tags" && shown(widget.el, "input");
  if (!property || !input) return undefined;
  const named = (selector: string, name: string): Element | undefined => withWords(all(widget.el, selector), name);
  const toggle = (name: string): Element | undefined =>
    named(".o_tag", name)?.querySelector(".o_delete") ?? named(".o-autocomplete--dropdown-item", name);
  const items = tagsOf(property).map(({ id, name }) => ({ id, name, el: toggle(name) }));
  return { kind: "checklist", items, dropdowns: [{ label: "tags", el: input }] };
};

export const attachments: Reader = (widget) => {
  const input = widget.type === "many2many" && widget.el.querySelector("input[type=file]");
  if (!input) return undefined;
  return { kind: "attachments", input, files: withRemovers(widget, ".o_attachment", ".o_attachment_delete") };
};
