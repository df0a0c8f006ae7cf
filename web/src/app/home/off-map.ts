import { createContext } from 'react';

/**
 * Whoever opens the list, or starts at the Safety check, stays off the map until they ask for it.
 * Otherwise every card and every Back would lead into a look. The value is the function that returns to the map, or null when on it.
 */
export const OffMapContext = createContext<(() => void) | null>(null);
