// How the witness compares words: without regard to case, white space and the glyphs of icon fonts.

export const isReadable = (text) => /[\p{L}\p{N}]/u.test(text);

export const plain = (text) =>
  String(text).replace(/[\p{Co}\p{Cf}]/gu, "").normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** A control's name, in which punctuation counts only if it is all there is. */
export const nameKey = (name) => isReadable(name) ? plain(name).replace(/[^\p{L}\p{N}]/gu, "") : plain(name);

/** Whether the reported name is the seen one, or its beginning and an ellipsis. */
export function isSameName(reported, seen) {
  const [given, wanted] = [nameKey(reported), nameKey(seen)];
  return Boolean(given) && (reported.endsWith("…") ? wanted.startsWith(given) : wanted === given);
}
