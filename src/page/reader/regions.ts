/** What a profile tells the general reader about a layer. */

/**
 * `known` is what the profile reads by itself, such as fields and rows. `bar` is the same on every screen: the top bar,
 * or a site's header and footer. The rest is `content`, which only the general reader sees.
 */
export type Place = "content" | "known" | "bar";

export interface Regions {
  /** Together they hold all of the layer, in reading order. */
  roots: Element[];
  /** The place of `el` and of all that it holds, where that is not the place of its parent. */
  placeOf(el: Element, around: Place): Place | "outside" | undefined;
  /** Whether `el` is a row or a cell. These take clicks, but `click_row` is the tool for them. */
  isRow(el: Element): boolean;
  /** The index of the row that `el` is in. */
  lineOf(el: Element): number | undefined;
}

/** All of `root`, as content. */
export const whole = (root: Element): Regions => ({
  roots: [root],
  placeOf: () => undefined,
  isRow: () => false,
  lineOf: () => undefined,
});
