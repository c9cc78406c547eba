/** Which control a name stands for, among the profile's own buttons and those that the general reader adds. */
import type { Button } from "../../../profiles/profile.ts";
import { allNamed, bestTier, fold } from "../../core/matching.ts";
import type { Handle, Seen } from "../../page/protocol.ts";

export type Clickable = Seen<Button> & { el?: Handle };

export interface Controls {
  own: Clickable[];
  /** All that the general reader has found. Where that is a button of the profile's, it only adds names to it. */
  general: Clickable[];
}

export interface Address {
  name: string;
  line?: number;
  /** Counts from 0 among all the controls of that name, the profile's own first. */
  nth?: number;
}

/** Controls with the same key do the same. */
const keyOf = ({ effect, name, label, line, el }: Clickable): string =>
  effect ?? (name ? JSON.stringify([name, label, line]) : el?.$el ?? label);

function withoutRepeats(controls: Clickable[], key: (control: Clickable) => string = keyOf): Clickable[] {
  return [...Map.groupBy(controls, key).values()].map(([first]) => first);
}

function namedIn(controls: Clickable[], { name, line }: Address): Clickable[] {
  return allNamed(name, controls.filter((control) => line === undefined || control.line === line));
}

export function namesakes({ own, general }: Controls, address: Address): Clickable[] {
  const byElement = new Map(own.map((button) => [button.el?.$el, button]));
  const added = namedIn(general, address).map((control) => byElement.get(control.el?.$el) ?? control);
  return [...new Set([...namedIn(own, address), ...added])];
}

/**
 * The controls that an address may mean: one, if it is clear. The profile's own go before the others, and those of the
 * screen itself before those in rows, tabs and the top bar.
 */
export function matching(controls: Controls, address: Address): Clickable[] {
  const { nth } = address;
  if (nth !== undefined) return namesakes(controls, address).slice(nth, nth + 1);
  const own = namedIn(controls.own, address);
  const best = bestTier(
    own.length ? own : namesakes(controls, address),
    ({ kind, disabled }) => !disabled && kind === "header",
    ({ kind, disabled }) => !disabled && !["line", "tab", "link", "bar"].includes(kind),
    ({ kind, disabled }) => !disabled && kind !== "bar",
    ({ disabled }) => !disabled,
    () => true,
  );
  const [first] = best;
  const areAlike = best.every(({ name, label, line }) =>
    name && name === first.name && label === first.label && line === first.line
  );
  return areAlike ? best.slice(0, 1) : withoutRepeats(best);
}

/** A control as results list it. `nth` is set where its name alone leads elsewhere, and `line` where one row has it. */
export interface Listed extends Pick<Address, "line" | "nth"> {
  control: Clickable;
}

/** Every control once: twins that do the same are one, and so is a control that stands in several rows. */
export function listControls(controls: Controls): Listed[] {
  const { own, general } = controls;
  const bearers = new Map<string, Controls>();
  for (const part of ["own", "general"] as const) {
    for (const control of controls[part]) {
      for (const name of new Set([control.name, control.label, ...control.aliases ?? []].map(fold))) {
        for (const key of new Set([`${name}\n`, `${name}\n${control.line ?? ""}`])) {
          if (!bearers.has(key)) bearers.set(key, { own: [], general: [] });
          bearers.get(key)![part].push(control);
        }
      }
    }
  }
  const ownByElement = new Map(own.map((button) => [button.el?.$el, button]));
  const lookups = new Map<string, { meant?: string; places: Map<Clickable, number> }>();
  /** What a name means by itself, and the `nth` of each control that has it. Kept, since twins share it. */
  const lookUp = (name: string, line?: number) => {
    const key = `${name}\n${line ?? ""}`;
    if (!lookups.has(key)) {
      const near = bearers.get(`${fold(name)}\n${line ?? ""}`)!;
      const pool = { own: near.own, general: near.general };
      const [only, ...others] = matching(pool, { name, line });
      const twins = namesakes(pool, { name, line }).map((twin) => ownByElement.get(twin.el?.$el) ?? twin);
      const meant = others.length ? undefined : keyOf(twins.find(({ el }) => el?.$el === only.el?.$el) ?? only);
      lookups.set(key, { meant, places: new Map(twins.map((twin, nth) => [twin, nth])) });
    }
    return lookups.get(key)!;
  };
  const all = [...own, ...general.filter(({ el }) => !ownByElement.has(el?.$el))];
  const listed = withoutRepeats(all, (control) => `${control.label}\n${keyOf(control)}`).map((control): Listed => {
    const { line } = control;
    const names = [control.name, control.label].filter(Boolean);
    const isClear = names.some((name) => lookUp(name, line).meant === keyOf(control));
    const places = names.map((name) => lookUp(name, line).places.get(control));
    return { control, line, nth: isClear ? undefined : places.find((nth) => nth !== undefined) };
  });
  const alike = Map.groupBy(
    listed,
    ({ control: { name, label, kind }, nth }) => JSON.stringify([name, label, nth, kind === "line", kind === "tab"]),
  );
  return [...alike.values()].map(([first, ...others]) => others.length ? { ...first, line: undefined } : first);
}
