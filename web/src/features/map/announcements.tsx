import { type ReactNode, useEffect, useState } from 'react';
import { useTranslations } from 'use-intl';
import type { Pair } from '../../device/schemas.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import type { Fix } from '../../lib/geo.ts';
import { Spoken } from '../../ui/layout.tsx';
import { type Sight, useOwnFix, useSight } from './use-look.ts';
import { wayBetween } from './way.ts';

/** A state has to last this long to be announced, because a jittery fix can flip it back and forth. */
const SETTLE_MS = 2000;

function stateOf(
  { position, isStale, isCutOff }: Sight,
  own: Fix | null,
): 'cutOff' | 'gone' | 'stale' | 'near' | 'live' {
  if (isCutOff) return 'cutOff';
  if (!position) return 'gone';
  if (isStale) return 'stale';
  return own && position.precision === 'exact' && wayBetween(own, position).kind === 'veryClose' ? 'near' : 'live';
}

/** Tells screen readers of changes of state, and never of a distance or an age that ticks. */
export function Announcements({ pair }: { pair: Pair }): ReactNode {
  const t = useTranslations('map');
  const name = usePartnerName(pair);
  const meeting = pair.share?.meeting_point;
  const state = stateOf(useSight(pair.id), useOwnFix().fresh);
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
