const REMEMBERED_MS = 30 * 24 * 3600_000;
const MAX_ENTRIES = 50_000;

export interface FamiliarAddresses {
  add(account: string, address: string): void;
  has(account: string, address: string): boolean;
}

/** The network addresses from which each account signed in lately. Never stored: they say where someone has been. */
export function createFamiliarAddresses(): FamiliarAddresses {
  // In order of last use, so that the oldest can be dropped from the front.
  const signedInAt = new Map<string, number>();

  function dropOld(): void {
    for (const [key, time] of signedInAt) {
      if (time > performance.now() - REMEMBERED_MS && signedInAt.size <= MAX_ENTRIES) break;
      signedInAt.delete(key);
    }
  }

  return {
    add(account, address) {
      signedInAt.delete(`${address} ${account}`);
      signedInAt.set(`${address} ${account}`, performance.now());
      dropOld();
    },
    has(account, address) {
      dropOld();
      return signedInAt.has(`${address} ${account}`);
    },
  };
}
