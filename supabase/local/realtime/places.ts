interface Occupant {
  address: string;
  isListening(): boolean;
  evict(): void;
}

export interface Places {
  /** Returns the function that frees the place, or null when there is no room. */
  take(newcomer: Occupant): (() => void) | null;
}

/**
 * Limits the number of open sockets. Opening one needs no sign-in, so when the limit is reached,
 * the oldest socket that has joined no channel is closed to make room.
 */
export function createPlaces(limits: { total: number; perAddress: number }): Places {
  const occupants = new Set<Occupant>();

  function evictOne(among: Occupant[]): boolean {
    const idle = among.find((occupant) => !occupant.isListening());
    if (!idle) return false;
    occupants.delete(idle);
    idle.evict();
    return true;
  }

  return {
    take(newcomer) {
      const neighbours = [...occupants].filter(({ address }) => address === newcomer.address);
      if (neighbours.length >= limits.perAddress && !evictOne(neighbours)) return null;
      if (occupants.size >= limits.total && !evictOne([...occupants])) return null;
      occupants.add(newcomer);
      return () => void occupants.delete(newcomer);
    },
  };
}
