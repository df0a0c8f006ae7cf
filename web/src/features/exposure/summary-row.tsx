import { ChevronDown, ChevronUp, CircleHelp, Eye, EyeOff, Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFormatter, useTranslations } from 'use-intl';
import { useOverview } from '../../api/overview.ts';
import type { Pair } from '../../api/schemas.ts';
import { useStops } from '../../api/stop/use-stops.ts';
import { partnerSeesMe } from '../../lib/who-sees.ts';
import { Button } from '../../ui/button.tsx';
import styles from './exposure-bar.module.css';

const MAX_NAMES = 3;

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
  const format = useFormatter();
  const { stop, pendingFor } = useStops();
  const { pairs: allPairs, isOutOfReach } = useOverview();
  // My own open yes would start a share without me.
  const stoppable = allPairs.filter(({ share, proposal }) => share ?? proposal?.by_me);
  const seeing = pairs.filter(partnerSeesMe);
  const looking = seeing.filter((pair) => pair.share?.partner_is_looking);
  const halting = pairs.filter((pair) => pendingFor(pair) && (isOpen || !listed.includes(pair)));
  const unconfirmed = halting.filter(partnerSeesMe);
  const SeenIcon = looking.length > 0 ? Eye : Radio;
  const UnseenIcon = isOutOfReach ? CircleHelp : EyeOff;

  function who(some: Pair[]): { names: string; count: number } {
    const names = some.map(({ partner }) => partner.display_name ?? '');
    const count = names.length;
    return { names: count > MAX_NAMES ? t('people', { count }) : format.list(names), count };
  }

  function headline(): string {
    if (pairs.every((pair) => pendingFor(pair) === 'stop')) return t('pending.stop');
    if (seeing.length > 0) return t('seeYou', who(seeing));
    return t(isOutOfReach ? 'cannotCheck' : 'nobody');
  }

  return (
    <div className={styles.row} data-seen={seeing.length > 0 || undefined}>
      {seeing.length > 0 ? <SeenIcon /> : <UnseenIcon />}
      <Button variant="danger" onClick={() => stoppable.forEach(({ id }) => stop(id))}>
        {t('stopAll')}
      </Button>
      <div className={styles.text}>
        <strong>{headline()}</strong>
        {looking.length > 0 && <p className={styles.state}>{t('areLooking', who(looking))}</p>}
        {halting.length > 0 && (
          <p>{unconfirmed.length > 0 ? t('mayStillSee', { name: who(unconfirmed).names }) : t('notConfirmed')}</p>
        )}
        <button type="button" className={styles.toggle} aria-expanded={isOpen} onClick={onToggle}>
          {t('allShares', { count: pairs.length })}
          {isOpen ? <ChevronUp /> : <ChevronDown />}
        </button>
      </div>
    </div>
  );
}
