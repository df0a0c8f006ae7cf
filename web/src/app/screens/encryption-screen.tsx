import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { useDevice, useOverview, useSnapshot } from '../../bindings/use-device.ts';
import { EncryptionProblem, PairEncryption, SendingMode } from '../../features/encryption/pair-encryption.tsx';
import { useNames } from '../../i18n/use-names.ts';
import { paths } from '../../lib/paths.ts';
import { Button } from '../../ui/button.tsx';
import { Card, Hint } from '../../ui/layout.tsx';
import { Page } from '../../ui/page.tsx';

/** Offered only with a reason. */
function TurnOff(): ReactNode {
  const t = useTranslations('encryption');
  const who = useNames();
  const { sendReadable } = useDevice();
  const { isUnavailable, pairs: states } = useSnapshot(({ encryption }) => encryption);
  const unable = useOverview().pairs.filter(({ id }) => states[id]?.problem === 'partnerCannotSeal');
  if (unable.length === 0 && !isUnavailable) return null;
  return (
    <>
      {unable.length > 0 && <strong>{t('off.why', who(unable))}</strong>}
      <p>{t('off.means')}</p>
      <Button variant="danger" onClick={sendReadable}>
        {t('off.confirm')}
      </Button>
    </>
  );
}

function TurnOn(): ReactNode {
  const t = useTranslations('encryption.on');
  const who = useNames();
  const { sendSealed } = useDevice();
  const { me, pairs } = useOverview();
  const leftOut = pairs.filter(({ share, keys }) => share?.my_precision && keys.every(({ mine }) => mine));
  return (
    <>
      {me.tracker && <strong>{t('tracker')}</strong>}
      {leftOut.length > 0 && <strong>{t('leftOut', who(leftOut))}</strong>}
      <Button variant="primary" onClick={sendSealed}>
        {t('confirm')}
      </Button>
    </>
  );
}

export function EncryptionScreen(): ReactNode {
  const t = useTranslations('encryption');
  const { me, pairs } = useOverview();
  const isSealing = useSnapshot(({ encryption }) => encryption.mode === 'sealed');
  return (
    <Page title={t('title')} backTo={paths.home}>
      <Card>
        <SendingMode />
        {isSealing && !me.tracker?.counts ? <TurnOff /> : <TurnOn />}
        <Hint>{t('remains')}</Hint>
      </Card>
      {pairs
        .filter(({ share }) => share)
        .map((pair) => (
          <Card key={pair.id}>
            <EncryptionProblem pair={pair} />
            <PairEncryption pair={pair} />
          </Card>
        ))}
    </Page>
  );
}
