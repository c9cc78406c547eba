/** A widget that no other reader knows is worked through what it draws. The value that is read back judges that. */
import { allNamed } from "../../../src/core/matching.ts";
import { controlsOf } from "../../../src/page/reader/controls.ts";
import { whole } from "../../../src/page/reader/regions.ts";
import { control, groups } from "../../plain/inputs.ts";
import { raw } from "../tree.ts";
import type { Reader } from "../widget.ts";

const MOST_NAMED = 12;

export const general: Reader = ({ el, field, type }) => {
  const inputs = groups([el], (input) => input.type !== "file");
  const controls = controlsOf(whole(el));
  const selection = raw(field.record.fields[field.name])?.selection;
  if (type === "boolean" && controls.length === 1) return { kind: "checkbox", box: controls[0].el };
  const options = selection?.map(([key, label]) => ({ key, label, el: allNamed(label, controls)[0]?.el }));
  if (options?.some((option) => option.el)) return { kind: "choices", items: options, dropdowns: [] };
  // The options may be behind the one thing that can be clicked.
  const floating = [...document.querySelectorAll(".o_popover, .o-dropdown--menu")].flatMap((el) =>
    controlsOf(whole(el))
  );
  if (options && controls.length === 1 && !inputs.length) {
    const items = options.map((option) => ({ ...option, el: allNamed(option.label, floating)[0]?.el }));
    return { kind: "choices", items, dropdowns: [{ label: `of ${field.name}`, el: controls[0].el }] };
  }
  const isScalar = !/2many$|^binary$|^json$/.test(type);
  if (isScalar && inputs.length === 1) return control(inputs[0]);
  const figures = controls.filter(({ label }) => /^\d+$/.test(label));
  if (["integer", "float"].includes(type) && figures.length > 1) {
    return {
      kind: "choices",
      items: figures.map(({ label, el }) => ({ key: Number(label), label, el })),
      dropdowns: [],
    };
  }
  const named = (items: string[]): string => JSON.stringify(items.slice(0, MOST_NAMED));
  const ways = [
    inputs.length > 0 && `set_field on its inputs ${named(inputs.map(({ label, name }) => label || name))}`,
    controls.length > 0 && `click_button on ${named(controls.map(({ label }) => label))}`,
  ].filter(Boolean);
  return { kind: "unknown", why: ways.length ? `Use ${ways.join(", or ")}.` : undefined };
};
