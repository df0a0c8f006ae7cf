import { CloudOff, Share, SquarePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslations } from 'use-intl';
import { Hint } from '../../ui/layout.tsx';
import { Section } from '../../ui/section.tsx';
import { bold, Emblem, Step, Steps, wrappable } from './parts.tsx';
import type { AddressFault } from './reach.ts';
import styles from './tracker.module.css';

/** Why no tracker app could post to this server, and who can change that. */
export function UnusableAddress({ fault }: { fault: AddressFault }): ReactNode {
  const t = useTranslations('tracker.address');
  return (
    <Section title={t('title')}>
      <Emblem icon={CloudOff} />
      <p>{t(fault)}</p>
      <p>{t('remedy')}</p>
      <Hint>{t.rich('operator', { code: (words) => <code className={styles.flag}>{words}</code> })}</Hint>
    </Section>
  );
}

export function OnYourPhone({ url, qrCode }: { url: string; qrCode: ReactNode }): ReactNode {
  const t = useTranslations('tracker.desktop');
  return (
    <Section title={t('title')} intro={t('why')}>
      <div className={styles.qrCode}>{qrCode}</div>
      <Steps>
        <Step>
          <p>{t.rich('open', { url: () => bold(wrappable(url)) })}</p>
        </Step>
        <Step>
          <p>{t('signIn')}</p>
        </Step>
      </Steps>
    </Section>
  );
}

export function HomeScreenFirst(): ReactNode {
  const t = useTranslations('tracker.homeScreen');
  return (
    <Section title={t('title')} intro={t('why')}>
      <Emblem icon={SquarePlus} />
      <Steps>
        <Step>
          <p>{t.rich('add', { b: bold, icon: () => <Share className={styles.inline} /> })}</p>
        </Step>
        <Step>
          <p>{t('open')}</p>
        </Step>
      </Steps>
    </Section>
  );
}
