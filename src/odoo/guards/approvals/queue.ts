/** One client's approvals: asking a person, and going on once they have answered. */
import { isDeepStrictEqual } from "node:util";
import type { ApprovalView } from "../../../core/cards.ts";
import { Failure } from "../../../core/failure.ts";
import type { Data } from "../../../core/result.ts";
import type { Orm } from "../../client/orm.ts";
import type { Session } from "../../session/session.ts";
import { carryOut, type Description, isFor, once } from "./operations.ts";
import { type Approval, ApprovalStore, type Operation } from "./store.ts";
import { ApprovalPending, dataOf, pendingOf, question, viewOf } from "./wording.ts";

const MOST_OPEN = 50;
/** The rest of a context could change what Odoo does, unseen by the person. */
const PLAIN_CONTEXT = ["lang", "tz", "allowed_company_ids"];

export class ApprovalQueue {
  readonly store: ApprovalStore;
  /** Asks the person through the client, during a call of one that can. No answer leaves the request open. */
  ask?: (question: string, ms: number) => Promise<boolean | undefined>;
  /** The approvals whose end this client has not been told. Asking for the same again tells it. */
  readonly #awaited = new Set<string>();

  constructor(readonly session: Session) {
    this.store = new ApprovalStore(session.config.approvalsDir);
  }

  readonly #mask = (text: string): string => this.session.masker.text(text);

  #open(orm: Orm): Approval[] {
    return this.store.open().filter((approval) => isFor(approval, orm.login));
  }

  pending(orm: Orm): ApprovalView[] {
    return this.#open(orm).filter(({ status }) => status === "pending")
      .map((approval) => viewOf(approval, orm, this.session.showsCards));
  }

  /** @throws `not_found`, also for one of another user or database. */
  find(orm: Orm, id: string): Approval {
    const approval = this.store.get(id);
    if (approval && isFor(approval, orm.login)) return approval;
    const candidates = this.#open(orm).map(({ id }) => id);
    throw new Failure("not_found", `This user has no approval "${id}" on this database.`, { candidates });
  }

  async #create(orm: Orm, operation: Operation, description: Description): Promise<Approval> {
    await this.session.knowSecrets(true);
    const { rpc, account: { db, uid, login } } = orm.login;
    return this.store.create({
      operation,
      odoo: rpc.base,
      db,
      uid,
      login,
      context: Object.fromEntries(Object.entries(orm.context).filter(([key]) => PLAIN_CONTEXT.includes(key))),
      ...this.session.masker.data(description),
      expires: new Date(Date.now() + this.session.config.approvalMs).toISOString(),
      token: crypto.randomUUID(),
    });
  }

  /** The approval of `operation`, which is requested unless it has been. */
  async request(orm: Orm, operation: Operation, describe: () => Promise<Description>): Promise<Approval> {
    if (this.session.config.readOnly) throw new Failure("forbidden", "odoo-hands runs with --read-only.");
    const open = this.#open(orm);
    const earlier = [...[...this.#awaited].flatMap((id) => this.store.get(id) ?? []), ...open]
      .find((approval) => isFor(approval, orm.login) && isDeepStrictEqual(approval.operation, operation));
    if (!earlier && open.length >= MOST_OPEN) {
      throw new Failure("too_large", `${MOST_OPEN} requests already wait for a person. Have those decided first.`);
    }
    const approval = earlier ?? await this.#create(orm, operation, await describe());
    if (approval.status !== "pending" || !this.ask) return approval;
    const { ask } = this;
    const answer = await orm.deadline.without(() =>
      ask(question(approval, 20), Date.parse(approval.expires) - Date.now())
    );
    return answer === undefined ? this.store.get(approval.id)! : this.store.decide(approval.id, answer, "elicitation");
  }

  /** @throws `forbidden` without the card's own token, or when it is no longer open. */
  decideByCard(orm: Orm, id: string, token: string, approve: boolean): Approval {
    const approval = this.find(orm, id);
    if (token !== approval.token) throw new Failure("forbidden", "Only the card can decide. Nothing was done.");
    if (approval.status === "pending") return this.store.decide(id, approve, "card");
    const words = `This approval is no longer open: it is ${approval.status}.`;
    throw new ApprovalPending("forbidden", words, dataOf(approval, orm, false));
  }

  awaits({ id }: Approval): boolean {
    return this.#awaited.has(id);
  }

  /** Carries it out if it is approved: by `send`, which gives the changes, or else by the stored operation. */
  async advance(orm: Orm, approval: Approval, send?: () => Promise<string[]>): Promise<Approval> {
    if (approval.status !== "approved") return approval;
    if (send) return await once(this.store, approval.id, send, this.#mask);
    return approval.operation.kind === "send" ? approval : await carryOut(this.store, approval, orm, this.#mask);
  }

  /** @returns the result of one that is done. @throws {ApprovalPending} for any other. */
  tell(orm: Orm, approval: Approval): Data {
    const data = dataOf(approval, orm, this.session.showsCards);
    const unfinished = approval.status === "done" ? undefined : pendingOf(approval, data);
    if (unfinished?.waits) this.#awaited.add(approval.id);
    else this.#awaited.delete(approval.id);
    if (unfinished) throw unfinished;
    for (const change of approval.outcome!.changes) this.session.journal.note(change);
    return data;
  }
}
