/** The widgets that Odoo 8 to 15 draw alike. */
import { all, allShown, shown } from "../../src/page/dom.ts";
import type { Control, Link, Option } from "../profile.ts";

/** Each option but the first has a star. The first is chosen by clicking the current star again. */
export function stars(el: Element, options: Option[], value: unknown): Control | undefined {
  const drawn = allShown(el, ".o_priority_star");
  const now = options.findIndex(({ key }) => key === value);
  const items = options.map((option, index) => ({ ...option, el: drawn[(index || now) - 1] }));
  return drawn.length ? { kind: "choices", items, dropdowns: [] } : undefined;
}

export function modelSelect(el: Element): Control {
  const select = shown<HTMLSelectElement>(el, "select");
  // Up to 10 an option's value is JSON.
  const keyOf = (value: string): string => value.replace(/^false$|"/g, "");
  const models = [...select?.options ?? []].map(({ value, text: label, index }) => ({
    key: keyOf(value),
    label,
    index,
  }));
  const model = keyOf(select?.value ?? "") || undefined;
  return { kind: "reference", select, models: models.filter(({ key }) => key), model };
}

export function attachments(el: Element, files: Link[]): Control | undefined {
  const input = el.querySelector("input[type=file]") ?? undefined;
  const remove = (id: number): Element | undefined =>
    all(el, `[data-id="${id}"]:is(.o_attachment_delete, .oe_delete)`)[0];
  return input &&
    {
      kind: "attachments",
      input,
      takesOne: !input.matches("[multiple]"),
      files: files.map((file) => ({ ...file, remove: remove(file.id) })),
    };
}

export function codeEditor(el: Element): Control | undefined {
  const [input, editor] = [el.querySelector(".ace_text-input"), el.querySelector(".ace_scroller")];
  return input && editor ? { kind: "code", input, editor } : undefined;
}

export function fileInput(el: Element): Control | undefined {
  const input = el.querySelector("input[type=file]") ?? undefined;
  const clear = el.querySelector(".o_clear_file_button, .oe_form_binary_file_clear") ?? undefined;
  return input && { kind: "file", input, clear, area: shown(el, "img") ?? clear };
}
