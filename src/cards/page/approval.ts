import { type ApprovalCard, type ApprovalStatus, DECIDE_TOOL } from "../../core/cards.ts";
import { actions, button, type Child, facts, h, header } from "./dom.ts";
import { Format } from "./format.ts";
import type { Host } from "./host.ts";

const STATUSES: Record<ApprovalStatus, [label: string, tone: string]> = {
  pending: ["Waiting for you", "warning"],
  approved: ["Approved", "success"],
  done: ["Done", "success"],
  rejected: ["Rejected", ""],
  expired: ["Expired", ""],
  failed: ["Failed", "danger"],
  unknown: ["Outcome unknown", "danger"],
};

export function approval(card: ApprovalCard, host: Host): Child {
  const { approval: { id, status }, summary, records, count, also, reason, login, db, odoo_url, expires, token } = card;
  const decide = (approve: boolean): Promise<void> =>
    host.busy(approve ? "Carrying it out…" : "Rejecting…", async () => {
      const { text } = await host.show(DECIDE_TOOL, { id, token, approve });
      // The model does not see the calls of a card.
      if (!host.app.getHostCapabilities()?.updateModelContext) return;
      await host.app.updateModelContext({ content: [{ type: "text", text }] }).catch(() => {});
    });
  const isGone = status === "done" && card.deletes;
  const item = ({ model, id, name, url }: ApprovalCard["records"][0]): HTMLElement =>
    h("li", {}, isGone ? name : host.link(url, name), h("span", { class: "muted", title: model }, `#${id}`));
  const [label, tone] = STATUSES[status];
  const more = count > records.length && h("li", { class: "muted" }, `and ${count - records.length} more`);
  const about: [string, Child][] = [
    ["The agent's reason", reason],
    ["These modules go with it", also.length > 0 && also.join(", ")],
  ];
  return [
    header(summary, `${db} at ${odoo_url}, as ${login}`, h("span", { class: `badge ${tone}` }, label)),
    count > 0 && h("ul", { class: "records" }, records.map(item), more),
    about.filter(([, value]) => value).map((pair) => facts([pair])),
    card.outcome && h("p", { class: `notice ${tone === "danger" ? "alert" : ""}`, role: "status" }, card.outcome),
    status === "pending" && h(
      "footer",
      {},
      h("span", { class: "muted" }, `Expires ${new Format(card).time(expires)}`),
      token
        ? actions(
          button("reject", "Reject", () => decide(false)),
          button("approve", "Approve", () => decide(true), { class: "danger" }),
        )
        : h("span", {}, "To decide, run odoo-hands approve in a terminal."),
    ),
  ];
}
