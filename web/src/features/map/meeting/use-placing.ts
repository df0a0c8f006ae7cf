import { type RefObject, useEffect, useRef, useState } from 'react';
import type { Share } from '../../../device/schemas.ts';
import type { Point } from '../../../lib/geo.ts';

interface Draft {
  /** Null until the map has suggested the middle of its view. */
  point: Point | null;
  /** False while the point is only that suggestion. */
  isChosen: boolean;
}

/** A meeting point that is being placed, shared by the pin on the map and the form in the sheet. */
export interface Placing {
  draft: Draft | null;
  setDraft: (draft: Draft | null) => void;
  start: () => void;
  buttonRef: RefObject<HTMLButtonElement | null>;
  noteRef: RefObject<HTMLInputElement | null>;
}

/** A draft belongs to one live share, and is dropped when another card opens or that share rests. */
export function usePlacing(share: Share | null | undefined): Placing {
  const [draft, setDraft] = useState<Draft | null>(null);
  const current = share?.meeting_point ?? null;
  const liveId = share?.live ? share.id : undefined;
  const [ownerId, setOwnerId] = useState(liveId);
  if (liveId !== ownerId) {
    setOwnerId(liveId);
    setDraft(null);
  }
  const buttonRef = useRef<HTMLButtonElement>(null);
  const noteRef = useRef<HTMLInputElement>(null);
  const isOpen = draft !== null;
  const wasOpen = useRef(false);

  useEffect(() => {
    if (wasOpen.current && !isOpen) buttonRef.current?.focus();
    wasOpen.current = isOpen;
  }, [isOpen]);

  return { draft, setDraft, start: () => setDraft({ point: current, isChosen: current !== null }), buttonRef, noteRef };
}
