/** Up to Odoo 11 a kanban's quick create is one input. It is presented as a form that has the record's name. */
import { shown } from "../../src/page/dom.ts";
import type { Dialect } from "./dialect.ts";
import { elementOf } from "./tree.ts";
import type { Widget } from "./widget.ts";

const CARD = ".o_kanban_quick_create, .oe_kanban_quick_create";

const inputOf = (widget: Widget): HTMLInputElement | undefined =>
  elementOf(widget).matches(CARD) ? shown(elementOf(widget), "input") : undefined;

export function withQuickCreate(dialect: Dialect): Dialect {
  return {
    ...dialect,
    currentScreen() {
      const scene = dialect.currentScreen();
      const isTyped = shown<HTMLInputElement>(scene.screen, `:is(${CARD}) input`)?.value;
      return isTyped ? { ...scene, location: { ...scene.location, dirty: true } } : scene;
    },
    isForm: (widget) => Boolean(inputOf(widget)) || dialect.isForm(widget),
    recordOf(form) {
      const input = inputOf(form);
      if (!input) return dialect.recordOf(form);
      const { model = "" } = dialect.currentScreen().location;
      return { model, key: "", dirty: Boolean(input.value), editing: true, isQuickCreate: true };
    },
    fieldsOf(widget) {
      const input = inputOf(widget);
      const field = { name: "name", label: "Name", type: "char", value: input?.value || null, required: true };
      return input ? [{ widget, field }] : dialect.fieldsOf(widget);
    },
    controlOf(widget, part) {
      const input = inputOf(widget);
      return input ? { kind: "text", input, keepsFocus: true } : dialect.controlOf(widget, part);
    },
    viewOf: (form) =>
      inputOf(form) ? { arch: { tag: "form", attrs: {}, children: [] }, holds: Boolean } : dialect.viewOf(form),
  };
}
