/** What we read of every jQuery widget. A version's own classes are typed in its folder. */

/** A member of the tree of widgets. Some draw nothing, such as a dataset. */
export interface TreeNode {
  $el?: ArrayLike<HTMLElement>;
  getChildren(): TreeNode[];
}

export interface Widget extends TreeNode {
  $el: ArrayLike<HTMLElement>;
}
