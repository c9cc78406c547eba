/** What a person has done, as the calls that would do the same. */
import type { Field, Link } from "../../../../profiles/profile.ts";
import type { Change } from "../../../core/change.ts";
import type { Emitter } from "../../../core/emitter.ts";
import { isTechnicalName } from "../../../core/matching.ts";
import { type MenuEntry, menuPath } from "../../../core/menu_path.ts";
import { terse } from "../../../core/result.ts";
import type { Act, Edit, Entered, SearchState } from "../../../page/person/reports.ts";
import type { Seen } from "../../../page/protocol.ts";
import type { RecordQuery } from "../../client/find_record.ts";
import { matching, namesakes } from "../../screen/controls.ts";
import type { ActionEvents } from "../../screen/events.ts";
import type { StepRecorder } from "../step_recorder.ts";

export interface PersonCall {
  tool: string;
  args: Record<string, unknown>;
  /** Says what the arguments mean, as the tool would have while it ran. */
  announce?(events: Emitter<ActionEvents>, recorder: StepRecorder): unknown;
  /** Set for what no tool does. It completes "The person". */
  unexpressed?: string;
}

const unexpressed = (what: string): PersonCall => ({ tool: "where_am_i", args: {}, unexpressed: what });

/** The kinds of value that a person makes in a way which no value of `set_field` repeats. */
const UNEXPRESSED_TYPES = ["binary", "json", "reference", "properties"];

const nameOf = ({ field, twin }: Edit): string => (twin ?? field).name;
const queryOf = ({ id }: Link, { attributes }: Edit): RecordQuery => ({ id, ...attributes && { attributes } });

class EditReader {
  /** With `isRefused`, a value that Odoo did not take is given as it was typed. */
  constructor(readonly changes: Change[], readonly isRefused: boolean) {}

  #isMade({ id }: Link, { source }: Edit): boolean {
    return this.changes.some((change) =>
      change.kind === "created" && change.model === source?.model && change.ids.includes(id)
    );
  }

  #links({ field: { value } }: Edit): Link[] {
    return [value].flat().filter((item) => typeof item === "object" && item !== null);
  }

  valueOf(edit: Edit): unknown {
    const { field: { value, secret }, typed, hasChanged } = edit;
    if (!hasChanged || secret) return typed ?? value;
    const links = this.#links(edit).map((link) =>
      this.#isMade(link, edit) ? { create: link.name } : queryOf(link, edit)
    );
    return Array.isArray(value) ? links : links[0] ?? value;
  }

  async announce(edit: Edit, events: Emitter<ActionEvents>, { screen }: StepRecorder): Promise<void> {
    const { field, model, source, hasChanged } = edit;
    await events.emit("fieldFound", field.name, field);
    await events.emit("fieldBegun", nameOf(edit), edit.twin ?? field, field);
    if (field.secret) await events.emit("secret", String(this.valueOf(edit)));
    const links = hasChanged ? this.#links(edit).filter((link) => !this.#isMade(link, edit)) : [];
    const option = field.options?.find(({ key }) => key === (links[0]?.id ?? field.value));
    if (option && !Array.isArray(field.value)) await events.emit("optionFound", field, option);
    else if (links.length) {
      const relation = source?.model ?? (await screen.orm.quiet.fields(model ?? "")).get(field.name)?.relation ?? "";
      for (const link of links) {
        await events.emit(
          "recordFound",
          source ?? { model: relation, domain: [], context: {} },
          queryOf(link, edit),
          link,
        );
      }
    }
    await events.emit("fieldSet");
  }

  /** The form's own fields in their order, with each list's new lines where its first one was begun. */
  fillForm(edits: Edit[]): PersonCall {
    const parts = [...Map.groupBy(edits, (edit) => edit.line?.list?.name ?? nameOf(edit))].map(([name, same]) => {
      const lines = [...Map.groupBy(same, ({ line }) => line?.number ?? 0)].sort(([a], [b]) => a - b).map(([, cells]) =>
        cells
      );
      return { name, list: same[0].line?.list, edit: same[0], lines };
    });
    const valuesOf = (cells: Edit[]): object =>
      Object.fromEntries(cells.map((cell) => [nameOf(cell), this.valueOf(cell)]));
    const values = parts.map(({ name, list, edit, lines }) => [name, list ? lines.map(valuesOf) : this.valueOf(edit)]);
    const announceLines = async (
      list: Field,
      lines: Edit[][],
      events: Emitter<ActionEvents>,
      recorder: StepRecorder,
    ): Promise<void> => {
      await events.emit("fieldBegun", list.name, list, list);
      for (const cells of lines) {
        for (const cell of cells) await this.announce(cell, events, recorder);
        await events.emit("lineAdded");
      }
      await events.emit("fieldSet");
    };
    return {
      tool: "fill_form",
      args: { values: Object.fromEntries(values) },
      announce: async (events, recorder) => {
        for (const { list, edit, lines } of parts) {
          await (list ? announceLines(list, lines, events, recorder) : this.announce(edit, events, recorder));
        }
      },
    };
  }

  setCell(edit: Edit): PersonCall {
    const { line } = edit;
    return {
      tool: "set_field",
      args: { name: nameOf(edit), value: this.valueOf(edit), line: line?.number, list_field: line?.list?.name },
      announce: async (events, recorder) => {
        if (line?.list) await events.emit("linesFound", line.list.name, line.list);
        await this.announce(edit, events, recorder);
      },
    };
  }

  calls(all: Edit[]): PersonCall[] {
    const edits = all.filter((edit) =>
      edit.hasChanged || (edit.typed && (edit.field.secret || (this.isRefused && edit === all.at(-1))))
    );
    const isOdd = ({ field }: Edit): boolean => UNEXPRESSED_TYPES.includes(field.type);
    const isOldLine = ({ line }: Edit): boolean => Boolean(line && !line.isNew);
    const own = edits.filter((edit) => !isOdd(edit) && !isOldLine(edit));
    return [
      ...own.length ? [this.fillForm(own)] : [],
      ...edits.filter((edit) => !isOdd(edit) && isOldLine(edit)).map((edit) => this.setCell(edit)),
      ...edits.filter(isOdd).map(({ field }) => unexpressed(`changed "${field.label || field.name}"`)),
    ];
  }
}

function searches({ filters, group_by, favorite, texts, others }: SearchState): PersonCall[] {
  const namesOf = (items: SearchState["filters"]): string[] =>
    items.map(({ name, label }) => isTechnicalName(name) ? name : label);
  const items = Object.entries(favorite ? {} : { filters, group_by }).filter(([, some]) => some.length);
  const [first, ...more] = texts;
  const announce = (_events: unknown, recorder: StepRecorder): void => {
    for (const [name, some] of items) {
      recorder.setArgument(name, namesOf(some), some.map(({ label }) => label).join(", "));
    }
  };
  return [
    { tool: "search", args: terse({ clear: true, favorite, ...first }), announce },
    ...more.map((args) => ({ tool: "search", args })),
    ...others.map((facet) => unexpressed(`searched for "${facet}"`)),
  ];
}

/** `changes` are those that Odoo made meanwhile. */
export function callsOfEntered({ edits, search }: Entered, changes: Change[], isRefused: boolean): PersonCall[] {
  return [...search ? searches(search) : [], ...new EditReader(changes, isRefused).calls(edits)];
}

function pressing({ el, own, general }: Seen<Act & { does: "button" }>): PersonCall {
  const button = [...own, ...general].find((control) => control.el?.$el === el.$el);
  if (!button) return unexpressed("clicked something that has no name");
  if (button.name === "save") return { tool: "save", args: {} };
  const { line } = button;
  const isIt = (other: { el?: { $el: string } }): boolean => other.el?.$el === el.$el;
  const isClear = (name: string): boolean => {
    const found = matching({ own, general }, { name, line });
    return found.length > 0 &&
      found.every((other) =>
        isIt(other) || (other.name !== "" && other.name === button.name && other.label === button.label)
      );
  };
  const name = button.label || button.name;
  const isUnique = Boolean(button.name) && isClear(button.name);
  const nth = isUnique || isClear(name) ? undefined : namesakes({ own, general }, { name, line }).findIndex(isIt);
  // The figure on a button is a count, which another database does not share.
  const given =
    nth === undefined && button.aliases?.find((alias) => /\d/.test(name) && !/\d/.test(alias) && isClear(alias)) ||
    name;
  return {
    tool: "click_button",
    args: { name: given, line, nth },
    announce: (events) => events.emit("buttonFound", given, button, isUnique),
  };
}

export const menuOf = (act: Seen<Act> | undefined, menus: MenuEntry[]): MenuEntry | undefined =>
  menus.find(({ id, xmlid, opens }) => opens && act?.does === "menu" && [id, xmlid].includes(act.menu));

/** Gives nothing for an act that no step needs, such as a click on a heading among the menus. */
export function callOfAct(act: Seen<Act>, menus: MenuEntry[]): PersonCall | undefined {
  switch (act.does) {
    case "menu": {
      const menu = menuOf(act, menus);
      const announce = (_events: unknown, recorder: StepRecorder): unknown =>
        menu && recorder.setArgument("path", menu.xmlid || menuPath(menu), menuPath(menu));
      return menu && { tool: "open_menu", args: {}, announce };
    }
    case "button":
      return pressing(act);
    case "item":
      return {
        tool: "action_menu",
        args: { item: act.label },
        announce: (events) => events.emit("menuItemFound", act),
      };
    case "row":
      return {
        tool: "click_row",
        args: act.args,
        announce: (events) => events.emit("rowFound", act.table, act.lines[0]),
      };
    case "select":
    case "move": {
      const { does, table, lines, args } = act;
      return { tool: "list_view", args, announce: (events) => events.emit("rowsChosen", does, table, lines) };
    }
    case "call":
      return act.tool ? act : undefined;
    case "unknown":
      return unexpressed(act.what);
  }
}
