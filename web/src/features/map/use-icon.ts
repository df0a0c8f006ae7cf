import { type DivIcon, divIcon } from 'leaflet';
import { useState } from 'react';

/** An empty marker icon for React to fill, because Leaflet would treat a name as HTML. */
export function useIcon(): { element: HTMLElement; icon: DivIcon } {
  const [made] = useState(() => {
    const element = document.createElement('div');
    return { element, icon: divIcon({ html: element, className: '', iconSize: [0, 0] }) };
  });
  return made;
}
