/** The fields that a view's XML shows. This runs in the driver, which has no DOM. */

export interface ShownField {
  name: string;
  /** Whether it lies on a tab. */
  isOnTab: boolean;
  /** The columns of its own list, if it has one. */
  columns: string[];
}

/** Odoo writes the XML itself: no comments with tags in them, and values in double quotes. */
const TAG = /<(\/?)([\w:.-]+)((?:\s+[\w:.-]+="[^"]*")*)\s*(\/?)>/g;
const ALWAYS = /^(1|true)$/i;
const LISTS = ["tree", "list"];
const NOT_DATA = ["handle", "mail_followers", "mail_thread", "mail_activity", "list_activity"];

function isHidden(tag: string, text: string): boolean {
  const attributes = Object.fromEntries([...text.matchAll(/([\w:.-]+)="([^"]*)"/g)].map((match) => match.slice(1)));
  const { invisible, column_invisible, password, optional, widget, modifiers = "", class: classes = "" } = attributes;
  return tag === "button" || optional === "hide" || NOT_DATA.includes(widget) || /\boe_chatter\b/.test(classes) ||
    [invisible, column_invisible, password].some((value) => ALWAYS.test(value)) ||
    /invisible&quot;: true/.test(modifiers);
}

/** In the view's order, and each once. A field that is hidden only under a condition counts as shown. */
export function fieldsIn(arch: string): ShownField[] {
  const shown = new Map<string, ShownField>();
  const open: { tag: string; isHidden: boolean; field?: ShownField }[] = [];
  for (const [, closes, tag, attributes, isEmpty] of arch.replace(/<!--[^]*?-->/g, "").matchAll(TAG)) {
    if (closes) {
      open.pop();
      continue;
    }
    const element: typeof open[number] = { tag, isHidden: open.at(-1)?.isHidden || isHidden(tag, attributes) };
    const name = tag === "field" && !element.isHidden && attributes.match(/\sname="([^"]*)"/)?.[1];
    const outer = open.findIndex(({ tag }) => tag === "field");
    if (name && outer < 0 && !shown.has(name)) {
      shown.set(name, element.field = { name, isOnTab: open.some(({ tag }) => tag === "page"), columns: [] });
    } else if (name && outer >= 0 && LISTS.includes(open[outer + 1]?.tag)) open[outer].field?.columns.push(name);
    if (!isEmpty) open.push(element);
  }
  return [...shown.values()];
}
