/** Carries a step that was recorded on one version of Odoo over to another, where that has other names. */
import { BUTTONS, CONFIRMED_BUTTONS, FIELDS, MENUS, MODELS } from "../../../profiles/renames.ts";
import { failedWith, unlessThrows } from "../../core/failure.ts";
import { allNamed, fold } from "../../core/matching.ts";
import { findMenu } from "../../core/menu_path.ts";
import { isRecord } from "../../core/result.ts";
import type { Step } from "../../core/step.ts";
import type { Fields } from "../../odoo/client/orm.ts";
import type { Screen } from "../../odoo/screen/screen.ts";

type Args = Step["args"];

/** The names of the levels of a menu, so that a path may leave levels out as it may for `open_menu`. */
const levels = (path: string): string[] => path.split(">").map(fold);

function isPathOf(given: string, whole: string): boolean {
  const [short, long] = [levels(given), levels(whole)];
  return short[0] === long[0] && short.at(-1) === long.at(-1) && short.every((name) => long.includes(name));
}

const FIELD_NAMES = new Set(Object.values(FIELDS).flat(2));

function namesField(data: unknown): boolean {
  if (typeof data === "string") return data.split(/\W+/).some((word) => FIELD_NAMES.has(word));
  return typeof data === "object" && data !== null && Object.entries(data).flat().some(namesField);
}

/** Whether a step that may be the first of a run needs to be looked at, which takes a connection. */
export function mayBeRenamed({ tool, args: { path, model } }: Step): boolean {
  if (tool === "open_menu") return MENUS.flat().some((whole) => isPathOf(String(path), whole));
  return MODELS.flat().includes(String(model));
}

/** Whether the step shows that no dialog was open when it was recorded. */
const needsNoDialog = ({ tool, args: { checks } }: Step): boolean =>
  ["action_menu", "open_menu", "open_record"].includes(tool) || (isRecord(checks) && "state" in checks);

/** By login and model. Describing a model takes Odoo as long as opening one of its records. */
const FIELDS_READ = new WeakMap<object, Map<string, Fields>>();

export class Renaming {
  /** What was carried over, in words. */
  readonly notes = new Set<string>();

  constructor(readonly screen: Screen) {}

  /** `given` if this Odoo has it, or else the first of its other names that it has. */
  async #present(
    kind: string,
    given: string,
    others: string[] | undefined,
    has: (name: string) => boolean | Promise<boolean>,
  ): Promise<string> {
    if (!others || await has(given)) return given;
    for (const name of others) {
      if (!await has(name)) continue;
      this.notes.add(`In Odoo ${this.screen.connection.version.name} the ${kind} "${given}" is "${name}".`);
      return name;
    }
    return given;
  }

  async #fieldsOf(model: string): Promise<Fields | undefined> {
    const known = FIELDS_READ.getOrInsertComputed(this.screen.connection, () => new Map());
    const fields = known.get(model) ?? await this.screen.orm.quiet.fields(model)
      .catch((error) => failedWith(error, "not_found", "forbidden", "odoo_error") ? undefined : Promise.reject(error));
    if (fields) known.set(model, fields);
    return fields;
  }

  async #menu(path: string): Promise<string> {
    const others = MENUS.find((paths) => paths.some((whole) => isPathOf(path, whole)));
    const menus = others && this.screen.has("menus") ? await this.screen.profile.menus() : [];
    return await this.#present("menu", path, others, (path) => Boolean(unlessThrows(() => findMenu(path, menus))));
  }

  model(name: string): Promise<string> {
    const others = MODELS.find((names) => names.includes(name));
    return this.#present("model", name, others, async (model) => Boolean(await this.#fieldsOf(model)));
  }

  /** A field's name here, and the model of its lines. */
  async #field(model: string | undefined, given: string): Promise<[string, string?]> {
    const fields = model ? await this.#fieldsOf(model) : undefined;
    const others = FIELDS[model ?? ""]?.find((names) => names.includes(given));
    const name = await this.#present("field", given, others, (name) => fields?.has(name) ?? false);
    return [name, fields?.get(name)?.relation];
  }

  /** Values by field, or a list of such. A check's key may go on into the lines: `order_line[0].tax_id`. */
  async #values(model: string | undefined, values: unknown): Promise<unknown> {
    if (!model || !namesField(values)) return values;
    if (Array.isArray(values)) return await Promise.all(values.map((line) => this.#values(model, line)));
    if (!isRecord(values)) return values;
    const renamed = Object.entries(values).map(async ([key, value]) => {
      const [, first = key, index, rest] = key.match(/^(\w+)(\[\d+\]\.)(\w+)$/) ?? [];
      const [name, lines] = await this.#field(model, first);
      if (index) return [name + index + (await this.#field(lines, rest))[0], value];
      return [name, await this.#values(key === "rows" ? model : lines, value)];
    });
    return Object.fromEntries(await Promise.all(renamed));
  }

  async #hasButton(name: string): Promise<boolean> {
    return allNamed(name, (await this.screen.profile.buttons(this.screen.layer)).items).length > 0;
  }

  /** The model of the form or list on top. */
  async #topModel(): Promise<string | undefined> {
    const { screen } = this;
    return screen.layer ? (await screen.profile.form({ layer: screen.layer }))?.model : screen.scene.location.model;
  }

  async args({ tool, args }: Step): Promise<Args> {
    const text = (name: string): string | undefined => typeof args[name] === "string" ? args[name] : undefined;
    const [path, model, name, list] = [text("path"), text("model"), text("name"), text("list_field") ?? text("field")];
    if (tool === "open_menu" && path) return { ...args, path: await this.#menu(path) };
    if (model) return { ...args, model: await this.model(model) };
    if (!this.screen.has("records")) return args;
    if (tool === "click_button" && name) {
      const others = BUTTONS[await this.#topModel() ?? ""]?.find((names) => names.includes(name));
      return { ...args, name: await this.#present("button", name, others, (name) => this.#hasButton(name)) };
    }
    if (!namesField(args)) return args;
    const top = await this.#topModel();
    const [listName, lines] = list ? await this.#field(top, list) : [];
    const renamed = { ...args, ...listName && { [text("list_field") ? "list_field" : "field"]: listName } };
    if (tool === "set_field" && name) {
      const [field, relation] = await this.#field(lines ?? top, name);
      return { ...renamed, name: field, value: await this.#values(relation, args.value) };
    }
    const key = ["values", "checks"].find((key) => key in args);
    return key ? { ...renamed, [key]: await this.#values(lines ?? top, args[key]) } : renamed;
  }

  /**
   * After a button of `model` that only some versions ask about: a step to play at once, or one to play in the place of
   * `next`. Neither, where the steps fit this version as they are.
   */
  async confirmation(model: string | undefined, step: Step, next?: Step): Promise<{ now?: Step; next?: Step }> {
    const clicked = (step?: Step): string => step?.tool === "click_button" && !step.fails ? String(step.args.name) : "";
    const asking = CONFIRMED_BUTTONS.find((one) => one.model === model && one.button === clicked(step));
    if (!asking || !next || next.fails) return {};
    const { answers, wizard } = asking;
    const [odoo, isAnswered] = [`Odoo ${this.screen.connection.version.name}`, answers.includes(clicked(next))];
    if (!this.screen.dialog) {
      if (!isAnswered) return {};
      this.notes.add(`${odoo} does not ask after "${clicked(step)}", so the next step is left out.`);
      return { next: { ...next, tool: "where_am_i", args: {} } };
    }
    if (isAnswered ? await this.#hasButton(clicked(next)) : !needsNoDialog(next)) return {};
    if (![undefined, wizard].includes(await this.#topModel())) return {};
    for (const name of answers) {
      if (!await this.#hasButton(name)) continue;
      this.notes.add(`${odoo} asks after "${clicked(step)}", and is answered with "${name}".`);
      const yes = { tool: "click_button", args: { name } };
      return isAnswered ? { next: { ...next, ...yes } } : { now: yes };
    }
    return {};
  }
}
