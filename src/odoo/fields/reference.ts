/** A field that links a record of any model. */
import { Failure } from "../../core/failure.ts";
import { pickNamed } from "../../core/matching.ts";
import { isRecord } from "../../core/result.ts";
import { refuse, unquoted } from "../../core/values.ts";
import { findRecord, recordQueryOf } from "../client/find_record.ts";
import { clears, EMPTY } from "./choice.ts";
import { many2one } from "./many2one.ts";
import { type Driver, part, type Write } from "./write.ts";

/** The model that a value names, if any, and the record. */
function split(value: unknown): [unknown, unknown] {
  const given = unquoted(value);
  const [, model, id] = (typeof given === "string" && given.match(/^([\w.]+),\s*(\d+)$/)) || [];
  if (model) return [model, { id: Number(id) }];
  if (!isRecord(given)) return [undefined, value];
  const { model: named, ...record } = given;
  return [named, record];
}

async function pickRecord(write: Write<"reference">, value: unknown): ReturnType<typeof many2one> {
  const ref = { ...write.ref, part: { record: true } };
  const control = await write.screen.profile.control(ref);
  if (control.kind !== "autocomplete") throw new Failure("readonly", `${ref.name} offers no record to pick.`);
  // Ids of two models may be equal, so the record in place counts only if it is of this model.
  const field = Object(write.field.value).model === control.model ? write.field : { ...write.field, value: null };
  return await many2one({ ...write, ref, field, value, control });
}

export const reference: Driver<"reference"> = async (write) => {
  const { screen, field, value, control } = write;
  if (clears(value)) return field.value === null ? EMPTY : await pickRecord(write, null);
  const [named = control.model, record] = split(value);
  if (typeof named !== "string") return refuse(field.name, `{"model", "name"} or "model,id"`, value);
  const models = control.models.map((option) => ({ ...option, name: String(option.key) }));
  const { name: model, index } = named === control.model
    ? { name: named, index: 0 }
    : pickNamed("model", named, models);
  if (model !== control.model) {
    // Changing the model drops the record in place, so the new one has to be there.
    const query = recordQueryOf(field.name, record);
    if (!query.create) await findRecord(screen.orm, { model, domain: [], context: {} }, query);
    const select = await screen.focus(`The field ${field.name}`, part(write, ({ select }) => select));
    await screen.choose(`The model ${model}`, select, index);
  }
  const { inWords, holds } = await pickRecord(write, record);
  return { inWords, holds: (stored) => holds(stored) && Object(stored).model === model };
};
