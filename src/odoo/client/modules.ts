/** Odoo's modules, and which of them a change takes along. */
import { MODULES } from "../../../profiles/data.ts";
import { Failure } from "../../core/failure.ts";
import { pickNamed } from "../../core/matching.ts";
import { type Data, terse } from "../../core/result.ts";
import type { Orm } from "./orm.ts";

export const MODULE_ACTIONS = ["install", "upgrade", "uninstall"] as const;
export type ModuleAction = typeof MODULE_ACTIONS[number];

export interface Module {
  id: number;
  name: string;
  label: string;
  state: string;
  version?: string;
  isApp: boolean;
}

interface ModuleRow extends Pick<Module, "id" | "name" | "state"> {
  shortdesc: string;
  latest_version: string | false;
  application: boolean;
}

const isInstalled = ({ state }: Module): boolean => ["installed", "to upgrade", "to remove"].includes(state);

export async function readModules(orm: Orm): Promise<Module[]> {
  const fields = ["name", "shortdesc", "state", "latest_version", "application"];
  const rows = await orm.call<ModuleRow[]>(MODULES.model, "search_read", [[], fields], { order: "name" });
  return rows.map(({ id, name, shortdesc, state, latest_version, application }) => (
    { id, name, label: shortdesc, state, version: latest_version || undefined, isApp: application }
  ));
}

/** @throws `not_found` or `ambiguous` */
export const modulesNamed = (names: string[], all: Module[]): Module[] => [
  ...new Set(names.map((name) => pickNamed("module", name, all))),
];

/** The modules that are named; else the apps, and the names of the other installed modules. */
export async function listModules(orm: Orm, names: string[]): Promise<Data> {
  const all = await readModules(orm);
  const shown = names.length ? modulesNamed(names, all) : all.filter((module) => module.isApp && isInstalled(module));
  const namesOf = (wanted: (module: Module) => boolean): string[] => all.filter(wanted).map(({ name }) => name);
  return {
    modules: shown.map(({ name, label, state, version }) => terse({ name, label, state, version })),
    ...!names.length && {
      also_installed: namesOf((module) => !module.isApp && isInstalled(module)),
      installable_apps: namesOf(({ isApp, state }) => isApp && state === "uninstalled"),
    },
  };
}

/**
 * The other modules that Odoo changes too: what an install needs, what depends on the others, and what is already
 * scheduled. @throws `bad_argument` for a module that is not in the state for it.
 */
export async function goingWith(orm: Orm, change: ModuleAction, modules: Module[], all: Module[]): Promise<string[]> {
  const isFit = (module: Module): boolean =>
    change === "install" ? ["uninstalled", "to install"].includes(module.state) : isInstalled(module);
  const unfit = modules.find((module) => !isFit(module));
  if (unfit) throw new Failure("bad_argument", `Cannot ${change} ${unfit.name}: it is ${unfit.state}.`);
  type Need = { name: string; module_id: number | [number, string] };
  const needs = await orm.call<Need[]>(MODULES.dependencies, "search_read", [[], ["name", "module_id"]]);
  const byKey = new Map<unknown, Module>(all.flatMap((module) => [[module.id, module], [module.name, module]]));
  const edges = needs.map(({ name, module_id }) => [byKey.get([module_id].flat()[0]), byKey.get(name)]);
  const [from, to] = change === "install" ? [0, 1] : [1, 0];
  const leaving = Map.groupBy(edges, (edge) => edge[from]);
  const reached = new Set(modules);
  for (const module of reached) {
    for (const { [to]: next } of leaving.get(module) ?? []) if (next && isFit(next)) reached.add(next);
  }
  return all.filter((module) => !modules.includes(module) && (reached.has(module) || module.state.startsWith("to ")))
    .map((module) => reached.has(module) ? module.name : `${module.name} (${module.state})`);
}
