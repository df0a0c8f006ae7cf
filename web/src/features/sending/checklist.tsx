import { CircleCheck, CircleDashed } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslations } from 'use-intl';
import { useSnapshot } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { locatesMe, locatesPartner } from '../../device/who-sees.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { Spoken } from '../../ui/layout.tsx';
import styles from './sending.module.css';

/** What has really happened on the way to seeing each other. Gone for good once all of it has. */
export function Checklist({ pair, hasReceived }: { pair: Pair; hasReceived: boolean }): ReactNode {
  const t = useTranslations('sending');
  const name = usePartnerName(pair);
  const { ownFix, hasSent, problem } = useSnapshot(({ sending }) => sending);
  const [wasComplete, setWasComplete] = useState(false);
  const { share, proposal } = pair;
  const direction = (share ?? proposal)?.direction;
  if (wasComplete || !direction || share?.live === false) return null;

  const isLive = share !== null;
  const sendsFromHere = locatesMe(direction) && problem !== 'notSender' && problem !== 'otherTab';
  const steps = [
    { text: t('youAgreed'), applies: true, isDone: isLive || proposal?.by_me === true },
    { text: t('theyAgreed', { name }), applies: true, isDone: isLive || proposal?.by_me === false },
    { text: t('allowed'), applies: sendsFromHere, isDone: ownFix !== null },
    { text: t('sent'), applies: sendsFromHere, isDone: isLive && hasSent },
    { text: t('received', { name }), applies: locatesPartner(direction), isDone: hasReceived },
  ].filter((step) => step.applies);
  const open = steps.filter((step) => !step.isDone);
  if (open.length === 0) {
    setWasComplete(true);
    return null;
  }

  return (
    <ol className={styles.checklist} aria-label={t('checklist')}>
      {/* Beside a map there is room only for what is still to come. */}
      {(isLive ? open : steps).map(({ text, isDone }) => (
        <li key={text} data-done={isDone || undefined}>
          {isDone ? <CircleCheck /> : <CircleDashed />}
          {/* Without ticked steps beside it, an open one would read as done. */}
          {isLive ? t('notYet') : <Spoken>{t(isDone ? 'done' : 'notYet')}</Spoken>} {text}
        </li>
      ))}
    </ol>
  );
}
