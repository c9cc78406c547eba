/** Where a reading method of Odoo's own writes after all, and how it is kept from that. This runs in the driver. */
import { callIn, type OrmCall, type Post, ROUTES } from "./wire.ts";

const asksDefaults = ({ method }: OrmCall): boolean => method === "default_get" || method === "onchange";

/** The calls that write in some contexts, and what is laid over the context to keep them from it. */
const HARMLESS_CONTEXTS: [writes: (call: OrmCall, context: Record<string, unknown>) => unknown, overlay: object][] = [
  // In this view the defaults of a sales order line make an order for it.
  [
    (call, { form_view_ref }) =>
      asksDefaults(call) && form_view_ref === "sale_project.sale_order_line_view_form_editable",
    { form_view_ref: false },
  ],
  // Where there is no payment method to offer a new shop, its default makes some, and their journal.
  [(call) => call.model === "pos.config" && asksDefaults(call), { default_payment_method_ids: [] }],
  [
    ({ method }, { generate_milestone }) => method === "action_view_tasks" && generate_milestone,
    { generate_milestone: false },
  ],
  // It would fetch the account's balance from Odoo's service, and store it.
  [({ model, method }) => model === "iap.account" && method.startsWith("web_"), { disable_iap_fetch: true }],
];

/** The body of a reading call, with a context in which it does not write. */
export function withHarmlessContext(body: string): string {
  const call = callIn(body);
  const context = Object(call?.kwargs?.context);
  const [, overlay] = HARMLESS_CONTEXTS.find(([writes]) => call && writes(call, context)) ?? [];
  if (!overlay) return body;
  const message = JSON.parse(body);
  message.params.kwargs = { ...call?.kwargs, context: { ...context, ...overlay } };
  return JSON.stringify(message);
}

/** A computed field that writes when it is read. */
export interface WritingField {
  model: string;
  name: string;
  /** In words that complete "reading it would". */
  effect: string;
  /** Whether it would, on any of these records. With no `ids`, on any at all. */
  wouldWrite(post: Post, ids?: number[]): Promise<boolean>;
}

const WRITING_FIELDS: WritingField[] = [{
  model: "payment.provider",
  name: "journal_id",
  effect: "give the provider a bank journal",
  async wouldWrite(post, ids) {
    const ask = <T>(model: string, method: string, ...args: unknown[]): Promise<T[]> =>
      post(ROUTES.call, { model, method, args, kwargs: {} });
    const among = ids ? [["id", "in", ids]] : [];
    const [inUse, lines] = await Promise.all([
      ask<number>(this.model, "search", [["state", "!=", "disabled"], ...among]),
      ask<{ payment_provider_id: [number] }>(
        "account.payment.method.line",
        "search_read",
        [["journal_id", "!=", false]],
        ["payment_provider_id"],
      ),
    ]);
    return inUse.some((id) => !lines.some((line) => line.payment_provider_id[0] === id));
  },
}];

/** The names of the fields that a call reads. An empty list stands for all. */
function fieldsReadBy({ method, args, kwargs = {} }: OrmCall): unknown[] | undefined {
  if (method === "web_read" || method === "web_search_read") {
    return Object.keys(Object(kwargs.specification ?? args[1])).concat("id");
  }
  if (!["read", "search_read", "export_data"].includes(method)) return undefined;
  return [kwargs.fields ?? kwargs.fields_to_export ?? args[1] ?? []].flat().filter(Boolean)
    .map((path) => String(path).split("/")[0]);
}

/** The field that would write if the call were sent now. */
export async function writingFieldIn(post: Post, body: string): Promise<WritingField | undefined> {
  const call = callIn(body);
  const field = WRITING_FIELDS.find(({ model }) => model === call?.model);
  const names = call && field && fieldsReadBy(call);
  if (!names || (names.length && !names.includes(field.name))) return undefined;
  const ids = call.method.includes("search") ? undefined : [call.args[0]].flat().map(Number);
  // If Odoo cannot tell, it may lack the field's addon. So the field is taken to write only if it was asked for by name.
  return await field.wouldWrite(post, ids).catch(() => names.length > 0) ? field : undefined;
}

/** The body of a view's call without that field, or nothing if the call is not a view's. */
export function withoutField(body: string, { name }: WritingField): string | undefined {
  const message = JSON.parse(body);
  const { kwargs, args } = message.params;
  if (kwargs?.specification) delete kwargs.specification[name];
  else if (Array.isArray(args[1]) && args[1].length > 1) args[1] = args[1].filter((other: string) => other !== name);
  const amended = JSON.stringify(message);
  const names = fieldsReadBy(message.params);
  return names?.length && !names.includes(name) ? amended : undefined;
}
