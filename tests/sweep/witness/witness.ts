// Judges the product's reading of a screen by what the browser itself says of it. It uses no code of the product.
import { eventually, Hands } from "../../support/hands.ts";
import { readScreen } from "../reading.ts";
import { Clicks } from "./clicks.ts";
import { kindOf, likenessOf, Pairing } from "./controls.ts";
import { DevTools } from "./devtools.ts";
import { Replies } from "./replies.ts";
import { lackOfRows } from "./rows.ts";
import { look, viewOfSwitch, visibleTexts } from "./sight.ts";
import { missedTexts } from "./text.ts";

const wordsOf = (texts) => texts.map(({ text }) => text).join("\n");

export class Witness {
  #devtools;
  #replies;

  /** Starts the product, as `hands`, on a browser profile by which the witness finds that browser. */
  static async start({ args = [], ...options } = {}) {
    const profile = await Deno.makeTempDir();
    return new Witness(await Hands.start({ ...options, args: [...args, "--user-data-dir", profile] }), profile);
  }

  constructor(hands, profile) {
    Object.assign(this, { hands, profile, clicks: new Clicks(hands) });
  }

  /** To be called before the step that leads to a screen, so that the replies for it are heard. */
  async listen() {
    if (!this.#devtools?.address) {
      await this.hands.ok("get_elements", { include: ["pager"] });
      this.#devtools = await DevTools.open(await DevTools.addressOf(this.profile));
      this.#replies = await Replies.listen(this.#devtools);
    }
    this.#replies.forget();
  }

  /** Looks and reads. Where text is missed and the screen has changed meanwhile, it does both once more. */
  async #compare(read, mayRepeat = true) {
    const sight = await look(this.#devtools);
    const reading = await read(this.hands);
    const missed = missedTexts(sight.texts, reading);
    const hasChanged = mayRepeat && missed.length &&
      wordsOf(await visibleTexts(this.#devtools)) !== wordsOf(sight.texts);
    return hasChanged ? this.#compare(read, false) : { sight, reading, missed };
  }

  /** Draws by kind first, so that the buttons of eighty rows do not crowd out the others. */
  async #sample(screen, pairing, count, dice) {
    const named = pairing.controls.filter((control) => pairing.ways.get(control)?.entry);
    const kinds = [...Map.groupBy(named, likenessOf).values()];
    const outcomes = [];
    while (outcomes.length < count && kinds.length) {
      const control = dice.pick(kinds.splice(kinds.indexOf(dice.pick(kinds)), 1)[0]);
      outcomes.push({ control, instead: await this.clicks.check(screen, pairing, control) });
    }
    return outcomes;
  }

  /**
   * The verdict on the screen that is open. `clicks` controls, drawn with `dice`, are clicked as a sample. With no
   * `dice` nothing is clicked at all, and a control that only a click could identify is a miss.
   */
  async judge({ clicks = 0, dice, read = readScreen } = {}) {
    await eventually("the server has answered the page", () => !this.#replies.arePending);
    const { sight, reading, missed } = await this.#compare(read);
    const { model, view_type, dialog } = reading.location;
    const sent = dialog || !view_type || view_type === "form" ? { records: 0 } : await this.#replies.sentFor(model);
    const screen = { devtools: this.#devtools, sight };
    const pairing = new Pairing(sight.controls, reading, this.clicks.aliases);
    if (dice) await this.clicks.identify(screen, pairing);
    const sample = dice ? await this.#sample(screen, pairing, clicks, dice) : [];
    const astray = sample.filter(({ instead }) => instead);
    for (const { control } of astray) pairing.ways.delete(control);
    const describe = ({ node, role, names }) => ({ kind: `${role} ${kindOf(node)}`, example: names[0]?.trim() ?? "" });
    const tools = Map.groupBy(pairing.ways.values(), ({ tool }) => tool);
    const switches = sight.layer.all().filter((node) => viewOfSwitch(node) && !node.has("active") && node.isVisible);
    return {
      location: reading.location,
      otherViews: [...new Set(switches.map(viewOfSwitch))],
      rows: { records: sent.records, given: reading.table.rows.length, lack: lackOfRows(sent, reading.table) },
      text: {
        seen: sight.texts.length,
        missed: missed.map(({ node, text }) => ({ kind: kindOf(node), example: text })),
      },
      controls: {
        seen: sight.controls.length,
        missed: pairing.missed.map(describe),
        byTool: Object.fromEntries(tools.entries().map(([tool, ways]) => [tool, ways.length])),
      },
      clicks: {
        seen: sample.length,
        missed: astray.map(({ control, instead }) => ({ ...describe(control), example: instead })),
      },
      closedFrames: sight.closedFrames.map(({ attributes }) => attributes.src ?? ""),
    };
  }

  async [Symbol.asyncDispose]() {
    await this.#devtools?.close();
    await this.hands[Symbol.asyncDispose]();
    // The browser may still be writing to its profile as it ends.
    await eventually(
      "the profile is removed",
      () => Deno.remove(this.profile, { recursive: true }).then(() => true, () => false),
    );
  }
}
