/** What the audit log says of one client's calls. */
import { AuditArguments } from "../../core/audit_arguments.ts";
import { appendAuditLine } from "../../core/audit_log.ts";
import type { Emitter } from "../../core/emitter.ts";
import { Failure } from "../../core/failure.ts";
import { isSecretName } from "../../core/masking.ts";
import type { Result } from "../../core/result.ts";
import type { ActionEvents } from "../screen/events.ts";
import type { Session } from "./session.ts";

/** A call as the client made it. */
export interface ToolRequest {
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

  /** @throws `forbidden` if the last line could not be written. This refusal gets a line too, which tries the file again. */
  requireLog(): void {
    if (!this.#fault) return;
    throw new Failure("forbidden", `Nothing was done. ${this.#fault}. Call again once a person has mended that.`);
  }

  /** Runs a call and writes its line. A line that cannot be written is an error in the result. */
  async record(
    request: ToolRequest,
    events: Emitter<ActionEvents>,
    cancelled: AbortSignal,
    run: () => Promise<Result>,
  ): Promise<Result> {
    // Whether each field that the call finds takes a password, by the name that the call gave it.
    const fields = new Map<string, boolean>();
    events.on({
      fieldFound: (given, { name, secret }) =>
        fields.set(given.trim(), Boolean(fields.get(given.trim()) || secret || isSecretName(name))),
    });
    const finish = this.begin(request);
    const result = await run().catch((error) => {
      finish(cancelled.aborted ? "cancelled" : "unsupported", fields);
      throw error;
    });
    finish(cancelled.aborted && result.isError ? "cancelled" : outcomeOf(result), fields);
    if (!this.#fault) return result;
    const errors = [...result.body.errors as object[] ?? [], { kind: "audit", message: this.#fault }];
    return { ...result, body: { ...result.body, errors } };
  }

  /** @returns what writes the line, given the outcome. */
  begin({ tool, args }: ToolRequest): (outcome: string, fields?: ReadonlyMap<string, boolean>) => void {
    const { session } = this;
    const [time, start] = [new Date().toISOString(), performance.now()];
    const before = session.connector.connection;
    const model = before?.scene.location.model;
    return (outcome, fields = new Map()) => {
      const { account, rpc } = session.connector.connection ?? before ?? {};
      const masked = new AuditArguments({ masker: session.masker, fields, hasFailed: outcome !== "ok", model });
      this.#fault = appendAuditLine(this.path, {
        time,
        client: session.id,
        client_name: session.client.name && masked.text(session.client.name),
        tool: masked.text(tool),
        arguments: masked.all(args),
        user: account?.login ?? null,
        db: account?.db ?? null,
        odoo: rpc?.base ?? null,
        outcome,
        ms: Math.round(performance.now() - start),
      });
    };
  }
}
