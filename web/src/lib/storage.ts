function canStore(): boolean {
  try {
    localStorage.setItem('samen.probe', '1');
    localStorage.removeItem('samen.probe');
    return true;
  } catch {
    return false;
  }
}

/** False when the browser blocks local storage, or has no room left in it. */
export const isStorageUsable = canStore();

export function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}
