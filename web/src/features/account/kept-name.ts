// A phone may reload this page while its owner fetches the code from their mail.
const keyFor = (email: string): string => `samen-name:${email}`;
const inMemory = new Map<string, string>();

/** Keeps the name typed at sign-up until the address is confirmed and a profile can hold it. */
export function keepName(email: string, name: string): void {
  inMemory.set(email, name);
  try {
    sessionStorage.setItem(keyFor(email), name);
  } catch {
    // Storage is blocked: after a reload the name is asked for again.
  }
}

export function takeKeptName(email: string): string | undefined {
  let name = inMemory.get(email);
  inMemory.delete(email);
  try {
    name ??= sessionStorage.getItem(keyFor(email)) ?? undefined;
    sessionStorage.removeItem(keyFor(email));
  } catch {
    // Storage is blocked, so nothing is in it.
  }
  return name;
}
