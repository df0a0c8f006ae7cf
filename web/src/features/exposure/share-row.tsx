import { CircleHelp, Eye, EyeOff, Radio } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, useOverview, usePendingNos, useSnapshot, useTimed } from '../../bindings/use-device.ts';
import type { Pair, Share } from '../../device/schemas.ts';
import { partnerSeesMe } from '../../device/who-sees.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { usePartnerName } from '../../i18n/use-partner-name.ts';
import { timeLeftS } from '../../lib/duration.ts';
import { Button } from '../../ui/button.tsx';
import styles from './exposure-bar.module.css';
import { OpenYeses, StopAll } from './stop-all.tsx';

function TimeLeft({ share }: { share: Share }): ReactNode {
  const t = useTranslations('exposure');
  const durationText = useDurationText();
  // Only the server can tell whether a share has really ended: it may have been renewed.
  const leftS = useTimed((nowMs) => (share.ends_at > nowMs ? timeLeftS(share.ends_at, nowMs) : null));
  // Not worth announcing every minute.
  return <span aria-live="off">{leftS ? t('timeLeft', { duration: durationText(leftS) }) : t('timeIsUp')}</span>;
}

export function ShareRow({ pair, share, isFirst }: { pair: Pair; share: Share; isFirst: boolean }): ReactNode {
  const t = useTranslations('exposure');
  const name = usePartnerName(pair);
  const device = useDevice();
  const { isOutOfReach } = useOverview();
  const isSayingYes = useSnapshot((snapshot) => snapshot.isSayingYes);
  const pending = usePendingNos().haltOf(pair);
  const isSeen = partnerSeesMe(pair);
  const isWatched = isSeen && share.partner_is_looking && !isOutOfReach;
  const seen = share.my_precision === 'approximate' ? 'seesYourArea' : 'seesYou';
  const unseen = isOutOfReach ? 'cannotCheckWith' : isSayingYes ? 'sayingYes' : 'doesNotSeeYou';
  const SeenIcon = isWatched ? Eye : Radio;
  const UnseenIcon = isOutOfReach ? CircleHelp : EyeOff;

  return (
    <div className={styles.row} data-seen={isSeen || undefined}>
      {isSeen ? <SeenIcon /> : <UnseenIcon />}
      {isFirst ? (
        <StopAll />
      ) : (
        <Button variant="danger" aria-label={t('stopWith', { name })} onClick={() => device.stop(pair.id)}>
          {t('stop')}
        </Button>
      )}
      <div className={styles.text}>
        <strong>{pending ? t(`pending.${pending}`) : t(isSeen ? seen : unseen, { name })}</strong>
        {pending ? (
          <p>{isSeen ? t('mayStillSee', { name }) : t('notConfirmed')}</p>
        ) : (
          <p>
            {isWatched && <span className={styles.state}>{t('looking', { name })}</span>}
            {!share.live && <span className={styles.state}>{t('paused')}</span>}
            <TimeLeft share={share} />
          </p>
        )}
        {isFirst && <OpenYeses />}
      </div>
    </div>
  );
}
