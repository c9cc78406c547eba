// The page as Chromium has laid it out: one tree that runs through frames and shadow roots. No script runs in the page.

const STYLES = ["visibility", "opacity", "overflow-x", "overflow-y", "position", "cursor", "pointer-events", "color"];

/** Text that is kept for screen readers stands in a box of one pixel. */
const LEAST_PIXELS = 2;

/** An element, a text or a document. `id` is the one by which the accessibility tree refers to it. */
class Node {
  children = [];
  attributes = {};

  get classes() {
    return this.attributes.class?.split(/\s+/).filter(Boolean) ?? [];
  }

  has(...classes) {
    return this.attributes.class !== undefined && this.classes.some((name) => classes.includes(name));
  }

  /** The nearest that passes the test, from this one upwards. */
  closest(test) {
    return test(this) ? this : this.parent?.closest(test);
  }

  within(...classes) {
    return this.closest((node) => node.has(...classes));
  }

  /** This one and all below it, in document order. */
  all(found = []) {
    found.push(this);
    for (const child of this.children) child.all(found);
    return found;
  }

  /** Whether a person sees it, after scrolling if need be. */
  get isVisible() {
    if (!this.box || this.style.visibility !== "visible") return false;
    if (this.closest(({ style }) => style?.opacity === "0")) return false;
    const { box } = this;
    // An inline element has no height of its own when it only holds blocks.
    const isFlat = box.some(([start, end]) => end - start < LEAST_PIXELS);
    if (isFlat) return this.children.some((child) => child.isVisible);
    return !isClippedAway(this) && (this.parent.closest(({ tag }) => tag === "iframe")?.isVisible ?? true);
  }
}

function isClippedAway(node) {
  const box = [...node.box];
  let { position } = node.tag === "#text" ? {} : node.style;
  for (let above = node.parent; above.tag !== "html" && position !== "fixed" && above.parent; above = above.parent) {
    if (!above.box || position === "absolute" && above.style.position === "static") continue;
    position = above.style.position;
    for (const [axis, overflow] of [above.style["overflow-x"], above.style["overflow-y"]].entries()) {
      if (overflow === "visible") continue;
      const [[start, end], [from, to]] = [box[axis], above.box[axis]];
      const scrolls = overflow === "auto" || overflow === "scroll" || above.tag === "body";
      box[axis] = scrolls ? [from, to] : [Math.max(start, from), Math.min(end, to)];
      if (box[axis][1] - box[axis][0] < LEAST_PIXELS && above.tag !== "body") return true;
    }
  }
  return box.some(([, end]) => end <= 0);
}

function nodesOf({ nodes: columns, layout }, strings) {
  const nodes = columns.backendNodeId.map((id, index) => {
    const node = Object.assign(new Node(), { id, tag: strings[columns.nodeName[index]].toLowerCase() });
    const pairs = columns.attributes[index];
    for (let at = 0; at < pairs.length; at += 2) node.attributes[strings[pairs[at]]] = strings[pairs[at + 1]] ?? "";
    if (node.tag === "#text") node.source = strings[columns.nodeValue[index]];
    return node;
  });
  columns.parentIndex.forEach((parent, index) => (nodes[index].parent = nodes[parent])?.children.push(nodes[index]));
  for (const { index, value } of [columns.inputValue, columns.textValue]) {
    index.forEach((node, at) => nodes[node].value = strings[value[at]]);
  }
  for (const index of columns.isClickable.index) nodes[index].takesClicks = true;
  for (const index of columns.optionSelected.index) nodes[index].isSelected = true;
  layout.nodeIndex.forEach((index, at) => {
    const node = nodes[index];
    const [x, y, width, height] = layout.bounds[at];
    if (layout.text[at] >= 0) node.text = (node.text ?? "") + strings[layout.text[at]];
    if (!layout.styles[at].length) return;
    node.box ??= [[x, x + width], [y, y + height]];
    node.style ??= Object.fromEntries(STYLES.map((name, place) => [name, strings[layout.styles[at][place]]]));
  });
  return nodes;
}

/** The top document's node, and the ids of the frames that are part of the tree. */
export async function takeSnapshot(devtools) {
  const { documents, strings } = await devtools.send("DOMSnapshot.captureSnapshot", { computedStyles: STYLES });
  const trees = documents.map((document) => nodesOf(document, strings));
  documents.forEach(({ nodes: { contentDocumentIndex: { index, value } } }, outer) =>
    index.forEach((at, place) => {
      const [frame, [content]] = [trees[outer][at], trees[value[place]]];
      content.parent = frame;
      frame.children = [content];
    })
  );
  return { root: trees[0][0], frameIds: documents.map(({ frameId }) => strings[frameId]) };
}
