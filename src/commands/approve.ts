/** Lets a person at a terminal decide the pending approvals. */
import { MemoryJar } from "../browser/cookies.ts";
import { parseAddress } from "../core/address.ts";
import { type Config, DEFAULT_URL } from "../core/config.ts";
import { Deadline } from "../core/deadline.ts";
import { Failure, messageOf } from "../core/failure.ts";
import { capitalised } from "../core/values.ts";
import { addressOf, logIn, probe } from "../odoo/client/login.ts";
import { Orm } from "../odoo/client/orm.ts";
import { Rpc } from "../odoo/client/rpc.ts";
import { carryOut, MOST_NAMED } from "../odoo/guards/approvals/operations.ts";
import type { Approval } from "../odoo/guards/approvals/store.ts";
import { outcomeOf, question } from "../odoo/guards/approvals/wording.ts";
import { Session } from "../odoo/session/session.ts";
import { printable } from "./terminal.ts";

const LATER = "The agent's odoo-hands carries it out when the agent next asks for it.";

function hasLoginFor({ odoo, login }: Approval, config: Config): boolean {
  return Boolean(config.password) && config.login === login && parseAddress(config.url ?? DEFAULT_URL).origin === odoo;
}

async function run({ config, approvals, masker }: Session, approval: Approval): Promise<Approval> {
  using deadline = new Deadline(config.timeoutMs);
  const [url, jar] = [addressOf({}, config), new MemoryJar()];
  const version = await probe(url, jar, config, deadline.signal);
  const account = await logIn({ db: approval.db }, config, url.origin, jar, deadline.signal);
  const orm = new Orm({ rpc: new Rpc(url.origin, jar, config), version, account }, deadline);
  return await carryOut(approvals.store, approval, orm, (text) => masker.text(text));
}

/** @returns whether it went as the person wished. */
async function decide(session: Session, id: string, approve: boolean): Promise<boolean> {
  const say = (text: string): void => console.log(printable(session.masker.text(text)));
  let approval = session.approvals.store.decide(id, approve, "terminal");
  const isTaken = approve
    ? approval.decision?.approve && approval.status !== "rejected"
    : approval.status === "rejected";
  if (!isTaken) {
    say(`Too late: it is ${approval.status}.`);
    return false;
  }
  if (approval.status === "approved" && approval.operation.kind !== "send" && hasLoginFor(approval, session.config)) {
    say("Approved. Carrying it out…");
    try {
      approval = await run(session, approval);
    } catch (error) {
      say(`It was not carried out: ${messageOf(error)}\n${LATER}`);
      return false;
    }
  }
  const { status } = approval;
  say(status === "rejected" ? "Rejected." : `${capitalised(status)}. ${outcomeOf(approval) ?? LATER}`);
  return ["rejected", "approved", "done"].includes(status);
}

/** @returns 1 when an answer came too late, or what was approved failed. */
export async function approve(ids: string[], config: Config): Promise<number> {
  const session = new Session(config);
  const all = session.approvals.store.open().filter(({ status }) => status === "pending");
  const unknown = ids.find((id) => !all.some((approval) => approval.id === id));
  if (unknown) {
    throw new Failure("not_found", `No approval "${printable(unknown)}" is pending in ${config.approvalsDir}.`);
  }
  const pending = all.filter(({ id }) => !ids.length || ids.includes(id));
  if (!pending.length) console.log(`Nothing is pending in ${config.approvalsDir}.`);
  else if (!Deno.stdin.isTerminal()) throw new Failure("forbidden", "A person has to run approve, in a terminal.");
  let code = 0;
  for (const approval of pending) {
    const until = new Date(approval.expires).toLocaleString();
    console.log(`\n${question(approval, MOST_NAMED)}\nApproval ${approval.id}, open until ${until}`);
    const answer = prompt("Approve? y: yes, n: no, Enter: skip.")?.trim().toLowerCase();
    if (answer === undefined) break;
    if (!/^(y|yes|n|no)$/.test(answer)) console.log("Skipped.");
    else if (!await decide(session, approval.id, answer.startsWith("y"))) code = 1;
  }
  return code;
}
