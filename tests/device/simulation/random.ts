export type Random = ReturnType<typeof createRandom>;

/** Mulberry32: the same seed gives the same choices on every machine. */
export function createRandom(seed: number) {
  let state = seed;

  function fraction() {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  const below = (limit: number) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (probability: number) => fraction() < probability,
    pick: <Item>(items: readonly Item[]) => items[below(items.length)],
    weighted<Item>(options: [weight: number, item: Item][]) {
      let left = fraction() * options.reduce((sum, [weight]) => sum + weight, 0);
      return options.find(([weight]) => (left -= weight) < 0)![1];
    },
  };
}
