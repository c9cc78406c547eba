/** Bootstrap's alerts, which every version of Odoo draws its notices in a form with. */
import { allShown, wordsOf } from "../src/page/dom.ts";

export const dangersIn = (root: Element | undefined): string[] =>
  allShown(root, ".alert-danger").map((el) => wordsOf(el, "button")).filter(Boolean);
