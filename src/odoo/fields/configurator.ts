/** The dialog that opens when a product with variants or options is picked. */
import type { Configurator, FieldRef } from "../../../profiles/profile.ts";
import { inWords } from "../../core/change.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { fold, pickNamed } from "../../core/matching.ts";
import type { Seen } from "../../page/protocol.ts";
import { shownValue } from "../screen/display.ts";
import { type Screen, stillThere } from "../screen/screen.ts";
import { fieldsOf } from "./locate.ts";

const labelled = <T extends { name: string }>(items: T[]) => items.map((item) => ({ ...item, label: item.name }));

const readConfigurator = async (screen: Screen): Promise<Seen<Configurator>> =>
  stillThere(await screen.profile.configurator(), "the product configurator");

async function pickValue(screen: Screen, attribute: string, wanted: unknown): Promise<void> {
  const find = async () => {
    const { attributes } = await readConfigurator(screen);
    const { name, values } = pickNamed("attribute", attribute, labelled(attributes));
    return pickNamed(`value of ${name}`, String(wanted), labelled(values));
  };
  const { selected, index, el } = await find();
  if (selected) return;
  if (index === undefined) await screen.click(`The value ${wanted}`, async () => (await find()).el);
  else await screen.choose(`The value ${wanted}`, el, index);
  if (!(await find()).selected) throw new Failure("readonly", `${attribute}: ${wanted} cannot be chosen.`);
}

function chosen({ attributes }: Seen<Configurator>): string {
  const selected = attributes.map(({ name, values }) => ({ name, values: values.filter(({ selected }) => selected) }));
  return selected.flatMap(({ name, values }) => values.length ? `${name}: ${values.map(({ name }) => name)}` : []).join(
    ", ",
  );
}

/** Odoo names the values of a variant in the line's product or in its description. */
async function checkVariant(screen: Screen, ref: FieldRef, { attributes }: Seen<Configurator>): Promise<void> {
  const fields = await fieldsOf(screen, ref);
  const variant = fields.find(({ twin, isBroaderTwin }) => twin && !isBroaderTwin);
  const said = fold(fields.map(({ value }) => shownValue(value, Infinity)).join("\n"));
  const picked = attributes.filter(({ values }) => values.length > 1).flatMap(({ values }) =>
    values.filter((v) => v.selected)
  );
  const lacking = picked.find(({ name }) => !said.includes(fold(name)));
  if (!variant || !lacking) return;
  const put = inWords(shownValue(variant.value));
  throw new Failure("invalid", `Odoo put ${put} on the line, which is not ${lacking.name}.`);
}

/** Confirms the configurator if one has opened, with `attributes` chosen and its defaults for the rest. */
export async function configure(
  screen: Screen,
  ref: FieldRef,
  attributes: Record<string, unknown> = {},
): Promise<void> {
  const { profile } = screen;
  if (screen.layer === ref.layer || !await profile.configurator()) {
    if (screen.layer > ref.layer || !Object.keys(attributes).length) return;
    throw new Failure("not_found", "Odoo offers no attributes to choose for this record. Give its name alone.");
  }
  try {
    for (const [attribute, values] of Object.entries(attributes)) {
      for (const value of [values].flat()) await pickValue(screen, attribute, value);
    }
    const state = await readConfigurator(screen);
    if (!state.possible) throw new Failure("not_found", `There is no variant with ${chosen(state)}.`);
    await screen.click("The configurator's Confirm button", async () => (await profile.configurator())?.confirm);
    await checkVariant(screen, ref, state);
    const how = Object.keys(attributes).length ? "chose" : "took the default";
    const outcome = chosen(state) ? `${how} ${chosen(state)}` : "added no optional product";
    screen.journal.note(`product configurator: ${outcome}`);
  } catch (error) {
    if (failedWith(error, "not_found", "ambiguous", "readonly")) {
      await screen.click("The configurator's Cancel button", async () => (await profile.configurator())?.cancel);
    }
    throw error;
  }
}
