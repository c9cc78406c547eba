/** What the audit log says of one client's calls. */
import { AuditArguments } from "../../core/audit_arguments.ts";
import { appendAuditLine } from "../../core/audit_log.ts";
import { Failure } from "../../core/failure.ts";
import type { Result } from "../../core/result.ts";
import type { Session } from "./session.ts";

/** A call as the client made it. */
export interface Request {
  tool: string;
  args: unknown;
}

function outcomeOf({ body }: Result): string {
  return body.ok ? "ok" : (body.error as { code: string } | undefined)?.code ?? "pending";
}

export class Audit {
  /** Why the last line could not be written, if it could not. */
  #fault?: string;

  constructor(readonly path: string, readonly session: Session) {}

  /** @throws `forbidden` while calls would go unrecorded. The refusal's own line finds out when that is over. */
  requireLog(): void {
    if (!this.#fault) return;
    throw new Failure("forbidden", `Nothing was done. ${this.#fault}. Call again once a person has mended that.`);
  }

  /** Runs a call and writes its line. A line that cannot be written is an error in the result. */
  async record(request: Request, cancelled: AbortSignal, run: () => Promise<Result>): Promise<Result> {
    const finish = this.begin(request);
    const result = await run().catch((error) => {
      finish(cancelled.aborted ? "cancelled" : "unsupported", this.session.fieldsFound);
      throw error;
    });
    finish(cancelled.aborted && result.isError ? "cancelled" : outcomeOf(result), this.session.fieldsFound);
    if (!this.#fault) return result;
    const errors = [...result.body.errors as object[] ?? [], { kind: "audit", message: this.#fault }];
    return { ...result, body: { ...result.body, errors } };
  }

  /** @returns what writes the line, given the outcome. */
  begin({ tool, args }: Request): (outcome: string, fields?: ReadonlyMap<string, boolean>) => void {
    const { session } = this;
    const [time, start] = [new Date().toISOString(), performance.now()];
    const before = session.connection;
    const model = before?.scene.location.model;
    return (outcome, fields = new Map()) => {
      const { account, odooTab } = session.connection ?? before ?? {};
      const masked = new AuditArguments({ masker: session.masker, fields, hasFailed: outcome !== "ok", model });
      this.#fault = appendAuditLine(this.path, {
        time,
        client: session.id,
        client_name: session.clientName && masked.text(session.clientName),
        tool: masked.text(tool),
        arguments: masked.all(args),
        user: account?.login ?? null,
        db: account?.db ?? null,
        odoo: odooTab?.origin ?? null,
        outcome,
        ms: Math.round(performance.now() - start),
      });
    };
  }
}
