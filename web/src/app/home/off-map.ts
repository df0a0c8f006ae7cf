import { createContext } from 'react';

/**
 * Whoever opens the list, or starts at the Safety check, stays off the map until they ask for it.
 * Otherwise every card and every Back would lead into a look. The value asks for it, and is null on the map.
 */
export const OffMapContext = createContext<(() => void) | null>(null);
