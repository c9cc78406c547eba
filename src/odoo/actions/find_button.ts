/** From the name that a click was asked for by to the one control that it means. */
import type { Button } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { allNamed, byNameOrLabel, nameAndLabel, type Named, theOne } from "../../core/matching.ts";
import { type Address, type Clickable, type Controls, matching, namesakes } from "../screen/controls.ts";
import { findInDropdowns } from "../screen/dropdowns.ts";
import type { Screen } from "../screen/screen.ts";

/** As many as the refusal lists. */
const MOST_TWINS = 10;

/** The profile's own buttons. The general reader is only asked where they do not settle what `address` means. */
export async function readControls(screen: Screen, layer: number, address: Address): Promise<Controls> {
  const own = (await screen.profile.buttons(layer)).items;
  const isSettled = address.nth === undefined && matching({ own, general: [] }, address).length === 1;
  return { own, general: isSettled ? [] : (await screen.page.read(layer)).controls };
}

async function ambiguous(screen: Screen, controls: Controls, address: Address, matches: Clickable[]): Promise<never> {
  const [twins, first] = [namesakes(controls, address), matches.slice(0, MOST_TWINS)];
  const near = await screen.page.neighbours(first.map(({ el, label }) => ({ el, label })));
  const show = (twin: Clickable): string => {
    const isAloneInRow = twin.line !== undefined && twins.filter(({ line }) => line === twin.line).length === 1;
    if (isAloneInRow) return `${nameAndLabel(twin)}, line ${twin.line}`;
    const beside = near[first.indexOf(twin)];
    return `${nameAndLabel(twin)}, nth ${twins.indexOf(twin)}${beside ? `, near "${beside}"` : ""}`;
  };
  const naming = byNameOrLabel("button", "Use its name or label, with line for one in a row, or nth.");
  return theOne<Clickable>(address.name, matches, [], { ...naming, show }) as never;
}

async function missing(screen: Screen, controls: Controls, address: Address, seen: Named[]): Promise<never> {
  const { name, nth } = address;
  const count = namesakes(controls, address).length;
  if (count) throw new Failure("not_found", `"${name}" has no nth ${nth}: there are ${count}, counted from 0.`);
  for (let layer = 0; layer < screen.layer; layer++) {
    if (allNamed(name, (await screen.profile.buttons(layer)).items).length) screen.requireOnTop(layer);
  }
  return theOne<never>(name, [], [...seen, ...controls.general] as never[], byNameOrLabel("button"));
}

/**
 * A button of the profile's that lies in a closed dropdown goes before a namesake that only the general reader has,
 * unless that is in the content, where opening a dropdown might close it. `stages` are offered if nothing fits.
 */
export async function findButton(screen: Screen, address: Address, stages: Named[]): Promise<Clickable> {
  const { layer } = screen;
  const readMenu = () => screen.profile.buttons(layer);
  let controls = await readControls(screen, layer, address);
  let matches = matching(controls, address);
  let seen: Named[] = controls.own;
  const isThere = matches.some((match) => controls.own.includes(match) || match.place === "content");
  const mayBeFolded = !matches.length ||
    ((await readMenu()).dropdowns.some(({ label }) => label) && !await screen.profile.hasOpenMenu());
  if (!isThere && address.nth === undefined && mayBeFolded) {
    ({ seen } = await findInDropdowns<Button>(screen, readMenu, (own) => matching({ own, general: [] }, address)));
    const { general } = controls;
    controls = await readControls(screen, layer, address);
    matches = matching(controls, address);
    seen = [...seen, ...general];
  }
  if (!matches.length) return await missing(screen, controls, address, [...seen, ...stages]);
  return matches.length === 1 ? matches[0] : await ambiguous(screen, controls, address, matches);
}
