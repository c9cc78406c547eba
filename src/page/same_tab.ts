/** What would open in a new tab opens in this one, where it is watched, waited for and kept on the host. */

const staysHere = (target: string | null): boolean =>
  !target || ["_self", "_top", "_parent"].includes(target) || Boolean(document.getElementsByName(target).length);

export function keepToThisTab(): void {
  const retarget = (el: Element | null | undefined): void => {
    if (el && !el.hasAttribute("download") && !staysHere(el.getAttribute("target"))) el.setAttribute("target", "_self");
  };
  addEventListener("click", ({ target }) => retarget(target instanceof Element ? target.closest("a") : null), true);
  addEventListener("submit", ({ target }) => retarget(target as Element), true);
  const openTab = globalThis.open.bind(globalThis);
  // A window with no address is one that the page writes into, to print it.
  globalThis.open = (url, target, features) =>
    openTab(url, url && !staysHere(target ?? "_blank") ? "_self" : target, url ? "" : features);
}
