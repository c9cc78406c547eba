// Catches a click before the page acts on it, and tells what it hit.

/** Runs in the page. */
function setTrap(isMoreWanted) {
  const ending = new AbortController();
  const trap = globalThis.witnessTrap = { release: () => (ending.abort(), trap.hit) };
  // The product first looks among the smart buttons that are folded away, and then closes them by a click on the title.
  const isOnTheWay = (el) =>
    el.closest?.(".o_button_more") && !isMoreWanted ||
    el.closest?.(".o_last_breadcrumb_item, .breadcrumb-item.active, .modal-title") &&
      document.querySelector(".o_dropdown_more");
  let passes = false;
  const swallow = (event) => {
    if (event.type === "pointerdown") passes = isOnTheWay(event.composedPath()[0]);
    if (passes) return;
    if (event.type === "pointerdown") trap.hit ??= event.composedPath()[0];
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const types = "pointerdown pointerup pointerover pointerenter mousedown mouseup mouseover mouseenter click dblclick";
  const cover = (view) => {
    for (const type of types.split(" ")) view.addEventListener(type, swallow, { capture: true, signal: ending.signal });
    const descend = (root) => {
      for (const el of root.querySelectorAll("*")) {
        if (el.shadowRoot) descend(el.shadowRoot);
        if (el.contentDocument) cover(el.contentWindow);
      }
    };
    descend(view.document);
  };
  cover(globalThis);
}

/** The id of the node that the first click during `act` hit, if there was one, and what `act` gave. */
export async function trapped(devtools, act, isMoreWanted) {
  const expression = `(${setTrap})(${isMoreWanted})`;
  const { exceptionDetails } = await devtools.send("Runtime.evaluate", { expression });
  if (exceptionDetails) throw new Error(`The trap was not set: ${exceptionDetails.exception?.description}`);
  const release = () => devtools.send("Runtime.evaluate", { expression: "globalThis.witnessTrap?.release()" });
  const result = await act().catch((error) => release().then(() => Promise.reject(error)));
  const { objectId } = (await release()).result;
  if (!objectId) return { result };
  const { node } = await devtools.send("DOM.describeNode", { objectId });
  await devtools.send("Runtime.releaseObject", { objectId });
  return { hit: node.backendNodeId, result };
}
