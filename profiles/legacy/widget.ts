/** What we read of every jQuery widget. A version's own classes are typed in its folder. */

/** A member of the tree of widgets. Some draw nothing, such as a dataset. */
export interface TreeNode {
  $el?: ArrayLike<HTMLElement>;
  getChildren?(): TreeNode[];
  getParent?(): TreeNode | undefined;
}

export interface Widget extends TreeNode {
  $el: ArrayLike<HTMLElement>;
}

export type Modifiers<T> = Partial<
  Record<"invisible" | "column_invisible" | "tree_invisible" | "readonly" | "required", T>
>;

/** A view's XML, as these clients keep it. */
export interface ArchNode {
  tag: string;
  attrs: Record<string, string | undefined> & { modifiers?: unknown };
  children: (ArchNode | string)[];
}

export function modifiersOf({ attrs: { modifiers = {} } }: ArchNode): Modifiers<boolean | unknown[]> {
  return typeof modifiers === "string" ? JSON.parse(modifiers) : Object(modifiers);
}

export const childrenOf = ({ children = [] }: ArchNode): ArchNode[] =>
  children.filter((child) => typeof child !== "string");

export const buttonNameOf = ({ attrs: { name, special } }: Pick<ArchNode, "attrs">): string | undefined =>
  special === "cancel" ? "discard" : name ?? special;

/** The nodes with that tag, outside the views that fields hold. */
export const nodesIn = (node: ArchNode, tag: string): ArchNode[] =>
  node.tag === tag ? [node] : node.tag === "field" ? [] : childrenOf(node).flatMap((child) => nodesIn(child, tag));
