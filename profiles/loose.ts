/** Odoo's own objects, which have no types that we could import. */
// deno-lint-ignore no-explicit-any
export type Loose = any;

export const globals: Loose = globalThis;
