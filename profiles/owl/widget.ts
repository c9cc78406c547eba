/** What a reader of widgets is given, and what several readers share. */
import { all, firstLine, shown } from "../../src/page/dom.ts";
import type { Autocomplete, Control, FieldRef } from "../profile.ts";
import { plainNames } from "../wire.ts";
import type { Dialect } from "./dialect.ts";
import { type Node, raw } from "./tree.ts";
import type { AutoComplete, Many2XAutocomplete } from "./types/components.ts";
import type { ViewField } from "./view_field.ts";

export interface Widget {
  dialect: Dialect;
  field: ViewField;
  el: Element;
  nodes: Node[];
  type: string;
  part: FieldRef["part"];
}

/** Returns the control of a widget that it recognises. */
export type Reader = (widget: Widget) => Control | false | undefined;

export const behind = (opener: Element | undefined, step: string): Control | undefined =>
  opener && { kind: "behind", opener, step };

export const isAutocomplete = (node: Node): node is Node<AutoComplete> => "debouncedProcessInput" in node.component;

const searchesRecords = (node: Node): node is Node<Many2XAutocomplete> =>
  Boolean(node.props.resModel && node.props.getDomain && node.props.activeActions);

export function autocomplete(
  dialect: Dialect,
  { component: box, el }: Node<AutoComplete>,
): Omit<Autocomplete, "model" | "domain" | "context"> {
  const items = all(el, ".o-autocomplete--dropdown-item");
  const options = items.length ? box.sources[0]?.options ?? [] : [];
  return {
    input: box.inputRef.el,
    text: box.inputRef.el.value,
    open: raw(box.state).open,
    suggestions: options.flatMap((option, index) => {
      const [id, name] = dialect.suggestedRecord(option) ?? [];
      return id ? { id, name: firstLine(name), el: items[index] } : [];
    }),
    create: shown(el, ".o_m2o_dropdown_option_create"),
    searchMore: shown(el, ".o_m2o_dropdown_option_search_more"),
  };
}

export function recordAutocomplete({ dialect, nodes }: Widget): Autocomplete | undefined {
  const search = nodes.find(searchesRecords)?.props;
  const box = nodes.find(isAutocomplete);
  return search && box && {
    ...autocomplete(dialect, box),
    model: search.resModel,
    domain: search.getDomain(),
    context: plainNames(search.context ?? {}),
  };
}
