/** Seeded choices, by a Lehmer generator. */
export function dice(seed) {
  let state = seed % 2147483646 + 1;
  const next = () => (state = state * 48271 % 2147483647) / 2147483647;
  // The first draws from a small seed are small.
  for (let skipped = 0; skipped < 5; skipped++) next();
  const decks = new Map();
  return {
    chance: (share) => next() < share,
    pick: (items) => items[Math.floor(next() * items.length)],
    /** As from the deck of cards of that name: each item comes once before any comes again. */
    deal(name, items) {
      if (!decks.get(name)?.length) decks.set(name, [...items]);
      const deck = decks.get(name);
      return deck.splice(Math.floor(next() * deck.length), 1)[0];
    },
  };
}
