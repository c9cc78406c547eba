/** What can be asked of a person: how each operation is described, and how it is carried out, once. */
import { moduleMethod, MODULES } from "../../../../profiles/data.ts";
import type { NamedRecord } from "../../../core/cards.ts";
import { changeInWords } from "../../../core/change.ts";
import { failedWith, Failure, messageOf } from "../../../core/failure.ts";
import { capitalised } from "../../../core/values.ts";
import type { Login } from "../../client/login.ts";
import { goingWith, type Module, type ModuleAction, modulesNamed, readModules } from "../../client/modules.ts";
import type { Orm } from "../../client/orm.ts";
import type { Approval, ApprovalRequest, ApprovalStore } from "./store.ts";

export type Description = Pick<ApprovalRequest, "summary" | "model" | "records" | "count" | "also" | "reason">;

type Mask = (text: string) => string;

/** A request names this many of its records, and counts the rest. */
export const MOST_NAMED = 200;
/** How long an approved request may take. Odoo installs a module within one request. */
export const MODULES_MS = 900_000;

/** Such as "2 Contact records". A model's title is in the user's language, so it is not made plural itself. */
export async function counted(orm: Orm, count: number, model: string): Promise<string> {
  return `${count} ${await orm.titleOf(model)} record${count === 1 ? "" : "s"}`;
}

export function isFor({ odoo, db, uid }: ApprovalRequest, { rpc, account }: Login): boolean {
  return odoo === rpc.base && db === account.db && uid === account.uid;
}

/** @throws what would make the deletion fail, so that nobody is asked in vain. */
export async function describeDeletion(orm: Orm, model: string, ids: number[]): Promise<Description> {
  const records = await orm.named(model, ids.slice(0, MOST_NAMED));
  if (!await orm.send(orm.capabilities.access.hasRight(model, "unlink"))) {
    throw new Failure("forbidden", `Odoo does not let ${orm.login.account.login} delete records of ${model}.`);
  }
  return { summary: `Delete ${await counted(orm, ids.length, model)}`, model, records, count: ids.length, also: [] };
}

export async function describeChange(
  orm: Orm,
  change: ModuleAction,
  names: string[],
  all: Module[],
): Promise<Description> {
  const modules = modulesNamed(names, all);
  const { model } = MODULES;
  return {
    summary: `${capitalised(change)} ${modules.map(({ name }) => name).join(", ")}`,
    model,
    records: modules.map(({ id, name, label }): NamedRecord => ({ model, id, name: `${label} (${name})` })),
    count: modules.length,
    also: await goingWith(orm, change, modules, all),
  };
}

/**
 * Checks that the operation would still do only what was approved.
 * @returns the function that carries it out, reads the outcome back, and gives the lines for `changes`.
 */
async function prepare(orm: Orm, { operation, also, records }: Approval): Promise<() => Promise<string[]>> {
  if (operation.kind === "send") throw new Error("This approval is used by repeating the action.");
  if (operation.kind === "delete") {
    const { model, ids } = operation;
    const found = new Set((await orm.rows(model, ids, ["id"])).map(({ id }) => id));
    const lost = ids.filter((id) => !found.has(id));
    if (lost.length) {
      const names = lost.slice(0, 20).map((id) => `"${records.find((record) => record.id === id)?.name ?? `#${id}`}"`);
      throw new Failure("not_found", `${names.join(", ")}: gone, or out of this user's reach.`);
    }
    return async () => {
      await orm.call(model, "unlink", [ids]);
      const left = (await orm.rows(model, ids, ["id"])).map(({ id }) => id);
      if (!left.length) return [changeInWords({ kind: "deleted", model, ids })];
      throw new Failure("odoo_error", `Odoo gave no error, but ${model} ${left.join(", ")} still exists.`);
    };
  }
  const before = await readModules(orm);
  const modules = modulesNamed(operation.modules, before);
  const unseen = (await goingWith(orm, operation.kind, modules, before)).filter((name) => !also.includes(name));
  if (unseen.length) {
    throw new Failure("forbidden", `It would now also change ${unseen.join(", ")}.`);
  }
  return async () => {
    orm.deadline.renew(Math.max(orm.deadline.ms, MODULES_MS));
    await orm.call(MODULES.model, moduleMethod(operation.kind), [modules.map(({ id }) => id)]);
    const after = await readModules(orm);
    const wanted = operation.kind === "uninstall" ? "uninstalled" : "installed";
    const stuck = modulesNamed(operation.modules, after).find(({ state }) => state !== wanted);
    if (stuck) throw new Failure("odoo_error", `Odoo gave no error, but ${stuck.name} is ${stuck.state}.`);
    const states = new Map(before.map(({ name, state }) => [name, state]));
    const moved = after.filter(({ name, state }) => (states.get(name) ?? state) !== state);
    const upgraded = operation.kind === "upgrade" ? operation.modules.map((name) => `upgraded ${name}`) : [];
    return [...upgraded, ...moved.map(({ name, state }) => `${state} ${name}`)];
  };
}

/** @returns whether this process may run the approval. Only one ever may, and none after a no. */
const start = (store: ApprovalStore, id: string): boolean =>
  store.get(id)?.status === "approved" && store.write(id, "start", {});

/** Runs `work` unless somebody else has started this approval, and stores how it ended. */
export async function runOnce(
  store: ApprovalStore,
  id: string,
  work: () => Promise<string[]>,
  mask: Mask,
): Promise<Approval> {
  if (start(store, id)) {
    const outcome = await work().then((changes) => ({ changes }), (error) => {
      const code = error instanceof Failure ? error.code : "unsupported";
      return { changes: [], error: { code, message: mask(messageOf(error)) } };
    });
    store.write(id, "outcome", outcome);
  }
  return store.require(id);
}

/**
 * Carries out an approved deletion or change of modules, in the companies that it was asked in. One that is no longer
 * what the person saw fails for good. @throws where Odoo could not be asked, which leaves it approved.
 */
export async function carryOut(store: ApprovalStore, approval: Approval, user: Orm, mask: Mask): Promise<Approval> {
  const { id, context } = approval;
  if (!isFor(approval, user.login)) throw new Failure("forbidden", "This approval is for another database or user.");
  if (user.login.rpc.config.readOnly) throw new Failure("forbidden", "odoo-hands runs with --read-only.");
  const work = await prepare(user.withContext(context), approval).catch((error) => {
    if (!failedWith(error, "not_found", "bad_argument", "forbidden", "odoo_error")) throw error;
    const message = mask(`Nothing was done. ${error.message} Ask again for what is still wanted.`);
    if (start(store, id)) {
      store.write(id, "outcome", { changes: [], error: { code: error.code, message }, unsent: true });
    }
  });
  return work ? await runOnce(store, id, work, mask) : store.require(id);
}
