/** What shows only while the pointer is over it or over something around it, going by the page's style sheets. */

const bySheet = new WeakMap<CSSStyleSheet, string[]>();

function revealingSelectors(rules: CSSRuleList): string[] {
  return [...rules].flatMap((rule) => {
    const { selectorText, style, media, cssRules } = rule as CSSStyleRule & CSSMediaRule;
    if (!selectorText) {
      return cssRules && (!media || matchMedia(media.mediaText).matches) ? revealingSelectors(cssRules) : [];
    }
    const reveals = selectorText.includes(":hover") &&
      (style.visibility === "visible" || !["", "none"].includes(style.display));
    // With `:is(*)` in the place of `:hover`, it matches what it would with the pointer there.
    return reveals ? selectorText.replaceAll(":hover", ":is(*)") : [];
  });
}

function selectorsOf(sheet: CSSStyleSheet): string[] {
  // The rules of another origin's sheet may not be read.
  if (sheet.href && !sheet.href.startsWith(`${location.origin}/`)) return [];
  if (!bySheet.has(sheet)) bySheet.set(sheet, revealingSelectors(sheet.cssRules));
  return bySheet.get(sheet)!;
}

/** Makes a test of whether a hidden element would show under the pointer. It holds until the page changes. */
export function hoverTest(): (hidden: Element) => boolean {
  const byRoot = new Map<Node, string>();
  return (hidden) => {
    const root = hidden.getRootNode() as Document | ShadowRoot;
    if (!byRoot.has(root)) byRoot.set(root, [...root.styleSheets ?? []].flatMap(selectorsOf).join());
    const selector = byRoot.get(root);
    return Boolean(selector && hidden.matches(selector));
  };
}
