interface Listeners<News extends unknown[]> {
  /** Returns the function that removes the listener again. */
  add: (listener: (...news: News) => void) => () => void;
  tell: (...news: News) => void;
}

export function createListeners<News extends unknown[] = []>(): Listeners<News> {
  const listeners = new Set<(...news: News) => void>();
  return {
    add(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    tell(...news) {
      for (const listener of listeners) listener(...news);
    },
  };
}
