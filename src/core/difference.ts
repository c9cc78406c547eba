/** How a text that Odoo stored differs from the one that it was given. */
import { inWords } from "./change.ts";

export const squeezed = (text: string): string => text.replace(/\s+/g, " ").trim();

const wordsOf = (text: string): string[] => squeezed(text).split(" ");

/** The words of `text`, in quotes, from the first that `other` does not have in its place to the last. */
export function differenceOf(text: string, other: string): string {
  const [own, others] = [wordsOf(text), wordsOf(other)];
  let [start, end] = [0, 0];
  const most = Math.min(own.length, others.length);
  while (start < most && own[start] === others[start]) start++;
  while (start + end < most && own.at(-1 - end) === others.at(-1 - end)) end++;
  const words = own.slice(start, own.length - end).join(" ");
  return words ? `"${inWords(words)}"` : "nothing";
}

/** Whether each word of `given` is in `stored`, in its order, or has become an emoji there. Words may have been added. */
export function keepsWords(stored: string, given: string): boolean {
  const left = wordsOf(stored).values();
  const isKept = (word: string) => (other: string): boolean =>
    other.includes(word) || /^\p{Extended_Pictographic}/u.test(other);
  // `left` has no `return`, so each search goes on where the one before it stopped.
  return wordsOf(given).every((word) => left.some(isKept(word)));
}
