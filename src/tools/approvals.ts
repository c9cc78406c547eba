import { z } from "zod";
import { DECIDE_TOOL } from "../core/cards.ts";
import { Failure } from "../core/failure.ts";
import { listModules, MODULE_ACTIONS, modulesNamed, readModules } from "../odoo/client/modules.ts";
import { deletionOf } from "../odoo/guards/approvals/deletions.ts";
import { describeChange, MOST_NAMED } from "../odoo/guards/approvals/operations.ts";
import { proceed } from "../odoo/session/approvals.ts";
import { id, listOf, name } from "./arguments.ts";
import { defineData, defineTool } from "./tool.ts";

const APPROVAL = { card: "approval", effect: "destroys" } as const;
const reason = z.string().trim().max(1_000).optional();

export const odooUnlink = defineData({
  ...APPROVAL,
  name: "odoo_unlink",
  description: "Ask a person to approve deleting records.",
  input: { model: name, ids: listOf(id, 1, MOST_NAMED), reason },
  async run(screen, { model, ids, reason }, call) {
    const { orm } = screen;
    const { operation, describe } = deletionOf(orm, model, ids, reason);
    return await proceed(call, screen, await call.session.approvals.request(orm, operation, describe));
  },
});

export const odooApps = defineData({
  ...APPROVAL,
  name: "odoo_apps",
  description: "List modules, or ask a person to approve a change to them.",
  input: { action: z.enum(["list", ...MODULE_ACTIONS]), modules: listOf(name, 0, MOST_NAMED).optional(), reason },
  more: "Name the modules.",
  async run(screen, { action, modules: given = [], reason }, call) {
    const { orm } = screen;
    if (action === "list") return await listModules(orm, given);
    if (!given.length) throw new Failure("bad_argument", `${action} takes modules.`);
    const all = await readModules(orm);
    const modules = modulesNamed(given, all).map(({ name }) => name).sort();
    const describe = async () => ({ ...await describeChange(orm, action, modules, all), reason });
    return await proceed(call, screen, await call.session.approvals.request(orm, { kind: action, modules }, describe));
  },
});

export const odooApproval = defineData({
  ...APPROVAL,
  name: "odoo_approval",
  description: "What became of an approval. One that a person has approved is carried out. It cannot approve.",
  input: { id: name },
  run: (screen, { id }, call) => proceed(call, screen, call.session.approvals.find(screen.orm, id)),
});

export const odooApprovalDecide = defineTool({
  ...APPROVAL,
  name: DECIDE_TOOL,
  description: "The buttons of the approval card.",
  input: { id: name, token: name, approve: z.boolean() },
  isForCards: true,
  toolset: "data",
  async run(call, { id, token, approve }) {
    const { approvals } = call.session;
    const isStopped = !approve && approvals.rejectByCard(id, token);
    call.maySeeSecrets = true;
    const screen = await call.pastScreen();
    const { orm } = screen;
    const approval = isStopped ? approvals.find(orm, id) : approvals.decideByCard(orm, id, token, approve);
    return await proceed(call, screen, approval);
  },
});
