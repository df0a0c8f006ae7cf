import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { MeetingPoint } from '../../device/schemas.ts';
import type { Fix } from '../../lib/geo.ts';
import { Spoken } from '../../ui/layout.tsx';
import type { Look } from './use-look.ts';
import { wayBetween } from './way.ts';

/** A state has to last this long to be announced, because a jittery fix can flip it back and forth. */
const SETTLE_MS = 2000;

function stateOf({ position, isCutOff }: Look, own: Fix | null): 'cutOff' | 'gone' | 'stale' | 'near' | 'live' {
  if (isCutOff) return 'cutOff';
  if (!position) return 'gone';
  if (position.freshness === 'stale') return 'stale';
  return own && position.precision === 'exact' && wayBetween(own, position).kind === 'veryClose' ? 'near' : 'live';
}

interface Props {
  name: string;
  look: Look;
  own: Fix | null;
  meeting: MeetingPoint | null;
}

/** Tells screen readers of changes of state, and never of a distance or an age that ticks. */
export function Announcements({ name, look, own, meeting }: Props): ReactNode {
  const t = useTranslations('map');
  const state = stateOf(look, own);
  const [settled, setSettled] = useState(state);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(state), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [state]);

  return (
    <Spoken>
      <span aria-live="polite">{t(`said.${settled}`, { name })}</span>{' '}
      <span aria-live="polite">
        {/* A new element for each change, so that a move is announced although the words stay. */}
        <span key={JSON.stringify(meeting)}>
          {meeting ? t(meeting.set_by_me ? 'said.youSet' : 'said.theySet', { name }) : t('said.noMeeting')}
        </span>
      </span>
    </Spoken>
  );
}
