/** What the components around an input tell of it, where no field of the view accounts for it. */
import type { InputGroup } from "../plain/inputs.ts";
import type { LooseInputs } from "../plain/loose.ts";
import type { Field } from "../profile.ts";
import type { Dialect } from "./dialect.ts";
import { unreadWidgets } from "./regions.ts";
import { formNode, type Node, nodes, raw } from "./tree.ts";
import type { StaticList } from "./types/model.ts";
import { typed } from "./values.ts";

/** The search box of the settings is no view's, and `search` does not work it. */
const READ = ".o_field_widget, .o_searchview_input:not(.o_form_view *), .o_list_record_selector";
/** The types whose stored value is what their input shows. */
const PLAIN_TYPES = ["integer", "float", "monetary", "char", "text", "boolean"];

const propsAround = (input: Element): Node["props"] => nodes().findLast(({ el }) => el.contains(input))?.props ?? {};

/** Odoo 16 passes a field's component the value, and later ones the record. */
function numberOf(input: Element): number | undefined {
  const { value, record, name } = propsAround(input);
  const held = value ?? (record && name && raw(raw(record).data)[name]);
  return typeof held === "number" ? held : undefined;
}

function cellOf(dialect: Dialect, layer: number, input: Element): Field["cellOf"] {
  const { record, name } = propsAround(input);
  const [own, form] = [raw(record), raw(formNode(layer)?.props.record)];
  const list = input.closest(".o_field_widget[name]")?.getAttribute("name");
  if (!own || !name || !form || !list || !PLAIN_TYPES.includes(own.fields[name]?.type)) return undefined;
  const lines = raw(raw(form.data)[list]) as StaticList | undefined;
  const index = raw(lines?.records ?? []).findIndex((line) => raw(line) === own);
  if (!lines || index < 0) return undefined;
  const identity = { model: own.resModel, id: own.resId || undefined, key: dialect.keyOf(own) };
  return { list, line: lines.offset + index, ...identity, name };
}

/** `fieldsIn` gives the inputs that a layer with no view has as its fields. */
export function looseInputs(dialect: Dialect, fieldsIn: (layer: number) => InputGroup[]): LooseInputs {
  return {
    isReadIn(layer) {
      const [unread, own] = [unreadWidgets(dialect, layer), fieldsIn(layer).flatMap(({ inputs }) => inputs)];
      return (input) =>
        own.some((other) => other === input) ||
        (Boolean(input.closest(READ)) && !unread.some((el) => el.contains(input)));
    },
    numberOf,
    cellOf: (layer, input) => cellOf(dialect, layer, input),
    typedNumber: (value) => typed(dialect, "float", undefined, value),
  };
}
