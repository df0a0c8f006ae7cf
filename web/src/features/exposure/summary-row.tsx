import { ChevronDown, ChevronUp, CircleHelp, Eye, EyeOff, Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview, usePendingNos, useSnapshot } from '../../bindings/use-device.ts';
import type { Pair } from '../../device/schemas.ts';
import { partnerSeesMe } from '../../device/who-sees.ts';
import styles from './exposure-bar.module.css';
import { OpenYeses, StopAll, useWho } from './stop-all.tsx';

interface Props {
  pairs: Pair[];
  /** Those that have a row of their own below. */
  listed: Pair[];
  isOpen: boolean;
  onToggle: () => void;
}

/** Several shares in the room of one. */
export function SummaryRow({ pairs, listed, isOpen, onToggle }: Props): ReactNode {
  const t = useTranslations('exposure');
  const who = useWho();
  const { haltOf } = usePendingNos();
  const { isOutOfReach } = useOverview();
  const isSayingYes = useSnapshot((snapshot) => snapshot.isSayingYes);
  const seeing = pairs.filter(partnerSeesMe);
  const looking = seeing.filter((pair) => pair.share?.partner_is_looking && !isOutOfReach);
  const halting = pairs.filter((pair) => haltOf(pair) && (isOpen || !listed.includes(pair)));
  const unconfirmed = halting.filter(partnerSeesMe);
  const SeenIcon = looking.length > 0 ? Eye : Radio;
  const UnseenIcon = isOutOfReach ? CircleHelp : EyeOff;

  function headline(): string {
    if (pairs.every((pair) => haltOf(pair) === 'stop')) return t('pending.stop');
    if (seeing.length > 0) return t('seeYou', who(seeing));
    return t(isOutOfReach ? 'cannotCheck' : isSayingYes ? 'sayingYes' : 'nobody');
  }

  return (
    <div className={styles.row} data-seen={seeing.length > 0 || undefined}>
      {seeing.length > 0 ? <SeenIcon /> : <UnseenIcon />}
      <StopAll />
      <div className={styles.text}>
        <strong>{headline()}</strong>
        {looking.length > 0 && <p className={styles.state}>{t('areLooking', who(looking))}</p>}
        {halting.length > 0 && (
          <p>{unconfirmed.length > 0 ? t('mayStillSee', { name: who(unconfirmed).names }) : t('notConfirmed')}</p>
        )}
        <OpenYeses />
        <button type="button" className={styles.toggle} aria-expanded={isOpen} onClick={onToggle}>
          {t('allShares', { count: pairs.length })}
          {isOpen ? <ChevronUp /> : <ChevronDown />}
        </button>
      </div>
    </div>
  );
}
