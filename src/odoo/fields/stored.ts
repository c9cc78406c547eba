/** A field as the database holds it, in the form that a profile gives one. */
import { SIZES_ONLY } from "../../../profiles/data.ts";
import type { Field, Link, Value } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { type FieldInfo, isX2many } from "../client/orm.ts";
import type { Screen } from "../screen/screen.ts";

async function valueOf(screen: Screen, { type, relation }: FieldInfo, stored: unknown): Promise<Value> {
  if (type === "boolean") return Boolean(stored);
  if (stored === false) return null;
  if (type === "many2one") {
    const [id, name] = stored as [number, string];
    return { id, name: name.split("\n")[0] };
  }
  if (relation && isX2many({ type })) {
    const records = await screen.orm.read<{ id: number; display_name: string }>(relation, stored, ["display_name"]);
    return records.map(({ id, display_name }): Link => ({ id, name: display_name || "" }));
  }
  if (type === "html") return await screen.page.textOfHtml(String(stored));
  if (type !== "datetime") return typeof stored === "object" ? JSON.stringify(stored) : stored as Value;
  const instant = Temporal.Instant.from(`${stored}Z`);
  return instant.toZonedDateTimeISO(await screen.page.timeZone()).toPlainDateTime().toString();
}

export async function storedField(screen: Screen, model: string, id: number, name: string): Promise<Field | undefined> {
  const description = (await screen.orm.call<Record<string, FieldInfo>>(model, "fields_get", [[name]]))[name];
  if (!description?.type) return undefined;
  const [record] = await screen.orm.read(model, [id], [name], SIZES_ONLY);
  if (!record) throw new Failure("not_found", `There is no ${model} with id ${id} any more.`);
  return {
    name,
    label: description.string,
    type: description.type,
    value: await valueOf(screen, description, record[name]),
    options: description.selection?.map(([key, label]) => ({ key, label })),
    hidden: "invisible",
  };
}
