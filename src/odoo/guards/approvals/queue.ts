/** One client's approvals: asking a person, and going on once they have answered. */
import { isDeepStrictEqual } from "node:util";
import { USER_CONTEXT } from "../../../../profiles/access.ts";
import type { ApprovalView } from "../../../core/cards.ts";
import type { Change } from "../../../core/change.ts";
import type { Config } from "../../../core/config.ts";
import { Failure } from "../../../core/failure.ts";
import type { Masker } from "../../../core/masking.ts";
import type { Data } from "../../../core/result.ts";
import type { Login } from "../../client/login.ts";
import type { Orm } from "../../client/orm.ts";
import { learnSecrets } from "../../client/secrets.ts";
import { carryOut, type Description, isFor, runOnce } from "./operations.ts";
import { type Approval, ApprovalStore, isOpen, type Operation } from "./store.ts";
import { ApprovalPending, dataOf, pendingOf, question, viewOf } from "./wording.ts";

const MOST_OPEN = 50;

export interface QueueOptions {
  config: Pick<Config, "approvalsDir" | "approvalMs" | "approve" | "readOnly">;
  masker: Masker;
  /** Whether the client draws cards. Only then does a result carry the token that the card's buttons need. */
  showsCards(): boolean;
  /** Hears what an approved operation has changed. */
  onChange(change: Change): void;
}

export class ApprovalQueue {
  readonly store: ApprovalStore;
  /** Asks the person by MCP elicitation. It is set only during a call, and only if the client supports that. */
  ask?: (question: string, ms: number) => Promise<boolean | undefined>;
  /** The ids of those that this client last saw open. Requesting the same operation again gives it their outcome. */
  readonly #awaited = new Set<string>();

  constructor(readonly options: QueueOptions) {
    this.store = new ApprovalStore(options.config.approvalsDir);
  }

  readonly #mask = (text: string): string => this.options.masker.text(text);

  #open(orm: Orm): Approval[] {
    return this.store.open().filter((approval) => isFor(approval, orm.login));
  }

  pending(orm: Orm): ApprovalView[] {
    return this.#open(orm).filter(({ status }) => status === "pending")
      .map((approval) => viewOf(approval, orm, this.options.showsCards()));
  }

  /** @throws `not_found`, also for one of another user or database. */
  find(orm: Orm, id: string): Approval {
    const approval = this.store.get(id);
    if (approval && isFor(approval, orm.login)) return approval;
    const candidates = this.#open(orm).map(({ id }) => id);
    throw new Failure("not_found", `This user has no approval "${id}" on this database.`, { candidates });
  }

  async #create(orm: Orm, operation: Operation, description: Description): Promise<Approval> {
    await learnSecrets(orm.login, this.options.masker);
    const { rpc, account: { db, uid, login } } = orm.login;
    return this.store.create({
      operation,
      odoo: rpc.base,
      db,
      uid,
      login,
      // Any other key could change what Odoo does, and the person is not shown the context.
      context: Object.fromEntries(Object.entries(await orm.context()).filter(([key]) => USER_CONTEXT.includes(key))),
      ...this.options.masker.data(description),
      expires: new Date(Date.now() + this.options.config.approvalMs).toISOString(),
      token: crypto.randomUUID(),
    });
  }

  /** The approval of `operation`, which is requested unless it has been. */
  async request(orm: Orm, operation: Operation, describe: () => Promise<Description>): Promise<Approval> {
    if (this.options.config.readOnly) throw new Failure("forbidden", "odoo-hands runs with --read-only.");
    const open = this.#open(orm);
    const earlier = [...[...this.#awaited].flatMap((id) => this.store.get(id) ?? []), ...open]
      .find((approval) => isFor(approval, orm.login) && isDeepStrictEqual(approval.operation, operation));
    if (!earlier && open.length >= MOST_OPEN) {
      throw new Failure("too_large", `${MOST_OPEN} requests already wait for a person. Have those decided first.`);
    }
    const approval = earlier ?? await this.#create(orm, operation, await describe());
    if (approval.status !== "pending" || !this.ask) return approval;
    const { ask } = this;
    // A person may take longer than the client waits.
    orm.deadline.onCancel = "finish";
    const answer = await orm.deadline.without(() =>
      ask(question(approval, 20), Date.parse(approval.expires) - Date.now())
    );
    return answer === undefined
      ? this.store.require(approval.id)
      : this.store.decide(approval.id, answer, "elicitation");
  }

  /**
   * Stores a no at once: it has to count even if Odoo is down, or another user has logged in since the card was drawn.
   * Without the card's own token it does nothing. @returns whether this no has stopped the approval.
   */
  rejectByCard(id: string, token: string): boolean {
    const approval = this.store.get(id);
    if (approval?.token !== token) return false;
    return this.store.decide(id, false, "card").status === "rejected" && isOpen(approval);
  }

  /** Stores a yes, or refuses a no that came too late. @throws `forbidden` without the card's own token, too. */
  decideByCard(orm: Orm, id: string, token: string, approve: boolean): Approval {
    const approval = this.find(orm, id);
    if (token !== approval.token) throw new Failure("forbidden", "Only the card can decide. Nothing was done.");
    if (isOpen(approval)) return this.store.decide(id, approve, "card");
    const words = `This approval is no longer open: it is ${approval.status}.`;
    throw new ApprovalPending("forbidden", words, dataOf(approval, orm, false));
  }

  /** What a person has said no to on this database, for as long as a yes would have lasted. */
  rejected({ rpc, account }: Login): Approval[] {
    return this.store.current().filter(({ status, odoo, db }) =>
      status === "rejected" && odoo === rpc.base && db === account.db
    );
  }

  awaits({ id }: Approval): boolean {
    return this.#awaited.has(id);
  }

  /** Carries it out if it is approved: by `send`, which gives the changes, or else by the stored operation. */
  async advance(orm: Orm, approval: Approval, send?: () => Promise<string[]>): Promise<Approval> {
    if (approval.status !== "approved") return approval;
    orm.deadline.beginWrite();
    if (send) return await runOnce(this.store, approval.id, send, this.#mask);
    return approval.operation.kind === "send" ? approval : await carryOut(this.store, approval, orm, this.#mask);
  }

  /** @returns the result of one that is done. @throws {ApprovalPending} for any other. */
  resultOf(orm: Orm, approval: Approval): Data {
    const data = dataOf(approval, orm, this.options.showsCards());
    const pending = approval.status === "done" ? undefined : pendingOf(approval, data);
    if (pending?.isOpen) this.#awaited.add(approval.id);
    else this.#awaited.delete(approval.id);
    if (pending) throw pending;
    const { operation, outcome } = approval;
    const changes: Change[] = operation.kind === "delete"
      ? [{ kind: "deleted", model: operation.model, ids: operation.ids }]
      : (outcome?.changes ?? []).map((text) => ({ kind: "note", text }));
    changes.forEach(this.options.onChange);
    return data;
  }
}
