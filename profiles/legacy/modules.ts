/** The globals of the jQuery clients. */

interface JQuery extends ArrayLike<HTMLElement> {
  data<T>(key?: string): T;
}

export const globals = globalThis as typeof globalThis & {
  $(el: Element): JQuery;
  odoo?: { __DEBUG__?: { services: Record<string, unknown> } };
};

/** A module of Odoo's, from 9 on. It is missing until the client has loaded it. */
export const module = <Exports>(name: string): Exports => globals.odoo?.__DEBUG__?.services[name] as Exports;

export function isInstance<T>(widget: unknown, moduleName: string, member?: string): widget is T {
  const exports = module<Record<string, unknown> | undefined>(moduleName);
  const type = member ? exports?.[member] : exports;
  return typeof type === "function" && widget instanceof type;
}

export interface Translate {
  (text: string): string;
  database: { parameters: Record<"decimal_point" | "thousands_sep", string> };
}

export const translator = (): Translate =>
  module<{ _t: Translate } | undefined>("web.core")?._t ?? Reflect.get(globalThis, "openerp").web._t;

/** A number as the user's language writes it, with or without a currency. */
export function numberIn(text: string): number | null {
  const { decimal_point } = translator().database.parameters;
  const [whole, fraction = ""] = text.split(decimal_point).map((part) => part.replace(/[^\d-]/g, ""));
  return /\d/.test(text) ? Number(`${whole}.${fraction}`) : null;
}
