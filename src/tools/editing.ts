import * as filling from "../odoo/actions/fill_form.ts";
import * as lines from "../odoo/actions/lines.ts";
import { fieldOwnerOf } from "../odoo/actions/lines.ts";
import { setSelected } from "../odoo/actions/multi_edit.ts";
import * as saving from "../odoo/actions/saving.ts";
import { linesToEdit } from "../odoo/actions/selection.ts";
import * as fields from "../odoo/actions/set_field.ts";
import { fieldsOf } from "../odoo/fields/locate.ts";
import { shownField } from "../odoo/screen/display.ts";
import { count, flag, lineOrEditing, name, object, timeout, value } from "./arguments.ts";
import { defineAction } from "./tool.ts";

export const fillForm = defineAction({
  name: "fill_form",
  description: "The short way: fill a whole form in one call, in the order given. A one2many takes a list of lines: " +
    '{"partner_id":"Azure Interior","order_line":[{"product_id":"Large Desk","product_uom_qty":3}]}. ' +
    "new presses New first; save saves. Values as for set_field.",
  input: { values: object, new: flag, save: flag },
  run: filling.fillForm,
});

export const setField = defineAction({
  name: "set_field",
  description:
    "Set one field, by technical name or label, on any tab. Numbers as JSON, dates ISO, selection by key or " +
    'label. many2one: a name, {"id"}, {"create":"Name"}, {"search_more":"text"} or null; a variant: ' +
    '{"name","attributes":{"Color":"Black"}}. Tags: a list, {"add":[]} or {"remove":[]}. A file: {"file":"path"}. ' +
    '{"translations":{"fr_FR":"…"}}. Html: also {"replace":{"old":"new"}}. Analytic: {"Account":60}. Reference: "model,id". ' +
    "line (from 0) with list_field sets a cell; line alone, a cell of a list view; neither, the selected rows. enter ends with Enter.",
  input: { name, value, line: count.optional(), list_field: name.optional(), enter: flag },
  async run(screen, { name, value, line, list_field, enter }) {
    const owner = await fieldOwnerOf(screen, line, list_field);
    const selected = owner.row ? [] : await linesToEdit(screen);
    if (selected.length) return await setSelected(screen, selected, name, value);
    const [written, ...others] = await fields.setField(screen, owner, name, value, { enter });
    if (!written || others.length || written.ref.row?.list !== owner.row?.list) return;
    const field = (await fieldsOf(screen, written.ref.loose ? written.ref : owner)).find((field) =>
      field.name === written.ref.name
    );
    return field && { value: shownField(field) };
  },
});

export const addLine = defineAction({
  name: "add_line",
  description: "Add one line to a one2many, inline or through its popup. create allows new many2one records. " +
    'A section: {"display_type":"line_section","name"}.',
  input: { field: name, values: object, create: flag },
  async run(screen, { field, values, create }) {
    const { writes: _, ...added } = await fields.addLine(screen, field, values, { create });
    return added;
  },
});

export const deleteLine = defineAction({
  name: "delete_line",
  description: 'Remove one line of a one2many: its number from 0, or "editing".',
  input: { field: name, line: lineOrEditing },
  effect: "destroys",
  run: (screen, { field, line }) => lines.deleteLine(screen, field, line),
});

export const save = defineAction({
  name: "save",
  description: "Save the form, form dialog or edited row. Names the invalid fields.",
  input: { timeout },
  run: saving.save,
});
