/** What a request to Odoo would delete, as far as can be told before it is sent. */
import { createHash } from "node:crypto";
import { DELETING_ROUTES, holdsCode, lineChanges, soundsDestructive, valuesIn } from "../../../../profiles/deleting.ts";
import { isReading } from "../../../../profiles/reading.ts";
import type { OrmCall } from "../../../../profiles/wire.ts";
import type { NamedRecord } from "../../../core/cards.ts";
import { Failure } from "../../../core/failure.ts";
import { isX2many, nameOf, type Orm, unlessDenied } from "../../client/orm.ts";
import { counted, describeDeletion, type Description, MOST_NAMED } from "./operations.ts";
import type { Operation } from "./store.ts";

export interface Deletion {
  operation: Operation;
  describe(): Promise<Description>;
  /** The call that deletes, unless it is a route of its own. */
  call?: OrmCall;
}

interface Target {
  model: string;
  ids: number[];
}

const DEEPEST = 10;

/** Odoo also accepts an id that is given as a string. */
const idsIn = (value: unknown): number[] =>
  [value].flat().filter((id) => typeof id === "number" || typeof id === "string").map(Number).filter(Number.isInteger);

export function deletionOf(orm: Orm, model: string, given: number[], reason?: string): Deletion {
  const ids = [...new Set(given)].sort((a, b) => a - b);
  return {
    operation: { kind: "delete", model, ids },
    describe: async () => ({ ...await describeDeletion(orm, model, ids), reason }),
  };
}

function sending(orm: Orm, request: unknown, summary: string, targets: Target[]): Deletion {
  const namesOf = async ({ model, ids }: Target): Promise<NamedRecord[]> => {
    const first = ids.slice(0, MOST_NAMED);
    const rows = new Map(
      (await unlessDenied(orm.quiet.rows(model, first, ["display_name"])))?.map((row) => [row.id, row]),
    );
    return first.map((id) => ({ model, id, name: nameOf(rows.get(id) ?? { id }) }));
  };
  return {
    operation: { kind: "send", digest: createHash("sha256").update(JSON.stringify(request)).digest("hex") },
    describe: async () => ({
      summary,
      model: targets[0].model,
      records: (await Promise.all(targets.map(namesOf))).flat().slice(0, MOST_NAMED),
      count: targets.reduce((count, { ids }) => count + ids.length, 0),
      also: [],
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

export async function deletionInCall(orm: Orm, call: OrmCall): Promise<Deletion | undefined> {
  if (isReading(call)) return undefined;
  const { model, method, args, kwargs: { context: _, specification: __, ...named } = {} } = call;
  const given = [args[0] ?? named.ids].flat();
  const ids = idsIn(given);
  if (method === "unlink") {
    if (ids.length !== given.length) {
      throw new Failure("bad_argument", "unlink takes a list of ids in args.");
    }
    return ids.length ? deletionOf(orm, model, ids) : undefined;
  }
  const request = [model, method, args, named];
  const act = `Call ${model}.${method}`;
  if (soundsDestructive(call)) return sending(orm, request, `${act}, which may delete data`, [{ model, ids }]);
  const found: Target[] = holdsCode(model) ? [{ model, ids }] : [];
  for (const values of valuesIn(call)) found.push(...await Array.fromAsync(droppedLines(orm, { model, ids }, values)));
  const targets = [...Map.groupBy(found, ({ model }) => model)]
    .map(([model, parts]) => ({ model, ids: [...new Set(parts.flatMap(({ ids }) => ids))] }));
  const effects = targets.map(({ model, ids }) =>
    holdsCode(model) ? "changes or runs code on the server" : `deletes ${counted(ids.length, model)}`
  );
  return targets.length ? sending(orm, request, `${act}, which ${effects.join(" and ")}`, targets) : undefined;
}

export function deletionInRoute(orm: Orm, path: string, params: Record<string, unknown>): Deletion {
  const { model, parameter } = DELETING_ROUTES[path];
  const ids = idsIn(params[parameter]);
  return sending(orm, [path, params[parameter]], `Delete ${counted(ids.length, model)}`, [{ model, ids }]);
}
