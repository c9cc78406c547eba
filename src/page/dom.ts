export function all<T extends Element = HTMLElement>(root: ParentNode | null | undefined, selector: string): T[] {
  return root ? [...root.querySelectorAll<T>(selector)] : [];
}

/** `instanceof` fails on the elements of a frame. */
export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

export function isShown(el: Element): boolean {
  return el.checkVisibility({ visibilityProperty: true });
}

export function allShown<T extends Element = HTMLElement>(root: ParentNode | null | undefined, selector: string): T[] {
  return all<T>(root, selector).filter(isShown);
}

export function shown<T extends Element = HTMLElement>(
  root: ParentNode | null | undefined,
  selector: string,
): T | undefined {
  return all<T>(root, selector).find(isShown);
}

export function squeeze(text: string | null | undefined): string {
  return (text ?? "").replace(/[\s\u200b\ufeff]+/g, " ").trim();
}

/** A record's name, without the address that some display names have on further lines. */
export function firstLine(name: unknown): string {
  return squeeze(String(name || "").split("\n")[0]);
}

/** The text of a kanban card, with its lines joined into one. */
export function cardText(card: Element): string {
  return (card as HTMLElement).innerText.split("\n").map(squeeze).filter(Boolean).join(" | ").replaceAll(": | ", ": ");
}

/** The text of `root`, unaffected by `text-transform`, and without the elements that match `except`. */
export function wordsOf(root: Element | null | undefined, except?: string): string {
  const collect = (node: Node): string => {
    if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? node.textContent ?? "" : "";
    const { display } = getComputedStyle(node);
    if (node !== root && (display === "none" || (except && node.matches(except)))) return "";
    const words = [...node.childNodes].map(collect).join("");
    return display === "inline" && node.tagName !== "BR" ? words : ` ${words} `;
  };
  return root ? squeeze(collect(root)) : "";
}

/** What a control is called: its words, else what it tells a screen reader. */
export function captionOf(el: Element): string {
  const described = (node: Element | null): string | null | undefined =>
    ["aria-label", "title", "data-tooltip", "alt"].map((name) => node?.getAttribute(name)).find(Boolean);
  return wordsOf(el) || squeeze(described(el) ?? described(el.querySelector("[aria-label], [title], [alt]")));
}

/** The inputs whose text a person can read. */
export const TYPED = "textarea, input:not([type=password], [type=checkbox], [type=radio], [type=file])";

export function isDisabled(el: Element): boolean {
  return el.matches(":disabled, .disabled, [aria-disabled=true]");
}

/** The text of some markup, a line for each block. The markup is never part of the page. */
export function textOfHtml(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const el of all(body, "script, style")) el.remove();
  for (const el of all(body, "p, div, br, li, tr, td, h1, h2, h3, h4, h5, h6, blockquote, pre")) el.after("\n");
  return body.textContent.split("\n").map(squeeze).filter(Boolean).join("\n");
}
