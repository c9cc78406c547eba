/** The models in which a change can be looked for: those that are no wizard, and stamp their records. */
import { UNLISTED, WIZARD_FLAGS } from "../../../../profiles/trace.ts";
import { inParallel } from "../../../core/parallel.ts";
import type { Login } from "../../client/login.ts";
import type { FieldInfo, Orm } from "../../client/orm.ts";

/** More requests at a time gain nothing on a threaded Odoo, and would take all the workers of another. */
export const AT_A_TIME = 4;

/** Odoo's own list. From 15 on only an administrator may read it. */
async function listed(orm: Orm): Promise<string[] | undefined> {
  const flags = await orm.fields("ir.model");
  const isWizard = WIZARD_FLAGS.find((name) => flags.has(name));
  const isStored = (await orm.fields("ir.model.fields")).has("store") ? [["store", "=", true]] : [];
  const [stamped, wizards] = await Promise.all([
    orm.searchPresent("ir.model.fields", [["name", "=", "write_date"], ...isStored], ["model"]),
    orm.searchPresent("ir.model", [[isWizard, "=", true]], ["model"]),
  ]);
  const left = new Set(wizards?.map(({ model }) => model));
  return stamped?.map(({ model }) => String(model)).filter((model) => !left.has(model));
}

/** Those that Odoo offers this user in a selector, and all that relations lead to from them and from `seeds`. */
async function related(orm: Orm, seeds: string[]): Promise<string[]> {
  const offered = await orm.attempt<{ model: string }[]>({
    model: "ir.model",
    method: "get_available_models",
    args: [],
  });
  const isComplete = Array.isArray(offered);
  const seen = new Set(isComplete ? offered.map(({ model }) => model) : [...seeds, "res.partner", "mail.message"]);
  const stamped: string[] = [];
  for (let next = [...seen]; next.length;) {
    const known = seen.size;
    await inParallel(next, AT_A_TIME, async (model) => {
      const args = [isComplete ? ["write_date"] : [], ["relation", "store"]];
      const fields = await orm.attempt<Record<string, FieldInfo>>({ model, method: "fields_get", args });
      orm.deadline.renew();
      if (fields instanceof Error) return;
      if (fields.write_date?.store) stamped.push(model);
      for (const { relation } of Object.values(fields)) if (relation) seen.add(relation);
    });
    next = [...seen].slice(known);
  }
  return stamped;
}

const relatedOf = new WeakMap<Login, string[]>();

/** `isWhole` tells whether these are all that the database has. */
export async function stampedModels(orm: Orm, seeds: string[]): Promise<{ models: string[]; isWhole: boolean }> {
  const all = await listed(orm);
  if (!all && !relatedOf.has(orm.login)) relatedOf.set(orm.login, await related(orm, seeds));
  const models = all ?? relatedOf.get(orm.login) ?? [];
  return { models: [...new Set(models)].filter((model) => !UNLISTED.test(model)), isWhole: Boolean(all) };
}
