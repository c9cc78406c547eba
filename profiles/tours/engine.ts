/** The tour engine, as the page sees it. */
import { globals } from "../loose.ts";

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
