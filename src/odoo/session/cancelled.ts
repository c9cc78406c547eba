/** A call that the client gave up on, as most do after a minute. The same call again takes it up, or gives its outcome. */
import { isDeepStrictEqual } from "node:util";
import { Failure } from "../../core/failure.ts";
import type { Result } from "../../core/result.ts";
import type { ToolRequest } from "./audit.ts";
import type { Call } from "./call.ts";

export const isSameCall = (one: ToolRequest, other: ToolRequest): boolean =>
  one.tool === other.tool && isDeepStrictEqual(one.args ?? {}, other.args ?? {});

export class CancelledCall {
  readonly #isStopped: boolean;
  readonly #hasActed: boolean;
  readonly #reached: Call["reached"];
  #isTold = false;

  constructor(readonly request: ToolRequest, call: Call, readonly result: Result) {
    [this.#isStopped, this.#hasActed, this.#reached] = [call.deadline.isStopped, call.deadline.hasActed, call.reached];
  }

  get #changes(): string[] {
    return this.result.body.changes as string[] ?? [];
  }

  /** Its result, if it came to its own end and either acted or worked. A failure that did nothing is worth a new try. */
  get outcome(): Result | undefined {
    const { result } = this;
    if (this.#isStopped || !(this.#hasActed || (result.body.ok && this.request.tool === "connect"))) return undefined;
    const changes = [...this.#changes, "this is the outcome of the same call that was cancelled; it was not repeated"];
    return { ...result, body: { ...result.body, changes } };
  }

  /** Has the result of another call say what this one did, once. */
  tell({ session: { journal } }: Call): void {
    if (this.#isTold || !this.#hasActed || this.#reached) return;
    this.#isTold = true;
    const { code, message } = Object(this.result.body.error);
    const end = this.#isStopped ? "was stopped" : code ? `failed (${message})` : "was completed";
    journal.note([`the cancelled ${this.request.tool} ${end}`, ...this.#changes].join("; "));
  }

  /** Comes before the same call is run again. @throws if that could do a part of it twice. */
  async takeUp(call: Call): Promise<void> {
    call.reached = this.#reached;
    if (call.reached || !this.#hasActed) return;
    this.tell(call);
    // If this is cancelled too, the next one has to be refused as well.
    call.deadline.hasActed = true;
    await call.settledScreen();
    throw new Failure(
      "timeout",
      "The same call was cancelled part-way, so it is not repeated. See what it reached with get_elements, and do " +
        "the rest. Sent once more, it starts from the beginning.",
    );
  }
}
