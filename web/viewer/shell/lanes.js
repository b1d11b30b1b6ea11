// Reads many small files in the background.

/** A browser has six connections to a host, and the view that is open needs some of them. */
const LANES = 3;

/**
 * Does something to each item, a few at a time. It rejects at the first failure.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<unknown>} action
 */
export async function inLanes(items, action) {
  const waiting = items.values();
  const lane = async () => {
    for (const item of waiting) await action(item);
  };
  await Promise.all(Array.from({ length: LANES }, lane));
}
