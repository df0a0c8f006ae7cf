import { Flag, Navigation } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import type { MeetingPoint } from '../../../device/schemas.ts';
import { Button } from '../../../ui/button.tsx';
import { mapsUrl } from '../maps-url.ts';
import { useOwnFix } from '../use-look.ts';
import { useWayText } from '../use-way-text.ts';
import styles from '../whereabouts.module.css';
import type { Placing } from './use-placing.ts';

/** The way from me to the meeting point, which needs nothing from the partner's phone. */
export function MeetingText({ name, meeting }: { name: string; meeting: MeetingPoint }): ReactNode {
  const t = useTranslations('map.meeting');
  const directions = useTranslations('map')('directions');
  const way = useWayText(useOwnFix().fresh, { ...meeting, accuracy_m: null });
  return (
    <a className={styles.meeting} href={mapsUrl(meeting, navigator.userAgent)} target="_blank" rel="noreferrer">
      <Flag />
      <span>
        <strong>{meeting.note ?? t('title')}</strong>
        <small>
          {[way?.distance, t(meeting.set_by_me ? 'byYou' : 'byThem', { name })].filter(Boolean).join(' · ')}
        </small>
      </span>
      <Navigation aria-label={directions} />
    </a>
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
