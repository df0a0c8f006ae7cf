const COLOURS = 8;

/**
 * A colour number for each id, oldest first. It follows from the id, so it is the same on every device. One that
 * is taken is passed over, so the first eight all differ and a newcomer changes nobody's.
 */
export function coloursOf(ids: string[]): Map<string, number> {
  const colours = new Map<string, number>();
  const taken = new Set<number>();
  for (const id of ids) {
    if (taken.size === COLOURS) taken.clear();
    let colour = Number.parseInt(id.slice(0, 4), 16) % COLOURS;
    while (taken.has(colour)) colour = (colour + 1) % COLOURS;
    taken.add(colour);
    colours.set(id, colour);
  }
  return colours;
}
