// Has the product click its own names, with the click caught, to learn where they lead.
import { haveSameTarget, isForEveryRow, likenessOf } from "./controls.ts";
import { lineOf } from "./own_tools.ts";
import { trapped } from "./trap.ts";

/** On one screen: how many unknown names are tried in vain, and how many twins of a sampled control. */
const MOST_UNKNOWN = 12;
const MOST_TWINS = 30;

export class Clicks {
  /** By likeness of a control: the labels that have led to one. */
  aliases = new Map();
  /** Labels that were tried, each with the likenesses that were unpaired then. */
  #tried = new Set();

  constructor(hands) {
    this.hands = hands;
  }

  /** The control that click_button hits, or words for what happened instead. */
  async #follow({ devtools, sight }, address) {
    const { hit, result } = await trapped(
      devtools,
      () => this.hands.call("click_button", { ...address, timeout: 5_000 }),
      /^More$/i.test(address.name),
    );
    if (!hit) {
      return { instead: `no click: ${result.error?.code ?? "ok"}: ${result.error?.message.slice(0, 160) ?? ""}` };
    }
    const node = sight.layer.all().find(({ id }) => id === hit);
    const controlAt = (node) => sight.controls.find((control) => control.node === node);
    // A label passes its click on to its input.
    const input = node?.closest(({ tag }) => tag === "label")?.attributes.for;
    const control = input && sight.controls.find(({ node }) => node.attributes.id === input) ||
      controlAt(node?.closest(controlAt));
    return { control, instead: `hit ${control ? likenessOf(control) : node?.tag ?? "a node that came later"}` };
  }

  /** An entry for several rows need not be in all, so it is tried in a row of each kind of control that is unpaired. */
  async #controlOf(screen, pairing, entry) {
    const firsts = [...Map.groupBy(pairing.missed, likenessOf).values()].map(([{ node }]) => lineOf(node));
    const lines = isForEveryRow(entry) ? new Set(firsts.filter((line) => line >= 0)) : [entry.line];
    for (const line of lines) {
      const { control } = await this.#follow(screen, { ...entry.address, line });
      if (control) return control;
    }
  }

  /** Pairs controls that the reading calls by a name of its own making, such as icons, by clicking the spare names. */
  async identify(screen, pairing) {
    const clicked = new Set();
    for (let inVain = 0; inVain < MOST_UNKNOWN;) {
      const { missed } = pairing;
      const unpaired = [...new Set(missed.map(likenessOf))];
      const keysOf = ({ name, label, nth }) => unpaired.map((likeness) => `${name} ${label} ${nth} ${likeness}`);
      const isKnown = (entry) => pairing.controls.some((control) => pairing.namesakes(control, [entry]).length);
      const untried = pairing.spare.filter((entry) =>
        !clicked.has(entry) && keysOf(entry).some((key) => !this.#tried.has(key))
      );
      // A control may also have been named after another that stands beside it.
      const entry = untried.find((entry) => !isKnown(entry)) ??
        untried.find((entry) => entry.nth !== undefined || entry.kind === "line") ?? untried[0];
      if (!entry) return;
      clicked.add(entry);
      const control = await this.#controlOf(screen, pairing, entry);
      if (control && !pairing.ways.has(control)) {
        const likeness = likenessOf(control);
        this.aliases.set(likeness, [...this.aliases.get(likeness) ?? [], entry.label ?? entry.name]);
        pairing.ways.set(control, pairing.wayTo(control, entry));
      } else if (control && pairing.ways.get(control).entry && !isForEveryRow(entry)) {
        // It was paired by its likeness alone, with an entry that is then free for another.
        pairing.ways.set(control, pairing.wayTo(control, entry));
        this.aliases.set(likenessOf(control), [...this.aliases.get(likenessOf(control)) ?? [], entry.label]);
      }
      pairing.pair();
      if (pairing.missed.length < missed.length) continue;
      inVain++;
      for (const key of keysOf(entry)) this.#tried.add(key);
    }
  }

  /** Says what happened instead, unless the control's name leads to it. The reading may count twins in another order. */
  async check(screen, pairing, control) {
    const { entry } = pairing.ways.get(control);
    let instead;
    for (const twin of [...new Set([entry, ...pairing.namesakes(control)])].slice(0, MOST_TWINS)) {
      const { address } = pairing.wayTo(control, twin);
      const outcome = await this.#follow(screen, address);
      if (outcome.control && haveSameTarget(control, outcome.control)) return undefined;
      instead ??= `${JSON.stringify(address)}: ${outcome.instead}`;
    }
    return instead;
  }
}
