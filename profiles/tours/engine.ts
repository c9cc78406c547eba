/** The tour engine, as the page sees it. */

/** Odoo's module loader: `loader` from 17 on, and `__DEBUG__` before. A page may have neither. */
const globals = globalThis as typeof globalThis & {
  odoo?: {
    define?: unknown;
    loader?: { modules: { get(name: "@web/core/registry"): { registry: Registry } } };
    __DEBUG__?: { services: { "web_tour.tour"?: { tours: Record<string, { steps: unknown[] } | undefined> } } };
  };
};

interface Registry {
  category(name: "web_tour.tours"): { get(name: string, fallback: null): { steps(): unknown[] } | null };
}

/** Calls `register` as soon as modules can be defined, which is before any of them has started a tour. */
export function whenLoaderIsUp(register: () => void): void {
  const done = new AbortController();
  const attempt = (): void => {
    if (!globals.odoo?.define) return;
    done.abort();
    register();
  };
  for (const type of ["load", "DOMContentLoaded"]) {
    document.addEventListener(type, attempt, { capture: true, signal: done.signal });
  }
}

export function tourLength(name: string): number | undefined {
  const { loader, __DEBUG__: legacy } = globals.odoo ?? {};
  if (!loader) return legacy?.services["web_tour.tour"]?.tours[name]?.steps.length;
  return loader.modules.get("@web/core/registry").registry.category("web_tour.tours").get(name, null)?.steps().length;
}
