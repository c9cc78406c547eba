/** Where secrets stand in Odoo's calls and in their results. This runs in the driver. */
import { isPasswordName, isSecretName } from "../src/core/masking.ts";
import { isRecord } from "../src/core/result.ts";
import { type OrmCall, SECRET_MODELS } from "./wire.ts";

/** Gives what is to stand in place of a secret. `name` is that of its field, argument or parameter. */
export type Replace = (secret: string, name: string) => unknown;

/** With `name`, all that `value` holds is secret. Otherwise only what stands under a secret's name. */
function replaceIn(value: unknown, replace: Replace, name?: string): unknown {
  if (typeof value === "string") return value && name ? replace(value, name) : value;
  if (Array.isArray(value)) return value.map((item) => replaceIn(item, replace, name));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([member, item]) => {
      const own = member === "value" && typeof value.key === "string" ? value.key : member;
      const isSecret = typeof item === "string" && (isSecretName(own) || isPasswordName(own));
      return [member, replaceIn(item, replace, isSecret ? own : member === "context" ? undefined : name)];
    }),
  );
}

/** The rows of `load`, in which a column's name says whether it is secret. */
function replaceInRows(columns: unknown, rows: unknown, replace: Replace): unknown {
  if (!Array.isArray(columns) || !Array.isArray(rows)) return rows;
  return rows.map((row) => {
    if (!Array.isArray(row)) return row;
    const cells = Object(replaceIn(Object.fromEntries(columns.map((name, index) => [name, row[index]])), replace));
    return row.map((cell, index) => cells[columns[index]] ?? cell);
  });
}

/** The call with each password, and each value under a secret's name, replaced. */
export function replaceSecrets({ model, method, args, kwargs = {} }: OrmCall, replace: Replace): OrmCall {
  const [first = kwargs.key ?? kwargs.fields] = args;
  const isSetting = model === SECRET_MODELS.parameters && method === "set_param" && isSecretName(String(first));
  const argument = (value: unknown, isSecond: boolean): unknown =>
    isSecond && method === "load" ? replaceInRows(first, value, replace) : replaceIn(
      value,
      replace,
      isPasswordName(method) ? "password" : isSecond && isSetting ? String(first) : undefined,
    );
  const named = Object.entries(kwargs).map(([name, value]) =>
    name === "value" || name === "data"
      ? [name, argument(value, true)]
      : [name, name === "context" ? value : Object(argument({ [name]: value }, false))[name]]
  );
  return {
    model,
    method,
    args: args.map((value, index) => argument(value, index === 1)),
    kwargs: Object.fromEntries(named),
  };
}

/** Whether the result of a call can hold a secret that Odoo makes up and shows only this once. */
export const mayIssueSecret = ({ model }: OrmCall): boolean =>
  /^(res\.users\.(apikeys|identitycheck)|auth_totp\.wizard)/.test(model);

/** Those secrets: a new API key, and the seed of a second factor, which Odoo also gives without its spaces. */
export function issuedIn({ method }: OrmCall, result: unknown): string[] {
  const found = [result].flat().flatMap((item) => {
    const { context, secret, value } = Object(item);
    return [method === "generate" && item, context?.default_key, secret, value?.secret];
  });
  return found.flatMap((text) => typeof text === "string" ? [text, text.replaceAll(" ", "")] : []);
}
