// What a person sees on the screen, or in its top dialog: the pieces of text, and the controls.
import { VERSION } from "../../support/odoo.ts";
import { takeSnapshot } from "./snapshot.ts";
import { isReadable } from "./words.ts";

export const INPUT_ROLES = `textbox searchbox combobox listbox checkbox radio switch slider spinbutton
  Date DateTime InputTime ColorWell`.split(/\s+/);
const ROLES = new Set([
  ...INPUT_ROLES,
  ..."button link tab menuitem menuitemcheckbox menuitemradio option treeitem DisclosureTriangle".split(" "),
]);
/** Up to 15 a widget listens on behalf of its parts, so only the cursor shows which of them take a click. */
const DELEGATES_CLICKS = VERSION < 16;
const UNWRITTEN_INPUTS = ["checkbox", "radio", "password", "file", "range", "color", "image"];

/** The made-up records that Odoo paints faintly behind the help of an empty view. */
const isSample = (node) =>
  node.within("o_sample_data_disabled") || node.within("o_renderer")?.within("o_view_sample_data") &&
    !node.within("o_view_nocontent", "o_kanban_header", "o_column_quick_create") &&
    !node.closest(({ tag }) => tag === "thead");

/** The type of view that a button switches to, if it is such a button. */
export function viewOfSwitch({ classes }) {
  const names = classes.join(" ");
  return (names.match(/\bo_cp_switch_(?!buttons)(\w+)/) ??
    (classes.includes("o_switch_view") ? names.match(/\bo_(?!switch_view)(\w+)/) : undefined))?.[1];
}

export const isRow = (node) =>
  node.has("o_data_row", "o_kanban_record") && !node.has("o_kanban_ghost", "o-kanban-button-new") &&
  node.parent.tag !== "tfoot";

function topLayerOf(root) {
  const isModal = (node) =>
    node.tag === "dialog" || node.attributes["aria-modal"] === "true" ||
    node.has("modal") && !node.has("o_inactive_modal");
  const inFrame = (node) => node.closest(({ tag }) => tag === "iframe");
  return root.all().findLast((node) => isModal(node) && !inFrame(node) && node.isVisible) ?? root;
}

function writtenOn(node) {
  if (node.tag === "::marker" || node.parent?.tag === "textarea") return "";
  if (node.tag === "input") return UNWRITTEN_INPUTS.includes(node.attributes.type) ? "" : node.value;
  if (node.tag !== "select") return node.value ?? node.text;
  const chosen = node.all().filter(({ isSelected }) => isSelected);
  return chosen.flatMap((option) => option.children.map(({ source }) => source)).join("\n");
}

/** One piece for each line of a text node or of an input's value. */
function textsIn(layer) {
  return layer.all().flatMap((node) => {
    const lines = writtenOn(node)?.split("\n").filter(isReadable) ?? [];
    const isSeen = lines.length && node.isVisible && !/^rgba\(.*, 0\)$/.test(node.style.color) && !isSample(node);
    return isSeen ? lines.map((text) => ({ node, text: text.trim() })) : [];
  });
}

/** By node: the role and the name that Chromium gives it, and whether it is disabled. */
async function accessibilityOf(devtools, frameIds) {
  const trees = await Promise.all(frameIds.map((frameId) => devtools.send("Accessibility.getFullAXTree", { frameId })));
  const exposed = trees.flatMap(({ nodes }) => nodes).filter(({ ignored }) => !ignored);
  return new Map(exposed.map(({ backendDOMNodeId, role, name, properties = [] }) => {
    const property = (wanted) => properties.find(({ name }) => name === wanted)?.value.value;
    const isEditor = property("editable") === "richtext" && property("focusable") && role?.value !== "link";
    return [backendDOMNodeId, {
      role: isEditor ? "textbox" : role?.value,
      name: name?.value,
      isDisabled: property("disabled"),
    }];
  }));
}

/**
 * A control has a control's role, or else both a click handler and the pointer cursor. The cells of a row are one
 * control, the row. What only wraps a control, or labels one, or lies within a button, is not another.
 */
function controlsIn(layer, accessibility) {
  const nodes = layer.all().filter(({ tag, box }) => box && /^[a-z]/.test(tag));
  const about = (node) => accessibility.get(node.id) ?? {};
  const hasRole = (node) => ROLES.has(about(node).role);
  // A table has the cursor on behalf of its rows.
  const beginsPointer = (node) =>
    node.style?.cursor === "pointer" && !["table", "tbody"].includes(node.tag) &&
    (isRow(node) || node.parent.style?.cursor !== "pointer");
  const takesClicks = (node) => node.takesClicks || (DELEGATES_CLICKS && beginsPointer(node));
  const isHandled = (node) => takesClicks(node) && node.style.cursor === "pointer";
  const ids = new Map(nodes.map((node) => [node.attributes.id, node]));
  const textOf = (node) => textsIn(node).map(({ text }) => text).join(" ");
  const isSameAsAnother = (node) => {
    if (node.tag === "label" && node.attributes.for && ids.get(node.attributes.for)?.isVisible) return true;
    if (node.parent.closest((above) => ["button", "link"].includes(about(above).role) && !isRow(above))) return true;
    // A tag and the picture in it.
    if (node.tag === "img" && node.parent.has("o_tag") && isHandled(node.parent)) return true;
    const inner = node.all().filter((below) => below !== node && hasRole(below) && below.isVisible);
    return inner.length === 1 && textOf(inner[0]) === textOf(node);
  };
  const isCell = (node) => node.tag === "td" && isRow(node.parent);
  const opens = (parts) => parts.some(takesClicks) && parts.some(({ style }) => style?.cursor === "pointer");
  const isControl = (node) =>
    hasRole(node) ||
    (isRow(node) ? opens([node, ...node.children]) : isHandled(node) && !isCell(node) && !isSameAsAnother(node));
  // Nothing is drawn for it, as for the arrow of a branch that has no leaves.
  const isBlank = (node) => node.tag === "button" && !node.children.length && !about(node).name?.trim();
  const isUsable = (node) =>
    !about(node).isDisabled && !isBlank(node) && node.style["pointer-events"] !== "none" && !isSample(node);
  return nodes.filter((node) => isControl(node) && isUsable(node) && node.isVisible).map((node) => {
    const { title, placeholder, "aria-label": label, "data-tooltip": tooltip } = node.attributes;
    return {
      node,
      role: hasRole(node) ? about(node).role : "clickable",
      names: [about(node).name, textOf(node), label, title, tooltip, placeholder].filter((name) => name?.trim()),
    };
  });
}

export async function visibleTexts(devtools) {
  return textsIn(topLayerOf((await takeSnapshot(devtools)).root));
}

/** `closedFrames` are those that run in another process, into which the witness does not see. */
export async function look(devtools) {
  const { root, frameIds } = await takeSnapshot(devtools);
  const layer = topLayerOf(root);
  return {
    layer,
    texts: textsIn(layer),
    controls: controlsIn(layer, await accessibilityOf(devtools, frameIds)),
    closedFrames: layer.all().filter((node) => node.tag === "iframe" && !node.children.length && node.isVisible),
  };
}
