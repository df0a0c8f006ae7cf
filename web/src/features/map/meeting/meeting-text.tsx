import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { MeetingPoint } from '../../../device/schemas.ts';
import type { Fix } from '../../../lib/geo.ts';
import { Button } from '../../../ui/button.tsx';
import { PlaceRow, useWayText } from '../place-row.tsx';
import styles from '../whereabouts.module.css';
import type { Placing } from './use-placing.ts';

/** The way from me to the meeting point, which needs nothing from the partner's phone. */
export function MeetingText({
  name,
  meeting,
  own,
}: {
  name: string;
  meeting: MeetingPoint;
  own: Fix | null;
}): ReactNode {
  const t = useTranslations('map.meeting');
  const way = useWayText(own, { ...meeting, accuracy_m: null });
  return (
    <PlaceRow kind="meeting" icon={<Flag />} maps={{ point: meeting, label: t('title') }}>
      <p>
        <strong>{meeting.note ?? t('title')}</strong>
      </p>
      <p className={styles.detail}>
        {way && <span>{way.distance}</span>}
        <span>{t(meeting.set_by_me ? 'byYou' : 'byThem', { name })}</span>
      </p>
      {way?.walk && <p className={styles.detail}>{way.walk}</p>}
    </PlaceRow>
  );
}

export function MeetButton({ placing: { buttonRef, start }, isSet }: { placing: Placing; isSet: boolean }): ReactNode {
  const t = useTranslations('map.meeting');
  return (
    <Button ref={buttonRef} onClick={start}>
      <Flag />
      {t(isSet ? 'move' : 'meet')}
    </Button>
  );
}
