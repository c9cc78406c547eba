/** Results are cut to this estimate, which leaves room under the promised 5,000 tokens. */
export const RESULT_TOKENS = 4_200;

const PIECES = /[A-Za-z\d]{20,}|[A-Z]?[a-z]{1,4}|[A-Z]{1,2}|\d{1,3}|"?[,:]["[{]?|[!-/:-@[-`{-~]{1,2}| {2,8}|[^ ]/g;

function tokensOfPiece(piece: string): number {
  // A run that long is no word, and splits into small tokens. A rare character takes a token for each of its bytes.
  if (piece.length >= 20) return piece.length * 0.75;
  const code = piece.charCodeAt(0);
  return code < 0x80 ? 1 : code < 0x800 ? 1.5 : 2.5;
}

/** A generous estimate of the tokens of `value` as JSON. */
export function tokensOf(value: unknown): number {
  let count = 0;
  for (const [piece] of (JSON.stringify(value) ?? "").matchAll(PIECES)) count += tokensOfPiece(piece);
  return count;
}

/** The leading items that fit in `budget` tokens. */
export function headWithin<T>(items: readonly T[], budget: number): T[] {
  let end = 0;
  for (let left = budget; end < items.length && (left -= tokensOf(items[end]) + 1) >= 0;) end++;
  return items.slice(0, end);
}

/** The items that fit from `skip` on, at least one, and where the next page starts if some are left. */
export function pageWithin<T>(items: readonly T[], skip: number, budget: number): [T[], number | undefined] {
  const rest = items.slice(skip);
  const fitting = Math.max(1, headWithin(rest, budget).length);
  return [rest.slice(0, fitting), fitting < rest.length ? skip + fitting : undefined];
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).toWellFormed()}… (${text.length} characters)`;
}

export interface Cut {
  at: string;
  shown: number;
  total: number;
}

function shrink(value: unknown, budget: number, at: string, cuts: Cut[]): unknown {
  const size = tokensOf(value);
  if (size <= budget || value === null) return value;
  if (typeof value === "string") {
    let length = Math.floor(value.length * budget / size);
    while (length > 0 && tokensOf(value.slice(0, length)) > budget) length = Math.floor(length * 0.8);
    return clip(value, length);
  }
  if (Array.isArray(value)) {
    const head = headWithin(value, budget);
    if (!head.length && value.length) head.push(shrink(value[0], budget, `${at}[0]`, cuts));
    if (head.length < value.length) cuts.push({ at, shown: head.length, total: value.length });
    return head;
  }
  return typeof value === "object" ? shrinkObject(Object.entries(value), budget, at, cuts) : value;
}

/** Small members stay whole, and the large ones share what is left. Too many members are cut like a list. */
function shrinkObject(entries: [string, unknown][], budget: number, at: string, cuts: Cut[]): unknown {
  const MEMBER = 40;
  const sized = entries.map(([key, value]) => ({ key, value, size: tokensOf(value), overhead: tokensOf(key) + 1 }));
  let room = budget;
  const kept = sized.filter(({ size, overhead }) => (room -= Math.min(size, MEMBER) + overhead) >= 0);
  if (kept.length < sized.length) cuts.push({ at, shown: kept.length, total: sized.length });
  let left = budget - kept.reduce((sum, member) => sum + member.overhead, 0);
  kept.toSorted((a, b) => a.size - b.size).forEach((member, index) => {
    const share = Math.max(MEMBER, Math.floor(left / (kept.length - index)));
    member.value = shrink(member.value, share, at ? `${at}.${member.key}` : member.key, cuts);
    left -= Math.min(member.size, share);
  });
  return Object.fromEntries(kept.map(({ key, value }) => [key, value]));
}

/** `result`, cut to the budget. What was cut is listed under `cut`, and `more` says how to get the rest. */
export function fit(result: Record<string, unknown>, more: string): Record<string, unknown> {
  if (tokensOf(result) <= RESULT_TOKENS) return result;
  const cuts: Cut[] = [];
  const shrunk = shrinkObject(Object.entries(result), RESULT_TOKENS - 300, "", cuts) as Record<string, unknown>;
  return { ...shrunk, ...cuts.length && { cut: headWithin(cuts, 200) }, more };
}
