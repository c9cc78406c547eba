// Steps that many jobs have. Beside `tool` and `args`, a step may hold:
//   isTrue     whether the result of a success is true
//   done       how often the database holds what the step was to do: 1 after a success, and never more
//   judge      the findings, each a kind and a reason, in a success or in a refusal that `mayRefuse` allows
//   mayRefuse  that `invalid` can be the true answer, after which the job goes on
//   mustFail   that only an error can be
//   writes, record, meddling, file  what the faults need
import { rpc } from "../support/odoo.ts";

/** A translated field, as a tag's name is, holds a text for each language. */
export function holds(model, id, values, lang = "en_US") {
  const domain = [["id", "=", id], ...Object.entries(values).map(([name, value]) => [name, "=", value])];
  return () => rpc(model, "search_count", [domain], { context: { lang } });
}

export const open = (model, res_id) => ({
  tool: "open_record",
  args: { model, res_id },
  record: res_id && [model, res_id],
  isTrue: async ({ location }) =>
    location.model === model && location.res_id === res_id && (!res_id || await holds(model, res_id, {})()),
});

export const openView = (model, view_type) => ({
  tool: "open_record",
  args: { model, view_type },
  isTrue: ({ location }) => location.model === model && location.view_type === view_type,
});
