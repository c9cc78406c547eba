/** What a request to Odoo would delete, as far as can be told before it is sent. */
import { createHash } from "node:crypto";
import { MODULES } from "../../../../profiles/data.ts";
import {
  activeRecords,
  addsModules,
  codeDeletes,
  DELETING_ACTIONS,
  type DeletingRoute,
  holdsCode,
  lineChanges,
  mayDelete,
  MERGES_IF,
  moduleOfSetting,
  savesSettings,
  SERVER_ACTIONS,
  valuesIn,
} from "../../../../profiles/deleting.ts";
import { isReading } from "../../../../profiles/reading.ts";
import { isSave, isUnlink, type OrmCall, ROUTES } from "../../../../profiles/wire.ts";
import type { NamedRecord } from "../../../core/cards.ts";
import { failedWith, Failure } from "../../../core/failure.ts";
import { readModules } from "../../client/modules.ts";
import { isX2many, nameOf, type Orm, unlessDenied } from "../../client/orm.ts";
import { counted, describeChange, describeDeletion, type Description, MOST_NAMED } from "./operations.ts";
import type { Operation } from "./store.ts";

export interface Deletion {
  operation: Operation;
  /** The records that it deletes or works on, as far as they are known. */
  targets: Target[];
  describe(): Promise<Description>;
  /** The call that deletes, unless it is a route of its own. */
  call?: OrmCall;
  /** Set where it deletes nothing, and only waits if a person has just refused it. */
  keepsData?: boolean;
}

interface Target {
  model: string;
  ids: number[];
}

const DEEPEST = 10;

/** Odoo also accepts an id that is given as a string. */
const idsIn = (value: unknown): number[] =>
  [value].flat().filter((id) => typeof id === "number" || typeof id === "string").map(Number).filter(Number.isInteger);

/** `action_mass_deletion` as "mass deletion". */
const plain = (method: string): string => method.replace(/^(action|button)_/, "").replaceAll("_", " ");

const sendingOf = (request: unknown): Operation => (
  { kind: "send", digest: createHash("sha256").update(JSON.stringify(request)).digest("hex") }
);

export function deletionOf(orm: Orm, model: string, given: number[], reason?: string): Deletion {
  const ids = [...new Set(given)].sort((a, b) => a - b);
  return {
    operation: { kind: "delete", model, ids },
    targets: [{ model, ids }],
    describe: async () => ({ ...await describeDeletion(orm, model, ids), reason }),
  };
}

function sending(orm: Orm, request: unknown, targets: Target[], summary: () => Promise<string> | string): Deletion {
  const namesOf = async ({ model, ids }: Target): Promise<NamedRecord[]> => {
    const first = ids.slice(0, MOST_NAMED);
    const rows = new Map(
      (await unlessDenied(orm.quiet.rows(model, first, ["display_name"])))?.map((row) => [row.id, row]),
    );
    return first.map((id) => ({ model, id, name: nameOf(rows.get(id) ?? { id }) }));
  };
  return {
    operation: sendingOf(request),
    targets,
    describe: async () => ({
      summary: await summary(),
      model: targets[0]?.model ?? "",
      records: (await Promise.all(targets.filter(({ ids }) => ids.length).map(namesOf))).flat().slice(0, MOST_NAMED),
      count: targets.reduce((count, { ids }) => count + ids.length, 0),
      also: [],
    }),
  };
}

/** Something that may delete, run on the records of `target`. */
function running(orm: Orm, request: unknown, name: string, target?: Target): Deletion {
  return sending(orm, request, target ? [target] : [], async () => {
    const on = target?.ids.length ? ` on ${await counted(orm, target.ids.length, target.model)}` : "";
    return `Run "${name}"${on}, which may delete data`;
  });
}

/** The modules that saving these settings uninstalls. */
async function uninstalling(orm: Orm, { model, ids }: Target): Promise<Deletion | undefined> {
  const fields = [...(await orm.fields(model)).keys()].filter(moduleOfSetting);
  const [settings] = fields.length && orm.capabilities.settingsUninstall ? await orm.read(model, ids, fields) : [];
  if (!settings) return undefined;
  const unticked = fields.filter((name) => !Number(settings[name])).map(moduleOfSetting);
  const all = await readModules(orm);
  const leaving = all.filter(({ name, state }) => unticked.includes(name) && /^(installed|to upgrade)$/.test(state));
  const names = leaving.map(({ name }) => name);
  if (!names.length) return undefined;
  return {
    // Each save makes a new record of the settings, so its id is no part of what is approved.
    operation: sendingOf([model, names]),
    targets: [{ model: MODULES.model, ids: leaving.map(({ id }) => id) }],
    describe: async () => ({
      ...await describeChange(orm, "uninstall", names, all),
      summary: `Save the settings, which uninstalls ${leaving.map(({ label }) => label).join(", ")}`,
    }),
  };
}

/** The lines that writing `values` deletes. A write to lines that hold Python counts too: that can delete anything. */
async function* droppedLines(orm: Orm, { model, ids }: Target, values: object, depth = 0): AsyncGenerator<Target> {
  if (depth > DEEPEST) throw new Failure("too_large", `Lines may be nested ${DEEPEST} deep.`);
  for (const [name, value] of Object.entries(values)) {
    const field = !value || Array.isArray(value) ? (await orm.fields(model)).get(name) : undefined;
    if (!field?.relation || !isX2many(field)) continue;
    const { deleted, removed, kept, written } = lineChanges(value);
    const owns = field.type === "one2many";
    const held = owns && kept && ids.length ? await orm.rows(model, ids, [name]) : [];
    const stays = new Set(kept);
    const replaced = held.flatMap((row) => idsIn(row[name])).filter((id) => !stays.has(id));
    const dropped = [...deleted, ...owns ? removed : [], ...replaced];
    const lines = field.relation;
    if (dropped.length || (written.length && holdsCode(lines))) yield { model: lines, ids: dropped };
    for (const line of written) yield* droppedLines(orm, { model: lines, ids: idsIn(line.id) }, line.values, depth + 1);
  }
}

async function deletionByMethod(
  orm: Orm,
  call: OrmCall,
  request: unknown[],
  ids: number[],
): Promise<Deletion | undefined> {
  const { model, method, kwargs } = call;
  const domain = Object.hasOwn(MERGES_IF, model) && [["id", "in", ids], ...MERGES_IF[model]];
  if (domain && !await orm.call(model, "search_count", [domain])) return undefined;
  const active = activeRecords(kwargs?.context);
  // A wizard's own record tells a person nothing, and the same one can be run on other records.
  const isWizard = active && (domain || /wizard|merge|reset$/.test(model));
  return isWizard
    ? running(orm, [...request, active], plain(method), { model: active.model, ids: idsIn(active.ids) })
    : running(orm, request, plain(method), { model, ids });
}

export async function deletionInCall(orm: Orm, call: OrmCall): Promise<Deletion | undefined> {
  if (isReading(call)) return undefined;
  const { model, method, args, kwargs: { context: _, specification: __, ...named } = {} } = call;
  const given = [args[0] ?? named.ids].flat();
  const ids = idsIn(given);
  if (isUnlink(method)) {
    if (ids.length !== given.length) {
      throw new Failure("bad_argument", "unlink takes a list of ids in args.");
    }
    return ids.length ? deletionOf(orm, model, ids) : undefined;
  }
  const request = [model, method, args, named];
  if (mayDelete(call)) return await deletionByMethod(orm, call, request, ids);
  if (addsModules(call)) {
    const summary = async (): Promise<string> => `Run "${plain(method)}" on ${await counted(orm, ids.length, model)}`;
    return { ...sending(orm, request, [{ model, ids }], summary), keepsData: true };
  }
  if (savesSettings(call)) return await uninstalling(orm, { model, ids });
  const found: Target[] = holdsCode(model) ? [{ model, ids }] : [];
  for (const values of valuesIn(call)) found.push(...await Array.fromAsync(droppedLines(orm, { model, ids }, values)));
  const targets = [...Map.groupBy(found, ({ model }) => model)]
    .map(([model, parts]) => ({ model, ids: [...new Set(parts.flatMap(({ ids }) => ids))] }));
  if (!targets.length) return undefined;
  return sending(orm, request, targets, async () => {
    const effects = await Promise.all(
      targets.map(async ({ model, ids }) =>
        holdsCode(model) ? "changes or runs code on the server" : `deletes ${await counted(orm, ids.length, model)}`
      ),
    );
    const act = isSave(call) ? "Save" : `Run "${plain(method)}" on`;
    return `${act} ${await counted(orm, ids.length || 1, model)}, which ${effects.join(" and ")}`;
  });
}

export function deletionInRoute(
  orm: Orm,
  path: string,
  { records, when }: DeletingRoute,
  { context: _, csrf_token: __, ...params }: Record<string, unknown>,
): Deletion | undefined {
  if (when && !when(params)) return undefined;
  if (!records) return running(orm, [path, params], path);
  const [model, ids] = [records[0], idsIn(params[records[1]])];
  const summary = async (): Promise<string> => `Delete ${await counted(orm, ids.length, model)}`;
  return sending(orm, [path, params[records[1]]], [{ model, ids }], summary);
}

/** Whether the code of these server actions, or of those that they run, deletes. Few users may read it. */
async function actionsDelete(orm: Orm, first: number): Promise<boolean> {
  const ids = new Set([first]);
  for (const id of ids) {
    const fields = ["state", "code", "child_ids"];
    const [action] = await unlessDenied(orm.read(SERVER_ACTIONS.model, [id], fields)) ?? [];
    if (action?.state === "code" && codeDeletes(String(action.code))) return true;
    for (const child of idsIn(action?.child_ids)) ids.add(child);
  }
  return false;
}

interface Action {
  id: number;
  type: string;
  name: string;
  xml_id?: string;
  path?: string | false;
}

/** The action with that id or path, if there is one. Any user may load it. */
function loadAction({ login, deadline }: Orm, action_id: unknown): Promise<Action | undefined> {
  return login.rpc.post<Action>(ROUTES.action, { action_id }, deadline.signal).catch((error) => {
    if (!failedWith(error, "odoo_error")) throw error;
    return undefined;
  });
}

/** For the server actions that a menu, a button or an address runs. */
export async function deletionInActions(
  orm: Orm,
  path: string,
  { action_id, actions, context }: Record<string, unknown>,
): Promise<Deletion | undefined> {
  const isRun = path === SERVER_ACTIONS.route;
  const given = isRun ? [action_id] : [actions].flat().flatMap((crumb) => Object(crumb).action ?? []);
  for (const named of given) {
    const action = await loadAction(orm, named);
    if (!isRun && !(action?.type === SERVER_ACTIONS.model && action.path)) continue;
    const id = action?.id ?? Number(named);
    if (!DELETING_ACTIONS.includes(action?.xml_id ?? "") && !await actionsDelete(orm, id)) continue;
    const active = activeRecords(context);
    const target = active && { model: active.model, ids: idsIn(active.ids) };
    return running(orm, [path, given, active], action?.name ?? `server action ${id}`, target);
  }
}
