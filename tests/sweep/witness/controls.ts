// Which control of the screen each control of a reading stands for.
import { lineOf, ownToolOf } from "./own_tools.ts";
import { INPUT_ROLES, isRow } from "./sight.ts";
import { isSameName, nameKey } from "./words.ts";

/** Classes that only style an element, or tell its state, and so do not tell what it is. */
const STYLING =
  /^(([mp][tbsexylr]?|[wh]|d|gap|text|bg|fw|fs|flex|align|justify|border|rounded|position|opacity|lh|col|btn|overflow|cursor|shadow|z|top|end|start|bottom|float|order)-|(active|show|focus|small|border|rounded|col|row)$)|\d/;

function outline({ tag, classes }) {
  return [tag, ...classes.filter((name) => !STYLING.test(name)).slice(0, 3)].join(".");
}

/** Alike for the things that one template draws: the element, and the nearest one above it that Odoo has named. */
export function kindOf(node) {
  const el = node.closest(({ tag }) => /^[a-z]/.test(tag));
  const isOdoos = (name) => /^oe?[_-]/.test(name) && !STYLING.test(name);
  const around = el.parent.closest(({ classes }) => classes.some(isOdoos))?.classes.find(isOdoos);
  return `${outline(el)}${around ? ` in .${around}` : ""}`;
}

/** The same for two controls that look alike, on whichever screen. */
export function likenessOf({ node, names }) {
  const icons = node.all().flatMap(({ classes }) => classes.filter((name) => /^(fa|oi)-/.test(name)));
  return [kindOf(node), ...icons, nameKey(names[0] ?? "")].join(" ");
}

const targetOf = ({ node: { attributes: { href, name, type, context } } }) =>
  href && !/^(#$|javascript:)/.test(href) ? href : name && /^(object|action)$/.test(type) && `${name} ${context}`;

/** Whether both lead to one address, or call one method on one record. */
export function haveSameTarget(one, other) {
  const isLink = one.node.attributes.href === targetOf(one);
  return one === other || Boolean(targetOf(one)) && targetOf(one) === targetOf(other) &&
      (isLink || one.node.closest(isRow) === other.node.closest(isRow));
}

const mayShareRow = (one, other) =>
  [one, other].some(isForEveryRow) ? one.kind === other.kind : one.line === other.line;

/** The arguments of click_button that name this entry and no other of the list, if there are any. */
export function addressOf(entry, entries) {
  const { nth, line } = entry;
  const isAlone = (key) =>
    entry[key] &&
    !entries.some((other) =>
      other !== entry && other[key] === entry[key] && other.nth === nth && mayShareRow(other, entry)
    );
  const key = ["name", "label"].find(isAlone);
  return key && { name: entry[key], nth, line };
}

/** A button that stands in every row may be listed once, and is then told apart by `line`. */
export const isForEveryRow = ({ kind, line }) => kind === "line" && line === undefined;

export class Pairing {
  /** By control: the `tool` that reaches it, and for click_button the `entry` and its `address`. */
  ways = new Map();

  /** `aliases` has, by likeness, the labels that a click has shown to lead to such a control. */
  constructor(controls, reading, aliases) {
    this.controls = controls;
    this.aliases = aliases;
    this.entries = reading.buttons.map((entry) => ({ ...entry, address: addressOf(entry, reading.buttons) }))
      .filter(({ address, disabled }) => address && !disabled);
    for (const control of controls) {
      const tool = ownToolOf(control, reading);
      if (tool) this.ways.set(control, { tool });
    }
    const inputs = [...reading.inputs, ...reading.fields];
    for (const control of this.missed.filter(({ role }) => INPUT_ROLES.includes(role))) {
      this.#pairInput(control, inputs);
    }
    this.pair();
  }

  get missed() {
    return this.controls.filter((control) => !this.ways.has(control));
  }

  /** The entries that stand for no control yet. */
  get spare() {
    const used = new Set(this.ways.values().map(({ entry }) => entry));
    return this.entries.filter((entry) => !used.has(entry));
  }

  /** The entries that bear the control's name. */
  namesakes(control, entries = this.entries) {
    const names = [...control.names, ...this.aliases.get(likenessOf(control)) ?? []];
    const line = lineOf(control.node);
    const isInPlace = (entry) => entry.line === undefined ? line >= 0 || !isForEveryRow(entry) : entry.line === line;
    const isCalledSo = ({ name, label = "", value = "" }) =>
      name && name === control.node.attributes.name ||
      [label, label + value, value + label].some((said) => names.some((seen) => isSameName(said, seen)));
    return entries.filter((entry) => isInPlace(entry) && isCalledSo(entry));
  }

  wayTo(control, entry) {
    const line = isForEveryRow(entry) ? lineOf(control.node) : entry.line;
    return { tool: "click_button", entry, address: { ...entry.address, line } };
  }

  /** An entry stands for one control, or for one in each row, and for their twins with the same target. */
  pair() {
    const spare = new Set(this.spare);
    const used = new Set(this.ways.values().map(({ address }) => JSON.stringify(address)));
    for (const control of this.missed) {
      const namesakes = this.namesakes(control);
      const twin = targetOf(control) &&
        this.controls.find((other) => this.ways.get(other)?.entry && haveSameTarget(control, other));
      const way = this.ways.get(twin) ?? namesakes.filter((entry) => spare.has(entry) || isForEveryRow(entry))
        .map((entry) => this.wayTo(control, entry)).find(({ address }) => !used.has(JSON.stringify(address)));
      if (!way) continue;
      this.ways.set(control, way);
      spare.delete(way.entry);
      used.add(JSON.stringify(way.address));
    }
  }

  /** An input of no Odoo field. The radios of a group are one input, whose options name them. */
  #pairInput(control, inputs) {
    const { name, id } = control.node.attributes;
    const isCalled = (said) => said && control.names.some((seen) => isSameName(String(said), seen));
    const hasOption = ({ options = {} }) =>
      (control.role === "radio" || control.node.tag === "select") && Object.values(options).some(isCalled);
    const isIt = (input) => input.name && [name, id].includes(input.name) || [input.name, input.label].some(isCalled);
    const index = inputs.findIndex((input) => hasOption(input) || isIt(input));
    if (index < 0) return;
    if (control.role !== "radio") inputs.splice(index, 1);
    this.ways.set(control, { tool: "set_field" });
  }
}
