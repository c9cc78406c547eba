/** Runs `work` on each item, in their order and on at most `most` at a time. After a failure no other is begun. */
export async function inParallel<T>(
  items: T[],
  most: number,
  work: (item: T, lane: number) => Promise<unknown>,
): Promise<void> {
  const waiting = items.toReversed();
  await Promise.all(Array.from({ length: most }, async (_, lane) => {
    try {
      while (waiting.length) await work(waiting.pop() as T, lane);
    } finally {
      waiting.length = 0;
    }
  }));
}
