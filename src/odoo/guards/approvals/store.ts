/**
 * Approvals on disk, shared by every odoo-hands of this user. Each is a folder whose files are written once and never
 * changed: `request`, `decision`, `start` and `outcome`. Whoever creates a file first has decided, or may run it. A no
 * that comes after a yes creates `start` itself, so that nobody else can.
 */
import { linkSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { ApprovalStatus } from "../../../core/cards.ts";
import { CODES, Failure, messageOf, unlessThrows } from "../../../core/failure.ts";
import { MODULE_ACTIONS } from "../../client/modules.ts";

const FORMAT = 1;

const OPERATION = z.union([
  z.object({ kind: z.literal("delete"), model: z.string(), ids: z.array(z.int()) }),
  z.object({ kind: z.enum(MODULE_ACTIONS), modules: z.array(z.string()) }),
  /** Permission to send one request. Only its digest is stored, since its values may hold a password. */
  z.object({ kind: z.literal("send"), digest: z.string() }),
]);

const ROUTE = z.enum(["elicitation", "card", "terminal"]);

const PARTS = {
  request: z.object({
    operation: OPERATION,
    odoo: z.string(),
    db: z.string(),
    uid: z.int(),
    login: z.string(),
    context: z.record(z.string(), z.unknown()),
    summary: z.string(),
    model: z.string(),
    records: z.array(z.object({ model: z.string(), id: z.int(), name: z.string() })),
    count: z.int(),
    also: z.array(z.string()),
    reason: z.string().optional(),
    expires: z.iso.datetime(),
    token: z.string(),
  }),
  decision: z.object({ approve: z.boolean(), by: ROUTE }),
  start: z.object({ rejected_by: ROUTE.optional() }),
  outcome: z.object({
    changes: z.array(z.string()),
    error: z.object({ code: z.enum(CODES), message: z.string() }).optional(),
    /** Set where it failed before anything was sent to Odoo. */
    unsent: z.boolean().optional(),
  }),
};

type Parts = { [Name in keyof typeof PARTS]: z.output<typeof PARTS[Name]> };
export type Operation = z.output<typeof OPERATION>;
export type ApprovalRequest = Parts["request"];
export type Route = z.output<typeof ROUTE>;

export interface Approval extends ApprovalRequest, Partial<Pick<Parts, "decision" | "outcome">> {
  id: string;
  status: ApprovalStatus;
}

/** Whether it may still run. */
export const isOpen = ({ status }: Approval): boolean => status === "pending" || status === "approved";

/** The errors that mean that nothing was done. After any other, Odoo may have done it all the same. */
const REFUSALS: unknown[] = ["odoo_error", "login_failed", "forbidden"];

function statusOf({ request, decision, start, outcome }: Pick<Parts, "request"> & Partial<Parts>): ApprovalStatus {
  if (decision?.approve === false || start?.rejected_by) return "rejected";
  if (!start) return Date.now() >= Date.parse(request.expires) ? "expired" : decision ? "approved" : "pending";
  if (outcome && !outcome.error) return "done";
  return outcome?.unsent || REFUSALS.includes(outcome?.error?.code) ? "failed" : "unknown";
}

/** Whether it would delete or change one of these records. */
export function concerns({ operation, records }: ApprovalRequest, model: string, ids: number[]): boolean {
  const given = new Set(ids);
  return operation.kind === "delete"
    ? operation.model === model && operation.ids.some((id) => given.has(id))
    : records.some((record) => record.model === model && given.has(record.id));
}

/** Whether `other` would do some of what `request` asks for, whichever user asked. */
function overlaps(request: ApprovalRequest, other: ApprovalRequest): boolean {
  if (request.odoo !== other.odoo || request.db !== other.db) return false;
  const { operation, records } = request;
  if (isDeepStrictEqual(operation, other.operation)) return true;
  if (operation.kind === "delete") return concerns(other, operation.model, operation.ids);
  const isAlike = operation.kind === "send" || operation.kind === other.operation.kind;
  return isAlike && records.some(({ model, id }) => concerns(other, model, [id]));
}

/** An id begins with the second of its expiry, so that listing the open ones reads no other. */
const ID = /^([\da-z]{6,7})-[\da-f]{8}$/;

export class ApprovalStore {
  constructor(readonly folder: string) {}

  #read<Name extends keyof Parts>(id: string, name: Name): Parts[Name] | undefined {
    const path = join(this.folder, id, `${name}.json`);
    try {
      const part = JSON.parse(readFileSync(path, "utf8"));
      if (part.version !== FORMAT) {
        throw new Error(`it has format ${part.version}, and this odoo-hands reads ${FORMAT}`);
      }
      return PARTS[name].parse(part) as Parts[Name];
    } catch (error) {
      if (Object(error).code === "ENOENT") return undefined;
      throw new Failure("unsupported", `Cannot read ${path}: ${messageOf(error).replace(/\s+/g, " ")}.`);
    }
  }

  /** Writes a draft and links it into place, so no reader sees half a file. @returns false if the part was there. */
  write<Name extends keyof Parts>(id: string, name: Name, part: Parts[Name]): boolean {
    const draft = join(this.folder, id, `${crypto.randomUUID()}.tmp`);
    const text = JSON.stringify({ version: FORMAT, at: new Date().toISOString(), ...part }, null, 2);
    try {
      mkdirSync(join(this.folder, id), { recursive: true, mode: 0o700 });
      try {
        writeFileSync(draft, text, { mode: 0o600, flush: true });
        linkSync(draft, join(this.folder, id, `${name}.json`));
      } finally {
        rmSync(draft, { force: true });
      }
      return true;
    } catch (error) {
      if (Object(error).syscall === "link" && Object(error).code === "EEXIST") return false;
      throw new Failure("unsupported", `Cannot store the approval's ${name} in ${this.folder}: ${messageOf(error)}.`);
    }
  }

  get(id: string): Approval | undefined {
    const request = ID.test(id) ? this.#read(id, "request") : undefined;
    if (!request) return undefined;
    const [outcome, start, decision] = [this.#read(id, "outcome"), this.#read(id, "start"), this.#read(id, "decision")];
    return { ...request, id, decision, outcome, status: statusOf({ request, decision, start, outcome }) };
  }

  /** @throws `not_found` if its folder has been removed meanwhile. */
  require(id: string): Approval {
    const approval = this.get(id);
    if (approval) return approval;
    throw new Failure("not_found", `The approval "${id}" is no longer in ${this.folder}.`);
  }

  create(request: ApprovalRequest): Approval {
    const id = `${Math.ceil(Date.parse(request.expires) / 1000).toString(36)}-${crypto.randomUUID().slice(0, 8)}`;
    return this.write(id, "request", request) ? this.require(id) : this.create(request);
  }

  /** Those whose time is not up, the oldest first. One that cannot be read is left to whoever asks for it by id. */
  current(): Approval[] {
    const isCurrent = (id: string): boolean => parseInt(id.match(ID)?.[1] ?? "0", 36) * 1000 > Date.now();
    const ids = unlessThrows(() => readdirSync(this.folder)) ?? [];
    return ids.filter(isCurrent).sort().flatMap((id) => unlessThrows(() => this.get(id)) ?? []);
  }

  /** Those that may still run. */
  open(): Approval[] {
    return this.current().filter(isOpen);
  }

  /**
   * A yes counts only as the first answer. A no counts until the operation is started, and also stops any other
   * approval that would do some of the same on an earlier yes. @returns the approval as it then is.
   */
  decide(id: string, approve: boolean, by: Route): Approval {
    const approval = this.require(id);
    if (approval.status === "pending") this.write(id, "decision", { approve, by });
    const stopped = approve ? [] : this.open().filter((other) => other.decision && overlaps(approval, other));
    for (const other of stopped) this.write(other.id, "start", { rejected_by: by });
    return this.require(id);
  }
}
