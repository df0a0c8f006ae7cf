import { CircleStop, Clock, Eye, EyeOff, MapPin, MapPinOff, ScrollText, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useOverview, useTimed } from '../../bindings/use-device.ts';
import type { Precision, Terms } from '../../device/schemas.ts';
import { locatesPartner } from '../../device/who-sees.ts';
import { useDurationText } from '../../i18n/use-duration-text.ts';
import { useMomentText } from '../../i18n/use-moment-text.ts';
import { Fact, Facts } from '../../ui/facts.tsx';

interface Props {
  name: string;
  terms: Terms;
  /** Null when the terms do not locate me. */
  precision: Precision | null;
  /** Whether this is the second yes, which starts the clock. */
  startsNow: boolean;
}

/** Who sees what, until when, and how to stop. Every yes in the app is given under this. */
export function ConsentSummary({ name, terms, precision, startsNow }: Props): ReactNode {
  const t = useTranslations('consent');
  const momentText = useMomentText();
  const duration = useDurationText()(terms.duration_s);
  const end = useTimed((nowMs) => momentText(nowMs + terms.duration_s * 1000));
  // Not `counts`: this yes may be what makes this device the sender.
  const hasTracker = useOverview().me.tracker?.this_device;
  const seesPartner = locatesPartner(terms.direction);

  return (
    <Facts>
      <Fact icon={precision ? Eye : EyeOff}>
        <strong>{t(`theySee.${precision ?? 'nothing'}`, { name })}</strong>
      </Fact>
      <Fact icon={seesPartner ? MapPin : MapPinOff}>{t(seesPartner ? 'youSee' : 'youDoNotSee', { name })}</Fact>
      <Fact icon={Clock}>{startsNow ? t('fromNow', { duration, end }) : t('fromTheirYes', { duration, name })}</Fact>
      <Fact icon={ScrollText}>{t('logged')}</Fact>
      {precision && <Fact icon={Smartphone}>{hasTracker ? <strong>{t('withTracker')}</strong> : t('pageOpen')}</Fact>}
      <Fact icon={CircleStop}>{t('howToStop')}</Fact>
    </Facts>
  );
}
