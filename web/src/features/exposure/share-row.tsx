import { CircleHelp, Eye, EyeOff, Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview } from '../../api/overview.ts';
import type { Pair, Share } from '../../api/schemas.ts';
import { useServerNowMs } from '../../api/server-clock.ts';
import { useStops } from '../../api/stop/use-stops.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { timeLeftS } from '../../lib/duration.ts';
import { partnerSeesMe } from '../../lib/who-sees.ts';
import { Button } from '../../ui/button.tsx';
import styles from './exposure-bar.module.css';

export function ShareRow({ pair, share }: { pair: Pair; share: Share }): ReactNode {
  const t = useTranslations('exposure');
  const name = usePartnerName(pair);
  const duration = useDurationText()(timeLeftS(share.ends_at, useServerNowMs()));
  const { stop, pendingFor } = useStops();
  const pending = pendingFor(pair);
  const isSeen = partnerSeesMe(pair);
  const isWatched = isSeen && share.partner_is_looking;
  const seen = share.my_precision === 'approximate' ? 'seesYourArea' : 'seesYou';
  const isUnknown = useOverview().isOutOfReach && !share.paused_by_me;
  const unseen = isUnknown ? 'cannotCheckWith' : 'doesNotSeeYou';
  const SeenIcon = isWatched ? Eye : Radio;
  const UnseenIcon = isUnknown ? CircleHelp : EyeOff;

  return (
    <div className={styles.row} data-seen={isSeen || undefined}>
      {isSeen ? <SeenIcon /> : <UnseenIcon />}
      <Button variant="danger" aria-label={t('stopWith', { name })} onClick={() => stop(pair.id)}>
        {t('stop')}
      </Button>
      <div className={styles.text}>
        <strong>{pending ? t(`pending.${pending}`) : t(isSeen ? seen : unseen, { name })}</strong>
        {pending ? (
          <p>{isSeen ? t('mayStillSee', { name }) : t('notConfirmed')}</p>
        ) : (
          <p>
            {isWatched && <span className={styles.state}>{t('looking', { name })}</span>}
            {!share.live && <span className={styles.state}>{t('paused')}</span>}
            {/* Not worth announcing every minute. */}
            <span aria-live="off">{t('timeLeft', { duration })}</span>
          </p>
        )}
      </div>
    </div>
  );
}
